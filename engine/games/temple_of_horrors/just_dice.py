"""Rolls judged with no game set up, by the same scoring as in play."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from engine.asking import Rule, cubes, roll
from engine.cards import NumberField
from engine.dice import D12
from engine.game import LooseRoll
from engine.games.temple_of_horrors.rolling.attempt import describe, running_score, target_of
from engine.games.temple_of_horrors.rolling.dice_variant import as_cubes, odds
from engine.games.temple_of_horrors.rolling.scoring import UNLIMITED, ZONES, Aim, Terms, Throw, choices, sums
from engine.games.temple_of_horrors.switches import DICE_RED_RULE
from engine.prompts import Cubes, Roll
from engine.state import GameState

Numbers = Mapping[str, int]
MOST_MANA = 20

TO_HIT = NumberField("to_hit", "To hit", -5, 5, typical=(-1, 2))
DAMAGE = NumberField("damage", "Damage bonus", -9, 20, typical=(-2, 2), help="With the class penalty.")
DODGE = NumberField("dodge", "Dodge bonus", -9, 20, typical=(-2, 2), help="With the class penalty.")
HP = NumberField("hp", "Target HP", 1, 99, 5, (5, 12))
DC = NumberField("dc", "Difficulty", 1, 12, 3, (2, 5))
DICE = NumberField("dice", "d12s", 1, 20, 4, (3, 7))


@dataclass(frozen=True)
class _Kind:
    id: str
    label: str
    numbers: tuple[NumberField, ...]
    aim: Callable[[Numbers], Aim]

    def _throw(self, state: GameState, numbers: Numbers, terms: Terms) -> Rule[Throw]:
        key, aim = f"loose/{self.id}", self.aim(numbers)
        if count := numbers.get("dice"):
            chance = odds(count, terms, aim) if target_of(aim) else None
            faces = yield from roll(
                Roll(key=key, title=self.label, die=D12, count=count, target=target_of(aim), odds=chance)
            )
            return Throw.of(as_cubes(list(map(int, faces))), red_rule=state.switched_on(DICE_RED_RULE))
        prompt = Cubes(key=key, title=self.label, text=target_of(aim), zones=ZONES, most=MOST_MANA)
        return Throw.of((yield from cubes(prompt, lambda seen: running_score(Throw.of(seen), terms, aim))))

    def play(self, state: GameState, numbers: Numbers) -> Rule[None]:
        damage, dodge = (((numbers.get(name, 0), "bonus"),) for name in ("damage", "dodge"))
        terms, aim = (
            Terms(numbers.get("to_hit", 0), damage, dodge, house_rules=tuple(state.switches)),
            self.aim(numbers),
        )
        throw = yield from self._throw(state, numbers, terms)
        best, *others = choices(throw, terms, aim)
        verdict = f"{best.damage} / {best.dodge}"
        if aim.dc is not None:
            verdict = "SAVED" if aim.is_met(best) else "FAILED"
        elif aim.damage < UNLIMITED:
            verdict = "KILL" if aim.is_met(best) else f"{best.damage} DAMAGE"
        lines = [", or ".join(describe(score, aim) for score in (best, *others[:2]))]
        if lost := throw.reds_lost + throw.strays:
            lines.append(f"{lost} Mana to reserve")
        damage_sum, dodge_sum = sums(best, terms)
        working = [best.layout or "No score", f"Damage {damage_sum}", f"Dodge {dodge_sum}"]
        state.tell(
            ". ".join(lines), verdict=verdict, working=working, tone="good" if aim.is_met(best) else "plain"
        )


JUST_DICE = tuple(
    LooseRoll(kind.id, kind.label, kind.numbers, kind.play)
    for kind in (
        _Kind("melee", "Hand to hand", (TO_HIT, DAMAGE, DODGE), lambda numbers: Aim(UNLIMITED, UNLIMITED)),
        _Kind("ranged", "Ranged attack", (HP, TO_HIT, DAMAGE), lambda numbers: Aim(damage=numbers["hp"])),
        _Kind("save", "Saving throw", (DC, DAMAGE, DODGE), lambda numbers: Aim(dc=numbers["dc"])),
        _Kind("d12", "d12 attack", (DICE, DAMAGE, DODGE), lambda numbers: Aim(UNLIMITED, UNLIMITED)),
        _Kind(
            "d12-save", "d12 saving throw", (DICE, DC, DAMAGE, DODGE), lambda numbers: Aim(dc=numbers["dc"])
        ),
    )
)
