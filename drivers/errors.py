"""The one error that drivers raise."""


class DriverError(Exception):
    """Its message says what is wrong and what to do next, briefly enough for the OLED."""


class NoModuleError(DriverError):
    """No camera module can be used, so a webcam may take its place."""


class FocusError(DriverError):
    """The camera works, but found nothing to focus on."""
