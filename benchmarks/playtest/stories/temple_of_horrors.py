"""Three heroes, ten Hours and four fights, with no map and no counting of cubes. Made-up cards."""

from collections.abc import Mapping
from dataclasses import dataclass

BARBARIAN, CLERIC, RANGER = HEROES = ("Barbarian", "Cleric", "Ranger")
COLOURS = {BARBARIAN: "blue", CLERIC: "orange", RANGER: "green", "creatures": "black", "melee": "red"}
ADVENTURE, BOSS = "Lost Bell", "Old Warden"
HEAVY_HAND, KIND_WORD, STEADY_AIM, DRAUGHT = "Heavy Hand", "Kind Word", "Steady Aim", "Blue Draught"

_POWER = {"use": "always", "action": 0, "mana": 1, "x": "none", "to_hit": 0, "damage": 0, "dodge": 0}
CARDS = {
    "heroes": {
        BARBARIAN: {"hp": 8, "style": "melee", "power": HEAVY_HAND},
        CLERIC: {"power": KIND_WORD},
        RANGER: {"hp": 5, "slots": 1, "style": "ranged", "damage_penalty": 0, "dodge_penalty": 1}
        | {"power": STEADY_AIM},
    },
    "powers": {
        HEAVY_HAND: _POWER
        | {"timing": "after", "effect": "boost", "only": "melee", "mana": 0, "x": "damage"},
        KIND_WORD: _POWER | {"timing": "turn", "effect": "heal", "action": 1, "heal": 2},
        STEADY_AIM: _POWER | {"timing": "before", "effect": "boost", "only": "ranged", "to_hit": 1},
    },
    "items": {DRAUGHT: {"timing": "turn", "effect": "heal", "use": "once", "heal": 3}},
    "bosses": {
        BOSS: {"hp": 8, "hp_per_player": 3, "damage": 3, "damage_per_player": 1, "perception": 6}
        | {"when": "hit", "dc": 3, "effect": "damage", "amount": 1, "when_2": "never", "xp": 2, "treasure": 1}
    },
    "adventures": {ADVENTURE: {"objective": "Find The Bell", "xp": 0, "clues": "no"}},
    "boards": {
        "Boards": {"orange_from": 9, "red_from": 14},
        **{f"Hour {hour}": {"refresh": "yes" if hour in (5, 9) else "no"} for hour in range(2, 12)},
    },
    "tracks": {
        **{f"HP space {space}": {"bonus": 1} for space in (1, 2, 3)},
        **{f"Mana space {space}": {"bonus": space % 2} for space in (1, 2, 3)},
        "Action space 1": {"bonus": 0},
    },
    "quests": {
        "Trap Room": {"group": "1"},
        "Group 1, quest 1": {"xp": 0, "shards": 1},
        "Group 4, quest 1": {"shards": 1},
        "Group 4, quest 2": {"xp": 1, "shards": 0},
        "Group 4, quest 3": {"xp": 0, "shards": 1},
    },
}

ZONES = {
    "K": "black",
    "R": "red",
    "O": "orange",
    "Y": "yellow",
    "G": "green",
    "B": "blue",
    "W": "white",
}


@dataclass(frozen=True)
class Flicks:
    """The players take the best result that the cubes allow."""

    letters: str
    """A word a cube: "K OY" is one on black, and one between orange and yellow."""
    on_the_floor: int = 0

    @property
    def cubes(self) -> list[list[str]]:
        return [[ZONES[letter] for letter in cube] for cube in self.letters.split()]


@dataclass(frozen=True)
class Reach:
    """The one pack that is about reaches the whole party."""


@dataclass(frozen=True)
class Charge:
    hero: str


@dataclass(frozen=True)
class Join:
    hero: str


@dataclass(frozen=True)
class LineUp:
    """A red segment begins. A hero in the room who is not named stays covered."""

    engaged: Mapping[str, tuple[str, ...]]


@dataclass(frozen=True)
class Strike:
    hero: str
    target: str
    flicks: Flicks
    heavy_hand: int = 0
    """The Mana spent on that Power after the roll."""


@dataclass(frozen=True)
class Shoot:
    """From fewer than four rooms away."""

    hero: str
    target: str
    flicks: Flicks
    steady_aim: bool = False


@dataclass(frozen=True)
class Save:
    hero: str
    flicks: Flicks


@dataclass(frozen=True)
class Heal:
    hero: str
    card: str
    patient: str


@dataclass(frozen=True)
class Trap:
    hero: str
    dc: int
    flicks: Flicks


@dataclass(frozen=True)
class Treasure:
    """The backs of three Item cards: from a Search, from the Treasure Room, or a Boss's loot."""

    hero: str | None
    source: str
    coins: int
    stars: int = 0
    shards: int = 0


@dataclass(frozen=True)
class GuardPost:
    hero: str
    boss: str
    shield: str


@dataclass(frozen=True)
class SpendXp:
    hero: str
    tracks: tuple[str, ...]


Deed = Reach | Charge | Join | LineUp | Strike | Shoot | Save | Heal | Trap | Treasure | GuardPost | SpendXp


@dataclass(frozen=True)
class Boards:
    """What the table shows before the Encounter check, with the heroes in their seats' order."""

    hp: tuple[int, ...]
    xp: tuple[int, ...]
    coins: tuple[int, ...]
    creatures: int


@dataclass(frozen=True)
class Hour:
    initiative: tuple[str, ...]
    deeds: tuple[Deed, ...]
    after: Boards
    most_cubes: int | None
    """The most Action cubes that one hero placed. None in the Hour in which the objective is met."""
    encounter: str | None = None
    """The colour of the room in which creatures appear."""


CREATURES, MELEE = "creatures", "melee"
ELITE = "Elite Spider"

HOURS = (
    Hour(
        (CLERIC, CREATURES, RANGER, MELEE, BARBARIAN),
        (),
        Boards(hp=(8, 6, 5), xp=(0, 0, 0), coins=(4, 4, 4), creatures=0),
        3,
    ),
    Hour(
        (MELEE, BARBARIAN, CLERIC, CREATURES, RANGER),
        (Treasure(RANGER, "search", 2),),
        Boards(hp=(8, 6, 5), xp=(0, 0, 0), coins=(4, 4, 8), creatures=0),
        4,
        "blue",
    ),
    Hour(
        (RANGER, BARBARIAN, MELEE, CLERIC, CREATURES),
        (
            Shoot(RANGER, "Goblin 1", Flicks("R O Y Y")),
            Reach(),
            LineUp({BARBARIAN: ("Goblin 1", "Goblin 2"), CLERIC: ("Goblin 3",)}),
            Shoot(RANGER, "Goblin 1", Flicks("K R O Y")),
            Strike(BARBARIAN, "Goblin 2", Flicks("K OY G Y W")),
            Strike(CLERIC, "Goblin 3", Flicks("R O Y W B")),
            LineUp({BARBARIAN: ("Goblin 3",), CLERIC: ("Goblin 3",)}),
            Shoot(RANGER, "Goblin 3", Flicks("O O Y G")),
            Strike(BARBARIAN, "Goblin 3", Flicks("O OY Y G O")),
            Strike(CLERIC, "Goblin 3", Flicks("R O YG G Y")),
        ),
        Boards(hp=(8, 5, 5), xp=(1, 1, 1), coins=(4, 4, 8), creatures=0),
        3,
    ),
    Hour(
        (CREATURES, CLERIC, BARBARIAN, RANGER, MELEE),
        (SpendXp(BARBARIAN, ("HP",)), SpendXp(CLERIC, ("HP",)), Trap(RANGER, 3, Flicks("R O G Y"))),
        Boards(hp=(9, 6, 4), xp=(0, 0, 1), coins=(4, 4, 8), creatures=0),
        4,
        "green",
    ),
    Hour(
        (BARBARIAN, CLERIC, RANGER, MELEE, CREATURES),
        (
            Charge(BARBARIAN),
            Join(CLERIC),
            Shoot(RANGER, "Spider 1", Flicks("K O Y G"), steady_aim=True),
            LineUp({BARBARIAN: ("Spider 2",), CLERIC: ("Spider 3",)}),
            Strike(BARBARIAN, "Spider 2", Flicks("R R O Y G")),
            Strike(CLERIC, "Spider 3", Flicks("RO O Y G", on_the_floor=1)),
            Shoot(RANGER, "Spider 2", Flicks("R O Y W")),
            LineUp({BARBARIAN: ("Spider 2",), CLERIC: ("Spider 3",)}),
            Strike(BARBARIAN, "Spider 2", Flicks("O OY G Y W"), heavy_hand=1),
            Strike(CLERIC, "Spider 3", Flicks("K O OY Y W")),
        ),
        Boards(hp=(9, 5, 4), xp=(2, 2, 3), coins=(4, 4, 8), creatures=0),
        3,
    ),
    Hour(
        (RANGER, MELEE, CREATURES, CLERIC, BARBARIAN),
        (Heal(CLERIC, KIND_WORD, CLERIC), SpendXp(RANGER, ("HP", "Mana"))),
        Boards(hp=(9, 7, 5), xp=(2, 2, 1), coins=(4, 4, 8), creatures=0),
        5,
        "green",
    ),
    Hour(
        (CREATURES, BARBARIAN, MELEE, CLERIC, RANGER),
        (
            Reach(),
            LineUp({BARBARIAN: (ELITE, "Spider 1"), CLERIC: ("Spider 2", "Spider 3")}),
            Save(BARBARIAN, Flicks("R O G Y Y")),
            Strike(BARBARIAN, "Spider 1", Flicks("K G G Y W")),
            Strike(CLERIC, "Spider 2", Flicks("KR G YG Y O")),
            Shoot(RANGER, "Spider 3", Flicks("K O Y G")),
            LineUp({BARBARIAN: (ELITE,), CLERIC: ("Spider 3",)}),
            Save(BARBARIAN, Flicks("O O G Y B")),
            Strike(BARBARIAN, ELITE, Flicks("R O OY G Y")),
            Strike(CLERIC, "Spider 3", Flicks("R O O G Y")),
            Shoot(RANGER, ELITE, Flicks("R O O W")),
            LineUp({BARBARIAN: (ELITE,), CLERIC: (ELITE,)}),
            Save(BARBARIAN, Flicks("K YG Y O W")),
            Save(CLERIC, Flicks("RO G G Y W")),
            Strike(BARBARIAN, ELITE, Flicks("K O Y Y B")),
            Strike(CLERIC, ELITE, Flicks("R OY G O W")),
            Shoot(RANGER, ELITE, Flicks("K O O Y"), steady_aim=True),
        ),
        Boards(hp=(8, 6, 5), xp=(3, 3, 2), coins=(4, 4, 8), creatures=0),
        4,
    ),
    Hour(
        (CLERIC, RANGER, CREATURES, BARBARIAN, MELEE),
        (
            Heal(CLERIC, KIND_WORD, CLERIC),
            Treasure(BARBARIAN, "search", 1, stars=1),
            SpendXp(BARBARIAN, ("HP", "Mana")),
            SpendXp(CLERIC, ("HP", "Action")),
        ),
        Boards(hp=(9, 8, 5), xp=(2, 2, 3), coins=(7, 4, 8), creatures=0),
        3,
    ),
    Hour(
        (BARBARIAN, CREATURES, CLERIC, MELEE, RANGER),
        (
            GuardPost(BARBARIAN, BOSS, "orange"),
            Reach(),
            LineUp({BARBARIAN: (BOSS,), CLERIC: (BOSS,)}),
            Strike(BARBARIAN, BOSS, Flicks("K O Y W B")),
            Strike(CLERIC, BOSS, Flicks("R OY G Y O")),
            Shoot(RANGER, BOSS, Flicks("R O Y", on_the_floor=1)),
            Save(BARBARIAN, Flicks("R O Y Y W")),
            LineUp({BARBARIAN: (BOSS,), CLERIC: (BOSS,)}),
            Strike(BARBARIAN, BOSS, Flicks("K O G Y OY"), heavy_hand=2),
            Strike(CLERIC, BOSS, Flicks("R O G YG W")),
            Shoot(RANGER, BOSS, Flicks("K K O Y")),
            Treasure(None, "loot", 3, shards=1),
        ),
        Boards(hp=(6, 8, 5), xp=(4, 4, 5), coins=(12, 9, 13), creatures=0),
        4,
    ),
    Hour(
        (MELEE, RANGER, BARBARIAN, CLERIC, CREATURES),
        (Heal(BARBARIAN, DRAUGHT, BARBARIAN), Treasure(RANGER, "treasure", 4, stars=1)),
        Boards(hp=(9, 8, 5), xp=(5, 5, 6), coins=(12, 9, 19), creatures=0),
        None,
    ),
)
