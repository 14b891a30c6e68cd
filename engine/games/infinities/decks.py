"""What the rulebook leaves to the components. The owner gives each value once."""

from dataclasses import replace

from engine.cards import CardField, ChoiceField, Deck, NumberField, TextField, flag
from engine.dice import Die
from engine.games.infinities.state import ATTRIBUTES, ICONS, NO_TYPE, RIFT, Tile
from engine.kit.effects import effect_fields

MAX_BOXES = 12
MAX_OBJECTIVES = 8
HIGHEST_FACE = 20

ICON_LABELS = {icon: icon.title() for icon in ICONS}
ATTRIBUTE_LABELS = {icon: icon.title() for icon in ATTRIBUTES}
TYPE_LABELS = {**ICON_LABELS, NO_TYPE: "No type"}

# Each layout stands for its turns and mirror images; an id lists the walled sides.
WALL_LAYOUTS = {
    "none": "No walls",
    "0": "1 wall",
    "01": "2 side by side",
    "02": "2 with 1 gap between",
    "03": "2 opposite",
    "012": "3 in a row",
    "013": "3: a pair and one",
    "024": "3, none touching",
    "0123": "4 in a row",
    "0124": "4: three and one",
    "0134": "4: two pairs",
    "01234": "5 walls",
    "012345": "6 walls",
}

_ON_THE_FACE = "On this face of the action die."
FACES = Deck(
    "action-die",
    "Face",
    (
        ChoiceField("icon", "Icon", ICON_LABELS, help=_ON_THE_FACE),
        NumberField("number", "Number", high=HIGHEST_FACE, default=1, typical=(1, 5), help=_ON_THE_FACE),
    ),
    fixed=("A", "B", "C", "D", "E", "F"),
)
ACTION_DIE = Die(kind="action", faces=FACES.fixed, deck=FACES.name)

GENERAL = "General"
BASICS = Deck(
    "basics",
    "Rule",
    (
        NumberField("opening_hand", "Opening hand", low=1, high=9, default=4),
        NumberField("opening_prepared", "Prepared at set-up", high=3, default=1),
        NumberField("basic_reaction", "Basic reaction check", low=1, high=40, default=5),
        NumberField("unique_reaction", "Unique reaction check", low=1, high=40, default=10),
    ),
    printed={GENERAL: {"basic_reaction": 5, "unique_reaction": 10}},
    assumed={GENERAL: {"opening_hand": 4, "opening_prepared": 1}},
)

EFFECTS = {
    "damage": "Deal damage",
    "heal": "Heal",
    "attack": "Attack",
    "check": "Roll a check",
    "bonus": "Change a number",
    "move": "Move a standee",
    "warp": "Warp a standee",
    "control": "Control a tile",
    "destroy-token": "Destroy a token",
    "destroy-card": "Destroy a card",
    "remove-card": "Take a card back",
    "play": "Play a card",
    "prepare": "Prepare a card",
    "convert": "Convert a die",
    "triggers": "Change Triggers",
    "flip": "Flip a tile",
    "place-tile": "Place a tile",
    "warp-tile": "Warp a tile",
    "destroy-tile": "Destroy a tile",
}
SPREADS = {"one": "One unit", "group": "Divided in a group", "all": "All units in a group"}
BONUSES = {
    **{
        f"{icon}/{part}": f"{label} check {part}"
        for icon, label in ATTRIBUTE_LABELS.items()
        for part in ("sum", "dice")
    },
    "reach": "Reach",
}
NUMBERS = {**BONUSES, "defense": "A unit's DEF"}
LENGTHS = {"check": "For the next check", "round": "For this round", "always": "For good"}
WHOM = {"self": "Whoever plays it", "chosen": "A chosen player"}
EMPOWERED = "empowered_"


def _effects(prefix: str = "", heading: str = "") -> tuple[CardField, ...]:
    """The fields for one of the things that a card or board can do."""
    fields = effect_fields(
        EFFECTS,
        ChoiceField("kind", "Kind", {**SPREADS, **ATTRIBUTE_LABELS, **NUMBERS}),
        NumberField("amount", "Amount", low=-20, high=40, default=1),
        ChoiceField("whom", "For", WHOM),
        ChoiceField("length", "Lasts", LENGTHS),
        prefix=prefix,
    )
    return tuple(replace(field, label=f"{heading} {field.label}".strip()) for field in fields)


LEADERS = Deck(
    "leaders",
    "Leader",
    (
        ChoiceField("one_die", "1-die action's die", ATTRIBUTE_LABELS),
        ChoiceField("two_dice", "2-die action's die", ATTRIBUTE_LABELS, help="Besides Will."),
        *_effects("one_die_", "1 die:"),
        *_effects("two_dice_", "2 dice:"),
        *_effects("reaction_", "Reaction:"),
        *_effects(f"reaction_{EMPOWERED}", "Empowered reaction:"),
    ),
)

_PLAYED = (
    NumberField("empower", "Energy check", high=40, typical=(0, 7), help="0 if it has none."),
    ChoiceField("prepared", "Prepared, it changes", {"none": "None of these", **BONUSES}, {"none": 20}),
    NumberField("prepared_by", "Prepared, by how much", low=-9, high=9, default=1, typical=(1, 2)),
    *_effects(),
    *_effects(EMPOWERED, "Empowered:"),
)
UNITS = Deck(
    "units",
    "Unit",
    (
        NumberField("defense", "DEF", high=40, default=5, typical=(2, 7)),
        NumberField("hp", "HP", low=1, high=6, default=2, typical=(1, 3)),
        ChoiceField("die", "Action's die", ICON_LABELS),
        ChoiceField("second_die", "Second die", {NO_TYPE: "None", **ICON_LABELS}, {NO_TYPE: 10}),
        *_PLAYED,
    ),
)
ACTIONS = Deck("actions", "Action", _PLAYED)
CARD_DECKS = {"unit": UNITS, "action": ACTIONS}

TILES = Deck(
    "tiles",
    "Tile",
    (
        ChoiceField("top_type", "Top side's type", TYPE_LABELS, {NO_TYPE: 0.05}),
        NumberField("top_influence", "Top side's Influence", high=5, default=3, typical=(1, 5)),
        ChoiceField("bottom_type", "Bottom side's type", TYPE_LABELS, {NO_TYPE: 0.05}),
        NumberField("bottom_influence", "Bottom's Influence", high=5, default=3, typical=(1, 5)),
        ChoiceField("walls", "Walls", WALL_LAYOUTS, {"none": 6, "0": 6, "01": 3, "02": 3, "03": 3}),
    ),
)
# A deck of its own keeps the Rift out of the list of tiles that can be drawn.
RIFT_TILE = Deck(
    "rift",
    "Rift",
    (
        ChoiceField("top_type", "Type", {NO_TYPE: "No type", **ICON_LABELS}, {NO_TYPE: 5}),
        NumberField("top_influence", "Influence", high=5, default=3, help="0 if it has none."),
        TILES.field_named("walls"),
    ),
    fixed=(RIFT,),
)

SKIRMISH_CARDS = Deck(
    "skirmish",
    "Skirmish",
    (
        NumberField("boxes", "Boxes in all", low=1, high=MAX_BOXES, default=4, typical=(1, 3)),
        *(
            NumberField(f"box_{box}", f"Points in box {box}", high=20, default=1, typical=(1, 3))
            for box in range(1, MAX_BOXES + 1)
        ),
    ),
)

CHAPTERS = Deck(
    "chapters",
    "Chapter",
    (
        NumberField("objectives", "Objectives", low=1, high=MAX_OBJECTIVES, default=2, typical=(2, 4)),
        ChoiceField("rift", "Rift on the map", {"yes": "Yes", "no": "No"}, {"yes": 4}),
    ),
)
QUESTS = Deck("quests", "Quest", CHAPTERS.fields)

ENDINGS = Deck(
    "endings",
    "Ending",
    (
        TextField("objective", "Objective", "See the Story Guide"),
        ChoiceField("ends", "Ends the game", {"yes": "Yes", "no": "No, by special rule"}, {"yes": 9}),
        TextField("thread", "Story Thread", "See the Story Guide"),
        flag("lasting", "Outlasts the campaign", likely=0.15),
        flag("concludes", "Last of the campaign", likely=0.3),
    ),
)

DECKS = (FACES, BASICS, LEADERS, UNITS, ACTIONS, TILES, RIFT_TILE, SKIRMISH_CARDS, CHAPTERS, QUESTS, ENDINGS)


def deck_of(tile: Tile) -> Deck:
    return TILES if tile.world else RIFT_TILE
