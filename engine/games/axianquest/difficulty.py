"""Increased Difficulty. Each effect holds from its average Fame upwards."""

from collections.abc import Sequence

from engine.games.axianquest.state import Quest

MONSTER_BONUSES = {"defend": 2, "attack": 3, "body": 5}
FIERCER_TRAPS = 4
EXTRA_HERO = 6
SECOND_MASTERMIND = 7

_EFFECTS = {
    MONSTER_BONUSES["defend"]: "Monsters +1 DD",
    MONSTER_BONUSES["attack"]: "Monsters +1 AD",
    FIERCER_TRAPS: "Traps +1 AD",
    MONSTER_BONUSES["body"]: "Monsters +1 BP",
    EXTRA_HERO: "Count 1 more hero",
    SECOND_MASTERMIND: "Two Masterminds",
}


def average_fame(fames: Sequence[int]) -> int:
    return -(-sum(fames) // len(fames))


def effects(state: Quest) -> list[str]:
    return [effect for fame, effect in _EFFECTS.items() if state.average_fame >= fame]


def monster_bonus(state: Quest, field: str) -> int:
    return int(field in MONSTER_BONUSES and state.average_fame >= MONSTER_BONUSES[field])


def trap_bonus(state: Quest) -> int:
    return int(state.average_fame >= FIERCER_TRAPS)


def heroes_counted(state: Quest) -> int:
    return len(state.party) + (1 if state.average_fame >= EXTRA_HERO else 0)
