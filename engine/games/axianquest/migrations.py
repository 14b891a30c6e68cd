"""How what earlier releases stored becomes what these rules store. `engine/saves.py` has the edits."""

from engine import saves

VERSION_2 = [
    saves.drop_step("cut_in"),
    saves.convert_field("last_answers", lambda answers: {key: str(one) for key, one in answers.items()}),
    saves.rename_field("last_answers", "habits"),
]

MIGRATIONS = saves.Migrations(VERSION_2)
