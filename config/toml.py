"""Reads TOML that an owner wrote, within a Pi's memory."""

import re
import tomllib
from typing import Any

MAX_KEY_PARTS = 16
MAX_TABLES = 120_000
MAX_VALUES = 1_000_000
# The parser's memory grows with the square of a dotted key's length, and by a kilobyte for each table.
_PART = r"""\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(f"(?:{_PART}){{{MAX_KEY_PARTS}}}")


class TooIntricateError(ValueError):
    def __init__(self) -> None:
        super().__init__("it is nested too deeply, or has too many entries")


def read_toml(text: str) -> dict[str, Any]:
    """Raises `ValueError` for whatever cannot be read."""
    tables, values = sum(map(text.count, ".[{")), sum(map(text.count, "=,"))
    if tables > MAX_TABLES or values > MAX_VALUES or _LONG_KEY.search(text):
        raise TooIntricateError
    try:
        return tomllib.loads(text)
    except RecursionError as error:
        raise TooIntricateError from error
