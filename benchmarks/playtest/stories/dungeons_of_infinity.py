"""Three heroes, eight rounds, four fights and the Lord, with neither map nor inventory. Made-up cards."""

from dataclasses import dataclass

WARRIOR, THIEF, PALADIN = HEROES = ("Warrior", "Thief", "Paladin")
SCENARIO, LORD = "Ash Halls", "Ash King"
RAT, IMP, MOTH = "Bog Rat", "Cave Imp", "Grave Moth"
SLINGER, HOUND, BRUTE = "Bone Slinger", "Pit Hound", "Moss Brute"

_HERO = {"ap": 4, "range": 1, "element": "none", "carry": 4, "evade": 10}
_ENEMY = {
    "defense": 1,
    "hero_hit": 0,
    "weakness": "none",
    "hit": 15,
    "range": 1,
    "element": "none",
    "special": "none",
    "rewards": 0,
    "sentinel": "no",
}
_ABILITY = {"cost": 2, "xp": 1, "threat": "no", "noise": 0, "combat_only": "no", "minions_only": "no"}
_BLOW = _ABILITY | {
    "kind": "attack",
    "range": 1,
    "tile_range": 0,
    "area": "one",
    "power_is": "added",
    "element": "none",
    "status": "none",
}
CARDS = {
    "heroes": {
        WARRIOR: _HERO
        | {
            "health_1": 22,
            "health_2": 25,
            "hit": 15,
            "power": 5,
            "defense": 3,
            "noise": 5,
            "weakness": "ice",
        },
        THIEF: _HERO | {"health_1": 16, "health_2": 19, "ap": 5, "noise": 2, "lord_actions": "combat+run"},
        PALADIN: _HERO
        | {"health_1": 20, "health_2": 23, "hit": 14, "power": 4, "defense": 2, "noise": 4}
        | {"weakness": "fire", "lord_actions": "combat+move"},
    },
    "enemies": {
        RAT: _ENEMY | {"health": 3, "defense": 0, "hit": 14, "power": 4},
        IMP: _ENEMY | {"health": 4, "hero_hit": -1, "power": 4, "element": "fire", "weakness": "ice"},
        MOTH: _ENEMY | {"health": 2, "defense": 0, "hero_hit": -2, "power": 3, "element": "poison"},
        SLINGER: _ENEMY | {"health": 3, "power": 5, "range": 2},
        HOUND: _ENEMY | {"health": 6, "power": 5},
        BRUTE: _ENEMY | {"health": 8, "defense": 2, "hit": 14, "power": 7, "rewards": 1},
    },
    "lords": {LORD: _ENEMY | {"health": 28, "defense": 2, "hit": 16, "power": 8, "rewards": 2}},
    "abilities": {
        "Low Blow": _BLOW | {"hit_1": 1, "power_1": 3},
        "Wide Swing": _BLOW | {"area": "row", "hit_1": 0, "power_1": 0},
        "Mend": _ABILITY | {"kind": "heal", "who": "one", "amount_1": 4, "amount_2": 5},
        "War Cry": _ABILITY
        | {"kind": "boost", "cost": 1, "who": "self", "trait_1": "power", "amount_1": 2}
        | {"amount_is": "added", "trait_2": "none", "turns": 1},
    },
    "items": {
        "Red Tonic": {"kind": "potion", "heals": 4},
        "Iron Cap": {"kind": "equipment", "type": "armor", "level": 1}
        | {"trait_1": "defense", "amount_1": 1, "trait_2": "none"},
    },
    "scenarios": {SCENARIO: {"objective": "lord", "return": "no", "limit": 0, "merchant": "yes"}},
    "meters": {"Threat Meter": {"top": 25}},
}


@dataclass(frozen=True)
class Event:
    """A Risk card that changes a number of the hero who drew it: Health at once, or another for a time."""

    name: str
    number: str
    change: int
    hourglasses: int = 0


@dataclass(frozen=True)
class Enemies:
    """A Mist card. The enemies are dealt from the front left."""

    notation: str
    names: tuple[str, ...]


@dataclass(frozen=True)
class Explore:
    """One step onto a new tile."""

    mist: Enemies | None = None


@dataclass(frozen=True)
class Walk:
    """One step over explored ground: to a hero, or to the enemies that were left in a pile."""

    to: str | None = None
    pile_dealt: tuple[str, ...] = ()


@dataclass(frozen=True)
class Search:
    """With no Event, the card is an Item."""

    token: str
    event: Event | None = None


@dataclass(frozen=True)
class Attack:
    """Among enemies of one name, the most wounded and then the foremost."""

    enemy: str
    face: int


@dataclass(frozen=True)
class Ability:
    name: str
    on: str | None = None
    face: int | None = None


@dataclass(frozen=True)
class Drink:
    potion: str


@dataclass(frozen=True)
class Equip:
    item: str


@dataclass(frozen=True)
class Rest:
    face: int


@dataclass(frozen=True)
class Retreat:
    """To an explored tile, leaving nobody behind. The face is the parting attack's."""

    face: int


@dataclass(frozen=True)
class LordCard:
    """Until the Lord is there, only its tile number counts. He appears in an empty tile."""

    appears: bool = False
    text: str | None = None
    meets: tuple[str, ...] = ()
    face: int | None = None


Deed = Explore | Walk | Search | Attack | Ability | Drink | Equip | Rest | Retreat


@dataclass(frozen=True)
class Turn:
    hero: str
    deeds: tuple[Deed, ...]
    volley: tuple[int, ...] = ()
    lord_cards: tuple[LordCard, ...] = ()


@dataclass(frozen=True)
class Boards:
    """What the table shows, with the heroes in their seats' order."""

    health: tuple[int, ...]
    levels: tuple[int, ...]
    xp: tuple[int, ...]
    kills: int
    threat: int | None


@dataclass(frozen=True)
class Round:
    initiative: tuple[int, ...]
    """One d20 at a time, in seat order, and then any ties again. The lowest never passes."""
    turns: tuple[Turn, ...]
    after: Boards


DARTS = Event("Dart Trap", "health", -2)
STONES = Event("Loose Stones", "health", -3)
SHRINE = Event("Old Shrine", "power", 1, hourglasses=2)
NOT_LAID = LordCard()

ROUNDS = (
    Round(
        (4, 9, 17),
        (
            Turn(WARRIOR, (Explore(), Search("debris"), Explore())),
            Turn(
                THIEF,
                (
                    Explore(),
                    Search("body", DARTS),
                    Explore(Enemies("2", (RAT, RAT))),
                    Attack(RAT, 8),
                    Attack(RAT, 13),
                ),
                volley=(6,),
            ),
            Turn(PALADIN, (Walk(), Explore(), Search("debris"), Equip("Iron Cap"))),
        ),
        Boards(health=(22, 12, 20), levels=(1, 1, 1), xp=(0, 2, 0), kills=1, threat=15),
    ),
    Round(
        (15, 2, 11),
        (
            Turn(THIEF, (Ability("Low Blow", RAT, 19), Attack(RAT, 3), Attack(RAT, 11))),
            Turn(
                PALADIN,
                (Explore(Enemies("#H", (IMP, RAT, IMP))), Attack(IMP, 5), Attack(IMP, 12), Attack(RAT, 18)),
                volley=(16, 9),
            ),
            Turn(WARRIOR, (Walk(), Explore(), Search("body", SHRINE))),
        ),
        Boards(health=(22, 12, 17), levels=(1, 1, 1), xp=(0, 4, 2), kills=3, threat=19),
    ),
    Round(
        (10, 14, 6),
        (
            Turn(PALADIN, (Attack(RAT, 7), Attack(IMP, 17), Attack(IMP, 2)), volley=(12,)),
            Turn(
                WARRIOR,
                (
                    Explore(Enemies("#H+2", (RAT, HOUND, MOTH, SLINGER, SLINGER))),
                    Ability("Wide Swing", RAT, 10),
                    Attack(HOUND, 20),
                ),
                volley=(4, 14, 19),
            ),
            Turn(THIEF, (Drink("Red Tonic"), Explore(), Search("debris"))),
        ),
        Boards(health=(20, 16, 17), levels=(1, 1, 1), xp=(1, 4, 4), kills=6, threat=23),
    ),
    Round(
        (3, 12, 12, 16, 5),
        (
            Turn(
                WARRIOR,
                (Attack(HOUND, 9), Attack(SLINGER, 16), Attack(SLINGER, 1), Attack(SLINGER, 18)),
                volley=(11,),
            ),
            Turn(PALADIN, (Attack(IMP, 13), Search("body"), Ability("Mend", PALADIN))),
            Turn(
                THIEF,
                (Explore(Enemies("#H", (BRUTE, HOUND, MOTH))), Attack(MOTH, 6), Retreat(8)),
                lord_cards=(NOT_LAID,),
            ),
        ),
        Boards(health=(18, 11, 20), levels=(1, 1, 1), xp=(3, 5, 6), kills=10, threat=None),
    ),
    Round(
        (8, 19, 1),
        (
            Turn(
                PALADIN,
                (Walk(), Walk(pile_dealt=(HOUND, BRUTE)), Attack(HOUND, 14), Attack(HOUND, 15)),
                volley=(17, 3),
                lord_cards=(NOT_LAID, NOT_LAID),
            ),
            Turn(
                WARRIOR,
                (Attack(SLINGER, 12), Search("debris", STONES), Walk(), Walk()),
                lord_cards=(NOT_LAID, NOT_LAID),
            ),
            Turn(THIEF, (Rest(7),)),
        ),
        Boards(health=(15, 16, 16), levels=(1, 1, 1), xp=(4, 5, 7), kills=11, threat=None),
    ),
    Round(
        (5, 18, 13),
        (
            Turn(
                WARRIOR,
                (Walk(to=PALADIN), Attack(BRUTE, 4), Attack(BRUTE, 10), Attack(BRUTE, 17)),
                volley=(9,),
                lord_cards=(NOT_LAID, LordCard(appears=True)),
            ),
            Turn(
                PALADIN,
                (Attack(HOUND, 19), Attack(HOUND, 6), Attack(BRUTE, 11)),
                lord_cards=(LordCard(text="highest", meets=(WARRIOR, PALADIN), face=7),),
            ),
            Turn(THIEF, (Walk(), Walk(to=WARRIOR), Ability("Low Blow", LORD, 9)), volley=(18,)),
        ),
        Boards(health=(6, 16, 16), levels=(1, 1, 1), xp=(6, 6, 9), kills=13, threat=None),
    ),
    Round(
        (11, 7, 20),
        (
            Turn(THIEF, (Ability("Low Blow", LORD, 2), Ability("Low Blow", LORD, 17)), volley=(5,)),
            Turn(
                WARRIOR,
                (Ability("War Cry"), Attack(LORD, 14), Attack(LORD, 16), Attack(LORD, 3)),
                volley=(13,),
            ),
            Turn(PALADIN, (Ability("Mend", THIEF), Attack(LORD, 8), Attack(LORD, 20)), volley=(10,)),
        ),
        Boards(health=(6, 14, 18), levels=(1, 1, 2), xp=(9, 7, 1), kills=13, threat=None),
    ),
    Round(
        (16, 4, 9),
        (
            Turn(THIEF, (Drink("Red Tonic"), Ability("Low Blow", LORD, 12)), volley=(15,)),
            Turn(PALADIN, (Attack(LORD, 18), Attack(LORD, 1), Attack(LORD, 15)), volley=(2,)),
            Turn(WARRIOR, (Attack(LORD, 19), Attack(LORD, 7), Attack(LORD, 11))),
        ),
        Boards(health=(25, 16, 13), levels=(2, 1, 2), xp=(1, 8, 2), kills=14, threat=None),
    ),
)
