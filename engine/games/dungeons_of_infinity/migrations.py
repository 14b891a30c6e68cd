"""How what earlier releases stored becomes what these rules store. `engine/saves.py` has the edits."""

from engine import saves

VERSION_2: list[saves.Edit] = [
    saves.drop_field("at_menu"),
    saves.drop_step("queue_interruption"),
]

MIGRATIONS = saves.Migrations(VERSION_2)
