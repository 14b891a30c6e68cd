"""House rules and optional parts."""

from engine.game import MAP_SWITCH, Switch

INVENTORY = "inventory"
ABILITY_DROPS_GUARD = "ability-drops-guard"
WEAKENED_BEFORE_BONUSES = "weakened-before-bonuses"
XP_ON_USE = "xp-on-use"
ENCUMBRANCE_LOWERS_MAX = "encumbrance-lowers-max"
REWARD_BY_ORIGIN = "reward-by-origin"
NATURAL_ROLLS = "natural-rolls"
WARPER_DEFENSE_TWICE = "warper-defense-twice"
RAMPAGE_ALL_SILENT = "rampage-all-silent"

SWITCHES = (
    Switch(MAP_SWITCH, "Map", "Enter tiles as you lay them, and the device moves the Dungeon Lord."),
    Switch(INVENTORY, "Inventory", "The device keeps each hero's Items and Coins, and the Carry Limit."),
    Switch(
        ABILITY_DROPS_GUARD,
        "Cards drop guard",
        "After using an Ability or Item, a hero does not subtract max AP from enemy Hit Chance that turn.",
    ),
    Switch(
        WEAKENED_BEFORE_BONUSES,
        "Halve before bonus",
        "Weakened halves a hero's meters first, and temporary bonuses are added in full.",
    ),
    Switch(XP_ON_USE, "XP on a miss", "An attacking Ability gives its Experience even when it misses."),
    Switch(
        ENCUMBRANCE_LOWERS_MAX,
        "Load lowers max AP",
        "Items over the Carry Limit lower max AP too, so enemies hit more often.",
    ),
    Switch(
        REWARD_BY_ORIGIN,
        "Reward by origin",
        "A row's Reward shows when the enemies dealt into that row are dead, wherever they moved.",
    ),
    Switch(NATURAL_ROLLS, "Natural 1 and 20", "An attack roll of 1 always hits, and 20 always misses."),
    Switch(
        WARPER_DEFENSE_TWICE,
        "Warper: Def twice",
        "A target's Defense lowers the Wave Warper's Damage as well as her Hit Chance.",
    ),
    Switch(
        RAMPAGE_ALL_SILENT,
        "Rampage: all quiet",
        "Silence causes a Rampage only when the drawing hero is silent too.",
    ),
)
