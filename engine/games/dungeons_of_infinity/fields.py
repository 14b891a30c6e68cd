"""The fields and vocabulary that several decks share."""

from collections.abc import Mapping

from engine.cards import CardField, ChoiceField, NumberField

LEVELS = range(1, 6)
TILE_NUMBERS = range(1, 32)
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


WEAKNESS = ChoiceField("weakness", "Weak to", combinations(ELEMENTS, "Nothing"))
ELEMENT = ChoiceField("element", "Elemental Damage", {"none": "None", **ELEMENTS}, {"none": 4})
ELEMENT_DAMAGE = NumberField("element_damage", "Extra Damage of the element", 0, 20, 2, (1, 3))
RANGE = NumberField("range", "Formation Range", 1, 3, 1)
TURNS = NumberField("turns", "Hourglasses", 0, 20, 0, (0, 3), "0 lasts this turn.")
