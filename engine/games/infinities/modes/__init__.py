"""Skirmish and Story: what the players are after, and how a game ends."""
