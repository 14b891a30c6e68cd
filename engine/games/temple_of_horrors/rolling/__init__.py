"""Cubes on the combat board, or the d12s that stand in for them."""
