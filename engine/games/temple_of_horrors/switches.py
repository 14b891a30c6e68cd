"""House rules and optional tracking."""

from engine.game import MAP_SWITCH, Switch

COUNT_CUBES = "count-cubes"
COUNT_MANA = "count-mana"
INVENTORY = "inventory"
YELLOW_DAMAGES = "yellow-damages"
PENALTY_REMOVES = "penalty-removes"
WOUND_PER_FUMBLE = "wound-per-fumble"
SAVES_IGNORE_PENALTIES = "saves-ignore-penalties"
ONE_ACTION_PER_ROUND = "one-action-per-round"
FLEE_HIGHEST_BAND = "flee-highest-band"
ELITE_INHERITS = "elite-inherits"
DICE_RED_RULE = "dice-red-rule"

SWITCHES = (
    Switch(COUNT_CUBES, "Count cubes", "Enter every turn, and the device keeps each stock and reserve."),
    Switch(COUNT_MANA, "Count Mana", "The device keeps each hero's Mana alone, with no need to enter turns."),
    Switch(INVENTORY, "Coins and items", "The device keeps each hero's coins, shards and Item cards."),
    Switch(MAP_SWITCH, "Map", "Enter rooms as you lay them, and the device moves the packs. Counts cubes."),
    Switch(YELLOW_DAMAGES, "Yellow damages", "A yellow cube gives 1 damage as well as 1 dodge."),
    Switch(
        PENALTY_REMOVES, "Penalty removes", "Each -1 to hit removes the best cube instead of lowering it."
    ),
    Switch(WOUND_PER_FUMBLE, "Wound per fumble", "Every fumble that leaves a total below 0 costs 1 HP."),
    Switch(SAVES_IGNORE_PENALTIES, "Saves: no penalty", "Class penalties do not apply to saving throws."),
    Switch(
        ONE_ACTION_PER_ROUND, "One action a round", "A hero takes one main action a round, in melee or out."
    ),
    Switch(
        FLEE_HIGHEST_BAND, "Flee: top cube", "Fleeing removes the highest cube instead of the best dodge."
    ),
    Switch(ELITE_INHERITS, "Elites inherit", "Elite Skeletons get +1 HP, and Elite Spiders +1 damage."),
    Switch(DICE_RED_RULE, "d12 red rule", "With d12s too, two or more results on red are all lost."),
)
