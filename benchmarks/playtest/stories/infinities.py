"""A skirmish of four rounds for two players, on the base cards, with no map and no tracking.

The units, the die's faces and the world card's boxes are made up.
Moving without taking a tile, playing a unit and resting need no device, so they are left out.
"""

from dataclasses import dataclass

RED, BLUE = PLAYERS = ("Red", "Blue")
WORLD_CARD = "Sands of Varra"
FROM_ITS_BACK = (1, 0)
"""The points that the scored world card gives at the last round's end."""
SCOUT, GOLEM, DRONE, SENTRY = "Dune Scout", "Salt Golem", "Wire Drone", "Tin Sentry"

CARDS = {
    "action-die": {
        "A": {"icon": "agility", "number": 2},
        "B": {"icon": "energy", "number": 3},
        "C": {"icon": "power", "number": 4},
        "D": {"icon": "boost", "number": 1},
        "E": {"icon": "will", "number": 2},
        "F": {"icon": "will", "number": 5},
    },
    "units": {
        SCOUT: {"defense": 3, "hp": 2},
        GOLEM: {"defense": 5, "hp": 3},
        DRONE: {"defense": 3, "hp": 2},
        SENTRY: {"defense": 4, "hp": 3},
    },
    "skirmish": {WORLD_CARD: {"boxes": 3, "box_1": 2, "box_2": 2, "box_3": 1}},
}


@dataclass(frozen=True)
class Standing:
    """The tile under a player's standee."""

    type: str
    influence: int


@dataclass(frozen=True)
class Dice:
    """A throw of action dice is a word of their faces."""

    player: str
    thrown: str
    rerolled: str = ""


@dataclass(frozen=True)
class Attack:
    player: str
    unit: str
    faces: str
    damage: int


@dataclass(frozen=True)
class Control:
    """Of a tile that has no token."""

    player: str
    type: str


@dataclass(frozen=True)
class Empower:
    player: str
    difficulty: int
    faces: str
    passes: bool


@dataclass(frozen=True)
class CardDamage:
    player: str
    unit: str
    amount: int


@dataclass(frozen=True)
class React:
    """To the loss of a unit: the basic reaction, with its check if there are faces."""

    player: str
    reacts: bool = False
    faces: str = ""


@dataclass(frozen=True)
class Claim:
    """At the round's end. The last box scores the card, whose own rule gives these points."""

    player: str
    card: str
    box: int
    by_its_rule: tuple[int, ...] = ()


@dataclass(frozen=True)
class Boards:
    """What the table shows, with the players in their seats' order."""

    tiles: tuple[str, ...]
    """The types that each controls, in alphabetical order."""
    units_hurt: str
    points: tuple[int, ...]


@dataclass(frozen=True)
class Round:
    dice: tuple[Dice, ...]
    deeds: tuple[Attack | Control | Empower | CardDamage | React, ...]
    rift: str
    flipped_to: tuple[str, ...]
    """What the controlled tiles of the Rift's type become, in turn order."""
    claim: Claim | None
    standing: tuple[Standing, ...]
    """At the round's end, in seat order."""
    after: Boards


FIRST_TILES = (Standing("power", 4), Standing("energy", 2))
ROUNDS = (
    Round(
        (Dice(RED, "ABE"), Dice(BLUE, "DDB", "ACF")),
        (
            Control(RED, "agility"),
            Control(BLUE, "power"),
            Attack(RED, DRONE, "AD", 1),
            Empower(BLUE, 5, "BC", passes=True),
            Attack(BLUE, SCOUT, "DA", 1),
        ),
        "D",
        (),
        None,
        (Standing("agility", 2), Standing("power", 3)),
        Boards(
            tiles=("agility power", "energy power"), units_hurt="Dune Scout 1, Wire Drone 1", points=(0, 0)
        ),
    ),
    Round(
        (Dice(BLUE, "ABE"), Dice(RED, "CBF")),
        (
            Attack(BLUE, SCOUT, "DD", 1),
            React(RED),
            Control(RED, "energy"),
            Control(BLUE, "boost"),
            Attack(RED, DRONE, "BA", 2),
            React(BLUE, reacts=True, faces="C"),
            Empower(RED, 6, "DA", passes=False),
        ),
        "A",
        ("power",),
        Claim(RED, WORLD_CARD, 1),
        (Standing("energy", 5), Standing("boost", 1)),
        Boards(tiles=("energy power power", "boost energy power"), units_hurt="", points=(0, 0)),
    ),
    Round(
        (Dice(RED, "DBD", "CAE"), Dice(BLUE, "FAB")),
        (
            Attack(RED, SENTRY, "ADD", 1),
            Control(BLUE, "agility"),
            Empower(RED, 5, "FD", passes=True),
            CardDamage(RED, SENTRY, 1),
            Attack(BLUE, GOLEM, "AD", 1),
            Control(RED, "boost"),
        ),
        "B",
        ("agility", "power"),
        Claim(BLUE, WORLD_CARD, 2),
        (Standing("boost", 3), Standing("agility", 4)),
        Boards(
            tiles=("agility boost power power", "agility boost power power"),
            units_hurt="Salt Golem 1, Tin Sentry 2",
            points=(0, 0),
        ),
    ),
    Round(
        (Dice(BLUE, "CEB"), Dice(RED, "CAF")),
        (
            Attack(BLUE, GOLEM, "DDD", 0),
            Attack(RED, SENTRY, "BAD", 1),
            React(BLUE, reacts=True),
            Control(BLUE, "energy"),
            Control(RED, "energy"),
            Attack(BLUE, GOLEM, "CBA", 2),
            React(RED),
        ),
        "E",
        (),
        Claim(RED, WORLD_CARD, 3, by_its_rule=(2, 1)),
        (Standing("energy", 2), Standing("energy", 3)),
        Boards(
            tiles=("agility boost energy power power", "agility boost energy power power"),
            units_hurt="",
            points=(6, 3),
        ),
    ),
)
