"""The fields and vocabulary that several decks share."""

from collections.abc import Mapping

from engine.cards import CardField, ChoiceField, NumberField
from engine.kit.effects import effect_fields
from engine.kit.wording import counted

LEVELS = range(1, 6)
TILE_NUMBERS = range(1, 32)
SPECIAL_TILES = {
    "Armory": "armory",
    "Training": "training",
    "Medical": "medical",
    "Teleporter 1": "teleporter",
    "Teleporter 2": "teleporter",
}
TRAIT_SLOTS = range(1, 4)

ELEMENTS = {"fire": "Fire", "ice": "Ice", "poison": "Poison"}
STATUSES = {"stunned": "Stunned", "confused": "Confused"}
TRAITS = {
    "none": "Nothing more",
    "power": "Power",
    "defense": "Defense",
    "hit": "Hit Chance",
    "ap": "Action Points",
    "noise": "Noise becomes",
    "range": "Range becomes",
    "carry": "Carry Limit",
    "rerolls": "Rerolls a turn",
    **{element: f"{label} Damage" for element, label in ELEMENTS.items()},
    "stunned": "Stuns",
    "confused": "Confuses",
    **{f"ward-{element}": f"{label} Defense" for element, label in ELEMENTS.items()},
    "invisible": "Unseen by the Lord",
}
TRAITS_WITHOUT_AMOUNT = {"none", "invisible", *STATUSES, *(f"ward-{element}" for element in ELEMENTS)}
WEAPONS = {kind: kind.title() for kind in ("sword", "knife", "axe", "bow", "staff", "hammer", "spear")} | {
    "weapon": "Other weapon"
}


def combinations(parts: Mapping[str, str], nothing: str) -> dict[str, str]:
    """Every subset of three things, as "fire+ice"."""
    a, b, c = parts
    subsets = [(a,), (b,), (c,), (a, b), (a, c), (b, c), (a, b, c)]
    return {"none": nothing} | {"+".join(ids): "+".join(parts[one] for one in ids) for ids in subsets}


def by_level(name: str, label: str, low: int, typical: tuple[int, int], start: int = 0) -> list[CardField]:
    return [
        NumberField(f"{name}_{level}", f"{label} at level {level}", low, 99, start, typical)
        for level in LEVELS
    ]


def trait_field(slot: int) -> ChoiceField:
    label = "What it changes" if slot == 1 else "What else it changes"
    weights = {"none": 1 if slot == 1 else 40, "power": 8, "defense": 5, "hit": 3}
    return ChoiceField(f"trait_{slot}", label + (" (third)" if slot == 3 else ""), TRAITS, weights)


TOKENS = {
    "health": "-3 Health",
    "power": "-2 Power",
    "defense": "-2 Defense",
    "ap": "-2 AP",
    "lord": "Lord Event",
}
HAZARDS = {"chasm": "Chasm", "flood": "Flood", "lava": "Lava"}
RISK_TYPES = {
    "enemies": "Enemies",
    "item": "Item",
    "event": "Event",
    "option": "Option card",
    "surprise": "Surprise Attack",
    "ambush": "Ambush",
    "quest": "Quest",
    "ally": "Ally",
    "attach": "Attach to the hero",
    "catastrophe": "Catastrophic Event",
}
NOTATIONS = {
    "#H": (1, 0),
    "#H+1": (1, 1),
    "#H+2": (1, 2),
    "#H+3": (1, 3),
    "2(#H)": (2, 0),
    "2(#H)-1": (2, -1),
}
"""How many enemies are drawn: times the heroes, and plus."""
FEW = ("1", "2")
MOST_DRAWN = 15

EFFECTS = {
    "health": "Health",
    "lasting": "Change a number",
    "threat": "Assess Threat",
    "token": "Status Token",
    "noise": "Noise",
    "enemies": "Enemies",
    "status": "Stun or confuse hero",
    "enemy": "Affect enemies",
    "hazard": "Hazard",
    "cave-in": "Cave-In",
    "place": "Place heroes",
    "xp": "Experience",
    "item": "An Item",
    "coins": "Coins",
    "order": "Turn order",
    "ambush": "Ambush",
    "lord": "Bring in a Lord",
}
CHANGES = {trait: label for trait, label in TRAITS.items() if trait != "none"}
LASTS = {
    "attached": "While attached",
    "0": "This turn",
    **{str(turns): counted(turns, "turn") for turns in range(1, 10)},
    "always": "For good",
}
WHOM = {"self": "The hero", "tile": "All in the tile", "all": "Every hero", "chosen": "Those we choose"}
FOES = {"chosen": "One enemy", "row": "A whole row", "tile": "All in its tile"}
FOE_NUMBERS = {"foe-hit": "Its Hit Chance", "foe-power": "Its Power", "foe-defense": "Its Defense"}
FATES = {"damage": "Damage", **STATUSES, "flee": "Flees", "clear": "Recovers", **FOE_NUMBERS}
NOISES = {"tile": "The tile's", "self": "The hero's"}
EFFECT_FIELDS = effect_fields(
    EFFECTS,
    NumberField("by", "Effect's amount", -99, 99, 1),
    ChoiceField("changes", "Effect changes", CHANGES),
    ChoiceField("gives", "Effect gives", {**TOKENS, **HAZARDS, **FATES}),
    ChoiceField("on", "Effect is on", {**WHOM, "row": FOES["row"]}),
    ChoiceField("lasts", "Effect lasts", LASTS),
)

WEAKNESS = ChoiceField("weakness", "Weak to", combinations(ELEMENTS, "Nothing"))
ELEMENT = ChoiceField("element", "Elemental Damage", {"none": "None", **ELEMENTS}, {"none": 4})
ELEMENT_DAMAGE = NumberField("element_damage", "Extra Damage of the element", 0, 20, 2, (1, 3))
RANGE = NumberField("range", "Formation Range", 1, 3, 1)
TURNS = NumberField("turns", "Hourglasses", 0, 20, 0, (0, 3), "0 lasts this turn.")
