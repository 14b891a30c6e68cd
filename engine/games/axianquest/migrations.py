"""How what earlier releases stored becomes what these rules store. `engine/saves.py` has the edits."""

from engine import saves


def _note_what_cards_gave(state: saves.Json) -> None:
    cards, chronicle = state["cards"], state["chronicle"]
    for hero in chronicle["heroes"]:
        hero["from_card"] = dict(cards.get("heroes", {}).get(hero["kind"], {}))
    for monster in state["monsters"]:
        body = cards["masterminds" if monster["mastermind"] else "monsters"][monster["kind"]]["body"]
        returns = chronicle["slain"].get(monster["kind"], 0) if monster["mastermind"] else 0
        monster["from_card"] = {"body": body + returns + (1 if state["average_fame"] >= 5 else 0)}


VERSION_2 = [
    saves.drop_step("cut_in"),
    saves.convert_field("last_answers", lambda answers: {key: str(one) for key, one in answers.items()}),
    saves.rename_field("last_answers", "habits"),
    saves.edit_each("", _note_what_cards_gave),
    saves.rename_option("effect/[^/]*/[^/]*", "none", "done"),
]

MIGRATIONS = saves.Migrations(VERSION_2)
