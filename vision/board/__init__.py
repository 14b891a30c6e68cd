"""Reads cubes on the combat board, and initiative cubes on it or in the bare tray."""

from vision.board.corners import find_corners
from vision.board.cubes import CubeReading
from vision.board.errors import BoardCovered, BoardNotSeen, TooDark
from vision.board.geometry import Corners
from vision.board.initiative import Initiative, InitiativeCube, read_initiative
from vision.board.learning import Board, learn_board
from vision.board.reader import BoardReader
from vision.board.sizing import measure_board
from vision.board.zones import ZONES, Zone

__all__ = [
    "ZONES",
    "Board",
    "BoardCovered",
    "BoardNotSeen",
    "BoardReader",
    "Corners",
    "CubeReading",
    "Initiative",
    "InitiativeCube",
    "TooDark",
    "Zone",
    "find_corners",
    "learn_board",
    "measure_board",
    "read_initiative",
]
