"""Prepared tables. Card values are test data, except where a test names a rulebook example."""

from copy import deepcopy
from textwrap import dedent

from engine.game import task
from engine.games.dungeons_of_infinity import GAME
from engine.games.dungeons_of_infinity.combat import formation as ranks
from engine.games.dungeons_of_infinity.map import layout
from engine.games.dungeons_of_infinity.setup import set_up
from engine.games.dungeons_of_infinity.state import Doorway, Dungeon, Enemy, Hero, Item, Tile
from engine.games.dungeons_of_infinity.turns import begin_turn
from engine.maps.grid import SQUARE, cell_key
from engine.testing import Table

HERO = {
    **{f"health_{level}": 18 + 2 * level for level in range(1, 6)},
    "ap": 4, "hit": 15, "power": 5, "defense": 2, "noise": 3, "carry": 3, "evade": 10, "range": 1,
    "element": "none", "weakness": "none", "lord_actions": "none",
}  # fmt: skip
ENEMY = {
    "health": 4, "defense": 1, "hero_hit": 0, "weakness": "none", "hit": 14, "power": 5, "range": 1,
    "element": "none", "special": "none", "rewards": 0, "sentinel": "no",
}  # fmt: skip
ABILITY = {
    "kind": "attack", "cost": 2, "xp": 1, "threat": "no", "noise": 0, "combat_only": "no",
    "range": 1, "tile_range": 0, "area": "one", "hit_1": 0, "power_is": "added", "power_1": 0,
    "minions_only": "no", "element": "none", "element_when": "hit", "status": "none",
}  # fmt: skip
GEAR = {
    "kind": "equipment", "type": "sword", "level": 1, "two_handed": "no", "value": 2,
    "trait_1": "none", "trait_2": "none", "trait_3": "none",
}  # fmt: skip
SCENARIO = {
    "objective": "other",
    "goal": "Test",
    "return": "no",
    "limit": 0,
    "merchant": "no",
    "catastrophes": "no",
}
STOP = "mode"
"""The key of the prompt that follows the prepared tasks."""


def party(*names, switches=(), **fields):
    state = Dungeon(switches=list(switches), scenario="Test", chart="Chart", **{"round": 2, **fields})
    state.cards = {
        "heroes": {name: dict(HERO) for name in names},
        "scenarios": {"Test": dict(SCENARIO)},
        "meters": {"Threat Meter": {"top": 20}},
    }
    state.heroes = [Hero(seat=seat, name=name, health=20) for seat, name in enumerate(names)]
    return state


def card(state, deck, name, **fields):
    base = {"enemies": ENEMY, "lords": ENEMY, "abilities": ABILITY, "items": GEAR}.get(deck, {})
    state.cards.setdefault(deck, {}).setdefault(name, dict(base)).update(fields)


def ability(state, name, **fields):
    card(state, "abilities", name, **fields)
    state.heroes[0].abilities.append(name)
    return f"ability/{name}"


def give(state, name, slot="", seat=0, **fields):
    card(state, "items", name, **fields)
    state.heroes[seat].items.append(Item(name=name, slot=slot))


def elsewhere(state, label="Tile X"):
    state.tiles[label] = Tile(label=label)
    return label


def foes(state, *names, seat=0, place=None):
    """Facing a hero, or piled at a place."""
    for name in names:
        card(state, "enemies", name)
    formation = ranks.deal(state, place or state.heroes[seat].place, names)
    formation.focus, formation.piled = (None, True) if place else (seat, False)
    return [str(enemy.id) for enemy in formation.enemies]


def lord(state, place, facing=None, **fields):
    card(state, "lords", "Lord", **{"health": 30, **fields})
    ranks.add(
        state, ranks.new_formation(state, place, facing), Enemy(id=state.new_id(), name="Lord", is_lord=True)
    )


def lair(state):
    return state.tiles[state.formation_of(state.lords[0]).place].label


def rows(formation):
    return ["".join(one.name[0] if one else "." for one in formation.slots[at : at + 3]) for at in (0, 3, 6)]


class Game(Table):
    def hero(self, seat=0):
        return self.state.heroes[seat]

    def act(self, action, *answers):
        """Pick an action, wherever it is on the menu."""
        assert self.prompt.key.startswith("action/"), self.prompt
        if action not in self.options:
            self.say("more")
        return self.say(action, *answers)

    def walk(self, place, *answers):
        """Without the map, by the place's own row where it has one."""
        if f"go/{place}" in self.options:
            return self.say(f"go/{place}", *answers)
        return self.act("move").interrupt("Moved elsewhere").say(place, *answers)

    def warning(self, action):
        if action in self.options:
            return self.options[action].warning
        found = self.say("more").options[action].warning
        self.say("back")
        return found

    @property
    def options(self):
        return {option.id: option for option in self.prompt.options}

    @property
    def told(self):
        return " | ".join(f"{notice.verdict} {notice.text}" for notice in self.notices)

    @property
    def stopped(self):
        return self.prompt.key == STOP


def play(state, *tasks):
    state = deepcopy(state)
    state.agenda = [*tasks, task(set_up)]
    return Game(GAME, state)


def turn(state, seat=0, *then):
    return play(state, task(begin_turn, seat), *then)


KINDS = {"S": "start", "T": "teleporter", "U": "teleporter", "A": "armory", "M": "medical", "R": "training"}
DOORWAYS = {"x": "cave-in", "#": "wall", "c": "closed"}


def mapped(drawing, *names, **fields):
    """Tiles are digits or KINDS. Between them - and | are doorways, as are DOORWAYS, with tokens.

    Returns the state, and each tile's place by its character.
    """
    state = party(*names, **{**fields, "switches": ["map", *fields.get("switches", ())]})
    marks = {
        (x, y): mark for y, line in enumerate(dedent(drawing).splitlines()) for x, mark in enumerate(line)
    }
    start = next(at for at, mark in marks.items() if mark == "S")
    places, state.tiles = {}, {}
    for (x, y), mark in marks.items():
        if not (mark.isdigit() or mark in KINDS):
            continue
        place = places[mark] = cell_key(((x - start[0]) // 2, (y - start[1]) // 2))
        tile = state.tiles[place] = Tile(
            label=mark, kind=KINDS.get(mark, "room"), number=int(mark) if mark.isdigit() else 0
        )
        for side, at in SQUARE.around((x, y)):
            if marks.get(at, " ") != " ":
                tile.doors.append(side)
            if marks.get(at) in DOORWAYS:
                state.doorways[layout.edge(place, layout.beyond(place, side))] = Doorway(
                    kind=DOORWAYS[marks[at]]
                )
    return state, places
