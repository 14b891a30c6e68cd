"""How what earlier releases stored becomes what these rules store. `engine/saves.py` has the edits."""

from engine import saves

VERSION_2: list[saves.Edit] = []

MIGRATIONS = saves.Migrations(VERSION_2)
