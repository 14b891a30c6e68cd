"""Why a picture could not be read as the board."""

from vision.errors import VisionError


class BoardNotSeen(VisionError):  # noqa: N818
    """The learnt board is not, or not wholly, in the picture."""


class BoardCovered(VisionError):  # noqa: N818
    """Something larger than a cube hides part of the board."""


class ZonesUnclear(VisionError):  # noqa: N818
    """The board's print does not show where its zones are, so they have to be traced."""


class TooDark(VisionError):  # noqa: N818
    def __init__(self) -> None:
        super().__init__("It is too dark to see the cubes. Turn on a light.")
