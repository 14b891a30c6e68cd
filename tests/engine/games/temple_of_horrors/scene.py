"""Sets Temple of Horrors scenes: a party, creatures, and maps drawn as text."""

from engine.game import task
from engine.games.temple_of_horrors import GAME
from engine.games.temple_of_horrors.capacity import place
from engine.games.temple_of_horrors.exploring import explore
from engine.games.temple_of_horrors.map.dungeon import Dungeon, Tile
from engine.games.temple_of_horrors.rounds import next_segment
from engine.games.temple_of_horrors.state import Hero, Temple
from engine.games.temple_of_horrors.stock import starting_pools
from engine.maps.grid import cell_key
from engine.testing import Table

ROOM = "here"
# HP, slots, style, damage and dodge. What the rulebook leaves out is made up for the tests.
CLASSES = {
    "Barbarian": (9, 3, "melee", 0, 0),
    "Cleric": (6, 2, "melee", 0, 0),
    "Mage": (3, 1, "melee", -2, -2),
    "Monk": (7, 2, "melee", 0, 0),
    "Ranger": (6, 2, "ranged", 0, 0),
    "Thief": (5, 2, "melee", 0, -1),
}
CARDS = {
    "adventures": {"Test": {"objective": "Get out", "xp": 0, "clues": "no"}},
    "difficulties": {"Easy": dict.fromkeys(("minions", "hp", "damage", "risk", "xp"), 0)},
    "boards": {
        "Boards": {"orange_from": 9, "red_from": 14, "shield": "doubles"},
        **{f"Hour {hour}": {"refresh": "yes" if hour == 6 else "no"} for hour in range(1, 19)},
    },
    "quests": {
        **{f"Group {group}, quest {cube}": {"shards": 0} for group in "1234" for cube in range(1, 6)},
        **{f"Group {group}, quest 1": {"xp": 0, "shards": 0} for group in "1234"},
        "Group 4, quest 2": {"xp": 0, "shards": 0},
        "Map-size quest 1": {"north": 0},
        **{name: {"group": "none"} for name in ("Trap Room", "Holy Pool", "Library", "Laboratory")},
        **{name: {"group": "none"} for name in ("Animated Weapons", "Tomb Room")},
    },
}
_ZONES = {
    "K": "black",
    "R": "red",
    "O": "orange",
    "Y": "yellow",
    "G": "green",
    "F": "blue",
    "W": "white",
    "X": "off",
}


def cubes(letters):
    """ "K OY X" is a black cube, one between orange and yellow, and one off the board."""
    return [[_ZONES[letter] for letter in cube] for cube in letters.split()]


def by_hand(table, *slots):
    """Takes the way back to the line-up, and gives each hero's opponents."""
    return table.interrupt("Other line-up").say("change", *slots)


def after_roll(table, *answers):
    return table.interrupt("Card after the roll").say(*answers)


def party(*names, room="", **fields):
    heroes = []
    for name, colour in zip(names, ("blue", "orange", "green", "yellow"), strict=False):
        hp, slots, style, damage, dodge = CLASSES[name]
        numbers = {"hp": hp, "max_hp": hp, "slots": slots, "damage": damage, "dodge": dodge, "coins": 4}
        heroes.append(
            Hero(
                id=name.lower(),
                classes=[name],
                born_as=[name],
                colour=colour,
                styles=[style],
                pools=starting_pools(),
                room=room,
                **numbers,
            )
        )
    initiative = ["melee", *(hero.id for hero in heroes), "creatures"]
    return Temple(
        **{"heroes": heroes, "hour": 1, "round": 1, "adventure": "Test", "initiative": initiative} | fields
    )


def add(state, kind, *ranks, room=ROOM, boss=None, origin="encounter"):
    """Returns the new creatures' ids, strongest first."""
    return [one.id for one in place(state, room, origin, kind, ranks, boss and (boss, "green"))]


def minions(state, kind, count, room=ROOM):
    return add(state, kind, *["minion"] * count, room=room)


def give_power(state, hero, name, timing):
    state.hero(hero).powers[name] = 1
    state.cards.setdefault("powers", {})[name] = {"timing": timing}


def play(state, *tasks, cards=None):
    """Plays the tasks, or else the Action Phase. The exploring menu follows, so that the match stays open."""
    state.agenda = [*tasks, task(next_segment), task(explore)]
    library = {
        deck: {**CARDS.get(deck, {}), **(cards or {}).get(deck, {})} for deck in {*CARDS, *(cards or {})}
    }
    return Table(GAME, state, cards=library)


def option(table, name):
    return next(one for one in table.prompt.options if one.id == name)


def ids(table):
    return [one.id for one in table.prompt.options]


def said(table):
    return " | ".join(" ".join((one.verdict, one.text, *one.working)) for one in table.notices)


_COLOURS = {"r": "red", "g": "green", "b": "blue", "y": "yellow", "*": None}
_KINDS = {
    " ": "plain",
    "1": "+1",
    "2": "+2",
    "t": "trap",
    "d": "danger",
    "c": "clue",
    "T": "tomb",
    "l": "laboratory",
    "w": "weapons",
    "p": "pool",
    "L": "library",
}


def mapped(drawing, *names, **fields):
    """A state on a map in which each space is three characters between walls.

    They are a colour (* for the Start, blank for no tile), a symbol, and a mark. A mark that is a hero's
    initial puts that hero there, a digit is that many noise cubes, and P is a Guard Post. Between spaces,
    | and - are walls, # is a Barrier and ? an Illusory Wall. Returns the state and each mark's room.
    """
    lines = [line.ljust(80) for line in drawing.strip("\n").splitlines()]
    left = min(line.index("+") for line in lines if "+" in line)
    spaces = {(x, y): (2 * y + 1, left + 4 * x + 1) for y in range(len(lines) // 2) for x in range(12)}
    start = next(at for at, (row, column) in spaces.items() if lines[row][column] == "*")
    state = party(*names, room="0,0", **fields)
    dungeon, marks = Dungeon(), {}
    state.dungeon = dungeon
    for (x, y), (row, column) in spaces.items():
        colour, kind, mark = lines[row][column : column + 3]
        cell = x - start[0], y - start[1]
        marks[mark] = room = cell_key(cell)
        if mark == "P":
            dungeon.posts.append(room)
            dungeon.asleep.append(room)
        if colour == " ":
            continue
        sides = (
            lines[row - 1][column + 1],
            lines[row][column + 3],
            lines[row + 1][column + 1],
            lines[row][column - 1],
        )
        doors = [side for side, drawn in enumerate(sides) if drawn not in "|-"]
        noise = int(mark) if mark.isdigit() else 0
        dungeon.tiles[room] = Tile(doors=doors, colour=_COLOURS[colour], kind=_KINDS[kind], noise=noise)
        for side, drawn in enumerate(sides):
            if drawn in "#?":
                edge = dungeon.build_on(cell, side)
                edge.barrier, edge.illusion = int(drawn == "#"), drawn == "?"
    for hero in state.heroes:
        hero.room = marks.get(hero.name[0], hero.room)
    GAME.check(state)
    return state, marks
