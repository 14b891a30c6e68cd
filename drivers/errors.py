"""The one error that drivers raise."""


class DriverError(Exception):
    """Its message says what is wrong and what to do next, briefly enough for the OLED."""
