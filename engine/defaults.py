"""Answers that need no press: a question's default, assumed or taken by a throw, and last time's table."""

from typing import TypeGuard

from pydantic import JsonValue

from engine.errors import RefusalError
from engine.game import AnyGame
from engine.journal import Answer, Journal
from engine.prompts import Choose, Cubes, Number, Order, Prompt, Roll, Several

MAX_SET_UP_MOVES = 300


def fits(prompt: Prompt, value: JsonValue) -> bool:
    try:
        prompt.check(value)
    except RefusalError:
        return False
    return True


def default_of(prompt: Prompt) -> JsonValue:
    """None where the players must answer: no rule is broken for them, and a card's value is not guessed
    unless its question may be assumed."""
    if prompt.card and not prompt.assume:
        return None
    match prompt:
        case Choose():
            wanted = prompt.options[0].id if len(prompt.options) == 1 else prompt.default
            return next((one.id for one in prompt.options if one.id == wanted and not one.warning), None)
        case Several():
            return list(prompt.default) if fits(prompt, list(prompt.default)) else None
        case Order():
            return [option.id for option in prompt.options]
        case Number():
            return prompt.default
    return None


def assumption(prompt: Prompt) -> Answer | None:
    if not prompt.assume or (value := default_of(prompt)) is None:
        return None
    return Answer(key=prompt.key, value=value, source="assumed", way_back=prompt.assume)


def thrown_at(prompt: Prompt | None, cursor: str | None = None) -> str | None:
    """The option that a throw would take here, should that lead to a roll."""
    if not (isinstance(prompt, Choose) and prompt.throws):
        return None
    option = default_of(prompt.model_copy(update={"default": cursor}) if cursor else prompt)
    return next((one.id for one in prompt.options if one.id == option and one.throws), None)


def is_thrown(prompt: Prompt | None) -> TypeGuard[Roll | Cubes | Order]:
    return isinstance(prompt, Roll | Cubes) or (isinstance(prompt, Order) and prompt.by_cubes)


def table_answers(game: AnyGame, journal: Journal) -> list[Answer]:
    """How a match's set-up questions were answered."""
    entries = (journal[position] for position in range(min(len(journal), MAX_SET_UP_MOVES)))
    moves = (game.migrations.move(entry.move, entry.version) for entry in entries)
    return [one for one in moves if isinstance(one, Answer) and one.key.startswith(game.table_keys)]


def as_last_time(answers: list[Answer], prompt: Prompt) -> Answer | None:
    """Takes the first answer to this question out of `answers`, and gives it again if it still fits."""
    at = next((at for at, answer in enumerate(answers) if answer.key == prompt.key), None)
    if at is None or not fits(prompt, value := answers.pop(at).value):
        return None
    return Answer(key=prompt.key, value=value, source="remembered")
