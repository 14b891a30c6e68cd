"""Dice that the owner teaches by example, and the reader that knows them beside the standard kinds."""

from vision.teaching.folder import teach_from_folder
from vision.teaching.reader import TableReader
from vision.teaching.store import EXAMPLES_WANTED, Example, TaughtDice, TaughtKind

__all__ = ["EXAMPLES_WANTED", "Example", "TableReader", "TaughtDice", "TaughtKind", "teach_from_folder"]
