"""How what earlier releases stored becomes what these rules store. `engine/saves.py` has the edits."""

from engine import saves

VERSION_2: list[saves.Edit] = [
    saves.drop_field("at_menu"),
    saves.drop_step("queue_interruption"),
    saves.rename_option("event/noise/whose", "hero", "self"),
    saves.convert_answer("event/turns", str),
    saves.assume_answer("event/.*/whom", "chosen"),
    saves.convert_answer("carry-over", lambda keep: ["new"] if keep == "no" else keep),
    saves.drop_field("last_notation"),
    saves.assume_answer("lord/meets", "other"),
]

MIGRATIONS = saves.Migrations(VERSION_2)
