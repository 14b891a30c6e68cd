"""Versions of what a game stores, and the migrations between them.

What was stored is never rewritten: it keeps its version, and is migrated as plain JSON each time it is read.
A game lists, in its `migrations.py`, the edits that lead from each version to the next:

    VERSION_2 = [
        rename_step("fight", "attack"),
        rename_field("heroes.*.hp", "health"),
        add_field("campaign.heroes.*.absent", False),
    ]
    MIGRATIONS = Migrations(VERSION_2)

In a path, `*` is every item of a list or value of a dict. A path that starts with `campaign.` is inside a
campaign's data, wherever that is kept. A path that leads nowhere is passed over. Keys and ids are matched
whole, by regular expressions, and a replacement may use their groups.
"""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from pydantic import JsonValue

from engine.errors import RefusalError
from engine.journal import Move
from engine.state import Campaign, CardValue

__all__ = [
    "Edit", "Migrations", "add_field", "assume_answer", "change_arguments", "convert_answer", "convert_field",
    "drop_card_field", "drop_field", "drop_step", "edit_each", "edit_task", "harmless", "rename_card_choice",
    "rename_card_field", "rename_dial", "rename_expiry", "rename_field", "rename_interruption",
    "rename_option", "rename_question", "rename_step", "stored_task",
]  # fmt: skip

Json = dict[str, Any]
IN_CAMPAIGN = "campaign."


def _unchanged(*_: object) -> None:
    return None


@dataclass(frozen=True)
class Edit:
    """One small change to what is stored. Each function alters its JSON in place."""

    about: tuple[str, ...] = ()
    """The steps, paths and ids whose change this answers for."""
    state: Callable[[Json], object] = _unchanged
    campaign: Callable[[Json], object] = _unchanged
    move: Callable[[Json], object] = _unchanged
    card: Callable[[str, Json], object] = _unchanged
    """Takes a deck's name and one card's fields. Cards have no version, so it sees new ones too."""
    answer: Callable[[str], JsonValue] = _unchanged
    """What older games are taken to have answered to a new question, by its key."""


class Migrations:
    def __init__(self, *versions: Sequence[Edit]) -> None:
        """The edits that make version 2, then those that make version 3, and so on."""
        self._versions = versions
        self.version = 1 + len(versions)
        self._card_edits = [edit for edit in self.since(1) if edit.card is not _unchanged]

    def since(self, version: int, what: str = "game") -> list[Edit]:
        if version > self.version:
            raise RefusalError(f"This {what} was saved by a newer Tableside. Update it to play on")
        return [edit for edits in self._versions[version - 1 :] for edit in edits]

    def snapshot(self, snapshot: str, version: int) -> str:
        if version == self.version:
            return snapshot
        state = json.loads(snapshot)
        for edit in self.since(version):
            edit.state(state)
            for deck, cards in state["cards"].items():
                for fields in cards.values():
                    edit.card(deck, fields)
        for holder in (state, state["ending"]):
            if holder and holder["campaign"]:
                holder["campaign"] = self.campaign(Campaign.model_validate(holder["campaign"])).model_dump()
        return json.dumps(state)

    def campaign(self, campaign: Campaign) -> Campaign:
        data = deepcopy(campaign.data)
        for edit in self.since(campaign.version, "campaign"):
            edit.campaign(data)
        return Campaign(label=campaign.label, data=data, version=self.version)

    def move(self, move: Move, version: int) -> Move:
        if version == self.version:
            return move
        plain = move.model_dump(mode="json")
        for edit in self.since(version):
            edit.move(plain)
        return type(move).model_validate(plain)

    def question(self, key: str, version: int) -> str:
        """The key that an older question has today."""
        plain = {"type": "question", "key": key}
        for edit in self.since(version):
            edit.move(plain)
        return plain["key"]

    def card(self, deck: str, fields: Mapping[str, Any]) -> dict[str, CardValue]:
        migrated = dict(fields)
        for edit in self._card_edits:
            edit.card(deck, migrated)
        return migrated

    def answer(self, key: str, version: int) -> JsonValue:
        return next((value for edit in self.since(version) if (value := edit.answer(key)) is not None), None)


def harmless(*about: str) -> Edit:
    """For steps or paths that changed in a way that leaves what was stored right, as a parameter's name."""
    return Edit(about)


# Steps


def edit_task(step: str, edit: Callable[[Json], Sequence[Json] | None]) -> Edit:
    """`edit` gets each `{"step", "args", "kwargs"}`, and alters it or returns tasks to take its place."""

    def visit(value: Any) -> list[Any]:
        if isinstance(value, list):
            value[:] = [new for item in value for new in visit(item)]
        elif isinstance(value, dict):
            for key, item in value.items():
                # A field holds one task or none, so more than one fails here.
                (value[key],) = visit(item) or [None]
            if value.keys() == {"step", "args", "kwargs"} and value["step"] == step:
                replacements = edit(value)
                return [value] if replacements is None else list(replacements)
        return [value]

    return Edit((step,), state=visit)


def stored_task(step: str, *args: JsonValue, **kwargs: JsonValue) -> Json:
    return {"step": step, "args": list(args), "kwargs": kwargs}


def rename_step(old: str, new: str) -> Edit:
    return edit_task(old, lambda task: task.update(step=new))


def drop_step(step: str) -> Edit:
    return edit_task(step, lambda task: [])


def change_arguments(step: str, new_task: Callable[..., Json]) -> Edit:
    """`new_task` takes the old arguments: `lambda seat, far=False: stored_task("shoot", far, seat)`."""
    return edit_task(step, lambda task: [new_task(*task["args"], **task["kwargs"])])


# Fields


def _reach(value: Any, names: Sequence[str]) -> Iterator[Any]:
    if not names:
        yield value
    elif isinstance(value, dict | list):
        items = value if isinstance(value, dict) else {str(at): item for at, item in enumerate(value)}
        for name, item in items.items():
            if names[0] in ("*", name):
                yield from _reach(item, names[1:])


def edit_each(path: str, edit: Callable[[Json], object], *about: str) -> Edit:
    """`edit` gets each object at the path; "" is the state and "campaign." a campaign's data.

    `about` names the fields in them that it answers for.
    """
    names = [name for name in path.removeprefix(IN_CAMPAIGN).split(".") if name]

    def apply(root: Json) -> None:
        for found in list(_reach(root, names)):
            if isinstance(found, dict):
                edit(found)

    paths = tuple(f"{path.rstrip('.')}.{name}".lstrip(".") for name in about)
    return Edit(paths, campaign=apply) if path.startswith(IN_CAMPAIGN) else Edit(paths, state=apply)


def _edit_field(path: str, edit: Callable[[Json, str], object]) -> Edit:
    holders, dot, name = path.rpartition(".")
    return edit_each(holders + dot, lambda holder: name in holder and edit(holder, name), name)


def rename_field(path: str, new: str) -> Edit:
    """With dots in `new`, the field moves into that part of its object, which is made if need be."""
    *parts, last = new.split(".")

    def move(holder: Json, name: str) -> None:
        value = holder.pop(name)
        for part in parts:
            holder = holder.setdefault(part, {})
        holder[last] = value

    return _edit_field(path, move)


def drop_field(path: str) -> Edit:
    return _edit_field(path, dict.pop)


def convert_field(path: str, convert: Callable[[Any], JsonValue]) -> Edit:
    return _edit_field(path, lambda holder, name: holder.update({name: convert(holder[name])}))


def add_field(path: str, value: JsonValue | Callable[[Json], JsonValue]) -> Edit:
    """Only for a field whose default is wrong for an older game. A function gets the field's object."""
    holders, dot, name = path.rpartition(".")

    def add(holder: Json) -> None:
        if name not in holder:
            holder[name] = value(holder) if callable(value) else deepcopy(value)

    return edit_each(holders + dot, add, name)


# Moves


def _rename(holder: Json, name: str, old: str, new: str) -> None:
    if isinstance(holder.get(name), str) and (found := re.fullmatch(old, holder[name])):
        holder[name] = found.expand(new)


def _rename_in_modifiers(name: str, old: str, new: str) -> Edit:
    def rename(holder: Json) -> None:
        _rename(holder, name, old, new)

    return Edit((old,), state=edit_each("modifiers.*", rename).state, move=rename)


def rename_dial(old: str, new: str) -> Edit:
    return _rename_in_modifiers("dial", old, new)


def rename_expiry(old: str, new: str) -> Edit:
    return _rename_in_modifiers("until", old, new)


def rename_interruption(old: str, new: str) -> Edit:
    return Edit((old,), move=lambda move: _rename(move, "id", old, new))


def rename_question(old_key: str, new_key: str) -> Edit:
    return Edit((old_key,), move=lambda move: _rename(move, "key", old_key, new_key))


def convert_answer(key: str, convert: Callable[[Any], JsonValue]) -> Edit:
    def apply(move: Json) -> None:
        if move["type"] == "answer" and re.fullmatch(key, move["key"]):
            move["value"] = convert(move["value"])

    return Edit((key,), move=apply)


def rename_option(key: str, old: str, new: str) -> Edit:
    return convert_answer(key, lambda value: new if value == old else value)


def assume_answer(key: str, value: JsonValue) -> Edit:
    """For a new question in the middle of a step, so that the older moves after it still count."""
    return Edit((key,), answer=lambda asked: value if re.fullmatch(key, asked) else None)


# Cards. A name that is given up here can never be used again in that deck.


def rename_card_field(deck: str, old: str, new: str) -> Edit:
    def in_card(card_deck: str, fields: Json) -> None:
        if card_deck == deck and old in fields:
            fields.setdefault(new, fields.pop(old))

    def in_move(move: Json) -> None:
        if (card := move.get("card")) and (card["deck"], card["field"]) == (deck, old):
            card["field"] = new
            _rename(move, "key", "(.*)/[^/]*", rf"\1/{new}")

    return Edit((f"{deck}.{old}",), card=in_card, move=in_move)


def rename_card_choice(deck: str, field: str, old: str, new: str) -> Edit:
    def in_card(card_deck: str, fields: Json) -> None:
        if card_deck == deck and fields.get(field) == old:
            fields[field] = new

    def in_move(move: Json) -> None:
        if (card := move.get("card")) and (card["deck"], card["field"]) == (deck, field):
            move.update({name: new for name in ("value", "was") if move.get(name) == old})

    return Edit((f"{deck}.{field}",), card=in_card, move=in_move)


def drop_card_field(deck: str, field: str) -> Edit:
    def in_card(card_deck: str, fields: Json) -> None:
        if card_deck == deck:
            fields.pop(field, None)

    return Edit((f"{deck}.{field}",), card=in_card)
