"""How what earlier releases stored becomes what these rules store. `engine/saves.py` has the edits."""

from engine import saves

VERSION_2 = [
    # Cutting in needs no stored menu, and no step of its own.
    saves.drop_field("menu"),
    saves.drop_step("begin_event"),
    saves.drop_step("ask_to_drop_map"),
]

MIGRATIONS = saves.Migrations(VERSION_2)
