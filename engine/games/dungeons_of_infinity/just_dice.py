"""Rolls that are judged with no game set up, by the same sums as in one."""

from collections.abc import Mapping

from engine.asking import Check, Rule, roll_under
from engine.cards import NumberField
from engine.game import LooseRoll
from engine.games.dungeons_of_infinity.abilities.bombs import BULLSEYE, VERDICTS, drift
from engine.games.dungeons_of_infinity.actions.in_place import REST_HEALS, rest_target
from engine.games.dungeons_of_infinity.hero.rolls import attack_target, past_defense
from engine.state import GameState
from engine.working import Sum

Numbers = Mapping[str, int]


def _tell_blow(state: GameState, check: Check, damage: Sum) -> None:
    working = [f"Hit {check.target}"]
    if check.passed:
        state.tell(
            f"{damage.value} Damage", verdict="HIT", roll=[check.rolled], working=[*working, f"Dmg {damage}"]
        )
    else:
        state.tell("No Damage", verdict="MISS", roll=[check.rolled], working=working)


def _hero_attacks(state: GameState, numbers: Numbers) -> Rule[None]:
    needed = attack_target(state, Sum.of(numbers["hit"], "Hit"))
    check = yield from roll_under("attack", "Hero attacks", lambda: needed)
    _tell_blow(state, check, past_defense(Sum.of(numbers["power"]), numbers["defense"]))


def _enemy_attacks(state: GameState, numbers: Numbers) -> Rule[None]:
    needed = attack_target(state, Sum.of(numbers["hit"], "Hit").minus(numbers["ap"], "AP"))
    check = yield from roll_under("volley", "Enemy attacks", lambda: needed)
    _tell_blow(state, check, Sum.of(numbers["damage"]))


def _rest(state: GameState, numbers: Numbers) -> Rule[None]:
    health = numbers["health"]
    check = yield from roll_under("rest", "Rest", lambda: rest_target(health))
    healed = max(health, min(health + REST_HEALS, numbers["most"]))
    text, verdict = (f"Health {health} -> {healed}", "RESTED") if check.passed else ("Noise 0", "NO HEALING")
    state.tell(text, verdict=verdict, roll=[check.rolled], working=[check])


def _test(state: GameState, numbers: Numbers) -> Rule[None]:
    needed = Sum.of(numbers["needs"]).plus(numbers["bonus"], "card")
    check = yield from roll_under("test", "Evade or Escape", lambda: needed)
    state.tell(str(check), verdict="SUCCESS" if check.passed else "FAILED", roll=[check.rolled])


def _bomb(state: GameState, numbers: Numbers) -> Rule[None]:
    needed = Sum.of(BULLSEYE, "Throw").plus(numbers["bonus"], "card")
    check = yield from roll_under("throw", "Throw a Bomb", lambda: needed)
    rows_off = drift(check.rolled, needed.value)
    text = {-1: "One row nearer", 0: "On the target", 1: "One row further"}[rows_off]
    state.tell(text, verdict=VERDICTS[rows_off], roll=[check.rolled], working=[check])


_HIT = NumberField("hit", "Hit Chance", 0, 30, 15)
_BONUS = NumberField("bonus", "Modifier", -10, 10, 0)
JUST_DICE = (
    LooseRoll(
        "attack",
        "Hero attacks",
        (_HIT, NumberField("power", "Power", 0, 30, 4), NumberField("defense", "Defense", 0, 30, 2)),
        _hero_attacks,
    ),
    LooseRoll(
        "volley",
        "Enemy attacks",
        (
            _HIT,
            NumberField("ap", "Max AP", 0, 12, 4, help="The hero's. 0 in a Retreat."),
            NumberField("damage", "Damage", 0, 30, 2, help="Its Power less the hero's Defense."),
        ),
        _enemy_attacks,
    ),
    LooseRoll(
        "rest",
        "Rest",
        (NumberField("health", "Health", 1, 40, 10), NumberField("most", "Max", 1, 99, 20)),
        _rest,
    ),
    LooseRoll(
        "test",
        "Evade or Escape",
        (NumberField("needs", "Needs", 0, 20, 8, help="Escape needs 8."), _BONUS),
        _test,
    ),
    LooseRoll("throw", "Throw a Bomb", (_BONUS,), _bomb),
)
