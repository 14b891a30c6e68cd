"""Rebuilds the dice reader's weights: `python -m vision.training`. Nothing at the table imports this."""
