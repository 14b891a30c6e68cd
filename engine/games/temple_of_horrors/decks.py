"""What is printed on the Hero cards, Boss cards, boards and Adventures. Powers and Items are in `cards`."""

from dataclasses import dataclass, replace

from engine.cards import CardField, ChoiceField, Deck, NumberField, TextField, card_number, flag
from engine.games.temple_of_horrors.cards.decks import OWN_DETAILS, OWN_EFFECTS, POWERS
from engine.games.temple_of_horrors.state import PERIODS
from engine.kit.effects import effect_fields
from engine.prompts import CardRef, Text

CLASS_NAMES = ("Barbarian", "Bard", "Cleric", "Mage", "Monk", "Ranger", "Thief")
IMMUNITIES = ("fire", "lightning", "paralysis", "poison", "terror")
MAX_POSTS = 4
BOSS_POWERS = ("", "_2", "_3")
"""What ends the field names of each of a Boss's powers."""
BUILT, ONCE = "built", "once"
BOSS_EFFECTS = {effect: label for effect, label in OWN_EFFECTS.items() if effect != "text"}
VICTIMS = {"victim": "The hero it faces", "room": "Heroes in its room", "party": "Every hero"}
BOSS_AND_PACK = {"self": "The Boss", "pack": "Its room's creatures"}


@dataclass(frozen=True)
class _PowerName(TextField):
    """Buttons alone must give each class a card of its own."""

    def prompt(self, card: CardRef) -> Text:
        offer = {
            "default": f"{card.name} power",
            "suggestions": tuple(POWERS.printed),
            "names_one_of": POWERS.name,
        }
        return super().prompt(card).model_copy(update=offer)


CLASSES = Deck(
    "heroes",
    "Hero",
    (
        NumberField("hp", "Starting HP", 1, 20, 5, (5, 9)),
        NumberField("slots", "Defensive slots", 1, 3, 2),
        ChoiceField("style", "Weapon style", {"melee": "Hand to hand", "ranged": "Ranged", "both": "Both"}),
        NumberField("damage_penalty", "Damage penalty", 0, 5, typical=(0, 0)),
        NumberField("dodge_penalty", "Dodge penalty", 0, 5, typical=(0, 0)),
        _PowerName("power", "Starting Power", help="It has a red star."),
    ),
    printed={
        "Barbarian": {"slots": 3, "damage_penalty": 0, "dodge_penalty": 0},
        "Bard": {"damage_penalty": 2, "dodge_penalty": 1},
        "Cleric": {"hp": 6, "slots": 2, "style": "melee", "damage_penalty": 0, "dodge_penalty": 0},
        "Mage": {"hp": 3, "slots": 1, "style": "melee", "damage_penalty": 2, "dodge_penalty": 2},
        "Monk": {"style": "melee"},
        "Thief": {"style": "both", "dodge_penalty": 1},
    },
    fixed=CLASS_NAMES,
)


def _boss_power(n: int, suffix: str) -> tuple[CardField, ...]:
    moments = {
        "never": "No more powers" if n > 1 else "It has none",
        "start": "Round start: engaged",
        "room": "Round start: room",
        ONCE: "Round start: once",
        "hit": "When it hits",
    }
    effects = {
        "damage": "Damage",
        "paralysis": "Paralysis",
        "fear": "Fear: must flee",
        "curse": "Lost maximum HP",
        "drain": "Lost Action cubes",
        "mana": "Lost Mana cubes",
        "less_to_hit": "Less to hit next roll",
        "less_damage": "Less damage next roll",
        "less_dodge": "Less dodge next roll",
        BUILT: "Other, or several",
        "other": "Show a reminder",
    }
    whom = ChoiceField("on", "On whom", VICTIMS | BOSS_AND_PACK)
    lines = effect_fields(BOSS_EFFECTS, whom, *OWN_DETAILS, prefix=f"power_{n}_")
    return (
        ChoiceField(f"when{suffix}", f"Power {n} acts", moments, {"never": n**2}),
        NumberField(f"dc{suffix}", f"Power {n} save", 0, 12, 4, (0, 4), "Its DC, or 0 for none."),
        ChoiceField(f"effect{suffix}", f"Power {n} causes", effects),
        NumberField(f"amount{suffix}", f"Power {n} amount", 1, 20, 1, (1, 2), "HP, rounds, cubes or points."),
        TextField(f"text{suffix}", f"Power {n} text"),
        *(replace(one, label=f"Power {n} {one.label.lower()}") for one in lines),
    )


BOSSES = Deck(
    "bosses",
    "Boss",
    (
        NumberField("hp", "Base HP", 1, 99, 10, (4, 10)),
        NumberField("hp_per_player", "HP per player", 0, 20, 4, (1, 3)),
        NumberField("damage", "Base damage", 1, 30, 4, (2, 4)),
        NumberField("damage_per_player", "Damage per player", 0, 9, 1, (0, 1)),
        NumberField("perception", "Perception", 1, 12, 6, (4, 9)),
        *(field for n, suffix in enumerate(BOSS_POWERS, 1) for field in _boss_power(n, suffix)),
        *(flag(f"immune_{name}", f"Immune to {name}", likely=0.3) for name in IMMUNITIES),
        flag("ignores_barriers", "Ignores Barriers", likely=0.2),
        NumberField("xp", "XP value", 0, 9, 2, (1, 3)),
        NumberField("treasure", "Treasure checks", 0, 5, 1, (1, 2)),
        ChoiceField("period", "Shield colour", {period: period.capitalize() for period in PERIODS}),
        card_number(28),
    ),
    printed={
        "Shadow": {
            "hp": 10,
            "hp_per_player": 6,
            "damage": 6,
            "damage_per_player": 1,
            "perception": 6,
            "when": "hit",
            "dc": 4,
            "effect": "curse",
            "amount": 1,
            "when_2": "never",
            **{f"immune_{name}": "yes" for name in IMMUNITIES},
            "ignores_barriers": "yes",
            "xp": 2,
            "treasure": 1,
        }
    },
)

ADVENTURES = Deck(
    "adventures",
    "Adventure",
    (
        TextField("objective", "Objective", "See the booklet"),
        NumberField("xp", "Starting XP", 0, 30, typical=(0, 5)),
        flag("clues", "Uses Clue cards"),
    ),
    printed={"Love Letters": {"objective": "Search a Library in a group of players+3 rooms, then leave"}},
)

BOARD = "Boards"
BOARDS = Deck(
    "boards",
    "Board",
    (
        NumberField("orange_from", "First orange Hour", 5, 17, 9, (7, 10)),
        NumberField("red_from", "First red Hour", 6, 18, 14, (12, 16)),
        flag("refresh", "Item-refresh icon", likely=0.25),
        ChoiceField(
            "shield", "A Shield meeple", {"doubles": "Doubles, like a Sword", "other": "Does otherwise"}
        ),
        NumberField("save", "Save difficulty", 1, 12, 4),
    ),
    # The rulebook's example uses 3, so the owner can change it.
    printed={"Lich": {"save": 4}},
    fixed=(BOARD,),
)

TRACK_NAMES = ("HP", "Mana", "Action", "Offence", "Defence", "Movement")
SPACES = 6
TRACKS = Deck(
    "tracks",
    "Track space",
    (
        NumberField("bonus", "Bonus shown", 0, 2, help="0 if blank."),
        flag("extra_move", "Shows +1 Movement"),
        ChoiceField("meeple", "Meeple shown", {"none": "None", "white": "White", "coloured": "Coloured"}),
    ),
    printed={"Action space 2": {"bonus": 1}},
    fixed=tuple(f"{track} space {space}" for track in TRACK_NAMES for space in range(1, SPACES + 1)),
)

# Two rows of the OLED, so that a kill's outcome fits above the question.
_ON_THE_KEY = "See the Hour board's key."
QUESTS = Deck(
    "quests",
    "Side Quest",
    (
        ChoiceField(
            "group",
            "Its Side Quest group on the Hour board",
            {"1": "First group", "3": "Third group", "none": "Not a quest"},
        ),
        NumberField("north", "Length on Hour board", 0, 30, 5, (2, 5), "0 if none."),
        NumberField("wide", "Width on Hour board", 1, 30, 3, (1, 4)),
        NumberField("xp", "XP reward", 0, 9, typical=(0, 2), help=_ON_THE_KEY),
        NumberField("shards", "Shard reward", 0, 4, typical=(0, 1), help=_ON_THE_KEY),
    ),
    printed={
        "Dangerous Room": {"group": "1"},
        "Clue Room": {"group": "1"},
        "Group 1, quest 2": {"xp": 1},
        "Group 4, quest 1": {"xp": 0},
    },
)


def _position(name: str, label: str) -> tuple[NumberField, NumberField]:
    return (
        NumberField(f"{name}_north", f"{label}: north", 0, 20, 3, (2, 5), "From the Start."),
        NumberField(f"{name}_east", f"{label}: east", -20, 20, 0, (-3, 3), "West is negative."),
    )


MAP_CARDS = Deck(
    "maps",
    "Map",
    (
        NumberField("posts", "Guard Posts", 0, MAX_POSTS, 2, (1, 3)),
        *(field for n in range(1, MAX_POSTS + 1) for field in _position(f"post{n}", f"Post {n}")),
        *_position("treasure", "Treasure"),
    ),
)
