"""Formations, attacks and what follows from them."""
