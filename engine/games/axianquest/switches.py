"""House rules and optional parts."""

from engine.game import MAP_SWITCH, Switch

TRACKING = Switch(
    "tracking", "Track every turn", "Run the turns, the monsters and all combat, and count BP and MP."
)
MAP = Switch(MAP_SWITCH, "Map", "Keep the board and move the monsters on it. This tracks every turn too.")
SHUFFLE_DISCARDS = Switch(
    "shuffle-discards",
    "Shuffle discards",
    "Shuffle the discard pile for a wandering monster, instead of drawing from its top.",
)
ALWAYS_ROLL_MOVES = Switch(
    "always-roll-moves", "Always roll moves", "Roll for movement even when no monster is on the board."
)
SET_POOLS = Switch(
    "set-pools", "Set dice pools", "Untracked, ask how many dice fight, instead of counting those thrown."
)

SWITCHES = (TRACKING, MAP, SET_POOLS, SHUFFLE_DISCARDS, ALWAYS_ROLL_MOVES)
