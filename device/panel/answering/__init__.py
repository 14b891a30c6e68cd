"""Answering each type of prompt with the buttons and the camera. Nothing here knows a game."""
