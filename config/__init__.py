"""Typed settings, hardware profiles and their defaults."""
