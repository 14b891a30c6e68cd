"""Past games: their logs, and what their camera-read rolls say about the dice."""

from device.history.fairness import DiceTally
from device.history.logs import log_as_csv, log_lines

__all__ = ["DiceTally", "log_as_csv", "log_lines"]
