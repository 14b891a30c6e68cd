"""The error that reaches people as one line."""


class TablesideError(Exception):
    """Its message names the cause and the fix."""
