"""The optional map: the board, its doors, and how monsters move on it."""
