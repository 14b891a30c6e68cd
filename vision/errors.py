"""The root of every error that vision raises on purpose."""


class VisionError(Exception):
    """Its message names the cause and the fix."""
