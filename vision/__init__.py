"""Frames in, readings out. Knows no game and no hardware."""
