"""Rebuilds the cube finder's weights from renders alone: `python -m vision.training.cubes`."""
