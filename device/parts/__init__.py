"""A thread for each piece of hardware, so that none of them can stop the game."""
