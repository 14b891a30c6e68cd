"""Finds dice in pictures and reads them. docs/dice.md says how."""

from vision.dice.finding import Found
from vision.dice.reader import KINDS, DiceReader

__all__ = ["KINDS", "DiceReader", "Found"]
