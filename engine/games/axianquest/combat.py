"""The base game's combat, which is assumed: damage is the skulls less the defender's shields."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Literal

from engine.asking import Rule, roll_pool
from engine.dice import Face
from engine.games.axianquest.decks import DICE, DICE_CARD, MOST_DICE, SPELLS, TRAPS
from engine.games.axianquest.dice import (
    COMBAT_DIE,
    HERO_SHIELD,
    MONSTER_SHIELD,
    SKULL,
    chance_of_at_least,
    chance_to_wound,
)
from engine.games.axianquest.difficulty import trap_bonus
from engine.games.axianquest.figures import body_points, learn, numbers, stat
from engine.games.axianquest.state import Hero, Monster, Quest
from engine.games.axianquest.steps import step
from engine.games.axianquest.watching import watching
from engine.kit.figures import versus
from engine.kit.wording import counted
from engine.prompts import Roll
from engine.state import CardValue, GameState
from engine.tally import Tally
from engine.working import Sum

Throws = Literal["by colour", "apart", "counted"]
"""Two colours may share one throw, or the sides always throw apart. Counted throws are apart, and say how
many dice each side has."""


@dataclass(frozen=True)
class Blow:
    skulls: int
    shields: int
    dice: str
    defended: bool
    """Whether it came to a defence roll, even one of no dice."""
    attack_dice: int
    defence_dice: int

    def credit_attacker(self, tally: Tally) -> None:
        tally.damage += self.damage
        if self.attack_dice:
            tally.rolled(self.skulls)
            tally.tried(self.skulls, self.attack_dice * chance_of_at_least(1, SKULL, 1))

    def credit_defender(self, tally: Tally) -> None:
        tally.tried(self.shields, self.defence_dice * chance_of_at_least(1, HERO_SHIELD, 1))

    @property
    def damage(self) -> int:
        return max(0, self.skulls - self.shields)

    @property
    def verdict(self) -> str:
        return f"{self.damage} BP" if self.damage else "BLOCKED" if self.skulls else "MISS"

    def __str__(self) -> str:
        skulls, shields = counted(self.skulls, "skull"), counted(self.shields, "shield")
        return f"{skulls} - {shields}" if self.skulls else "No skulls"


def _made_of(dice: Sum) -> str:
    return "" if dice.explained == str(dice.value) else f"\n{dice.explained}"


def dice_colours(state: GameState) -> Rule[tuple[str, str]]:
    attacking = yield from DICE.word(state, DICE_CARD, "attack")
    return attacking, (yield from DICE.word(state, DICE_CARD, "defend"))


@dataclass(frozen=True)
class Clash:
    key: str
    attacker: str
    defender: str
    attack: Callable[[], Sum]
    defence: Callable[[], Sum]
    shield: Face
    throws: Throws = "by colour"

    def fight(self, state: GameState) -> Rule[Blow]:
        if self.throws == "by colour" and self.attack().value and self.defence().value:
            attacking, defending = yield from dice_colours(state)
            if attacking != defending:
                return (yield from self._one_throw(attacking, defending))
        return (yield from self._two_throws())

    def _one_throw(self, attacking: str, defending: str) -> Rule[Blow]:
        def prompt(count: int) -> Roll:
            attack = max(1, self.attack().value)
            defence = count - attack
            return Roll(
                key=f"{self.key}/both",
                title=versus(self.attacker, self.defender),
                text=f"{attack} {attacking} v {self.defender}'s {defence} {defending}",
                die=COMBAT_DIE,
                count=count,
                target=f"{attack} v {defence}",
                odds=chance_to_wound(attack, defence, self.shield),
                owners=(self.attacker,) * attack + (self.defender,) * defence,
                colours=(attacking,) * attack + (defending,) * defence,
            )

        faces = yield from roll_pool(
            lambda: self.attack().value and self.attack().value + self.defence().value, prompt
        )
        split = self.attack().value
        return self._blow(faces[:split], faces[split:])

    def _two_throws(self) -> Rule[Blow]:
        def attacking(count: int) -> Roll:
            odds = chance_to_wound(count, self.defence().value, self.shield)
            title = versus(self.attacker, self.defender)
            return self._pool("attack", title, f"Skulls hit {self.defender}", self.attack(), odds)

        def defending(count: int) -> Roll:
            odds = chance_of_at_least(skulls, self.shield, count)
            title = f"{self.defender} defends"
            return self._pool("defend", title, f"{counted(skulls, 'skull')} to block", self.defence(), odds)

        attack = yield from roll_pool(lambda: self.attack().value, attacking)
        skulls = attack.count(SKULL)
        defence = yield from roll_pool(lambda: skulls and self.defence().value, defending)
        return self._blow(attack, defence)

    def _pool(self, side: str, title: str, text: str, dice: Sum, odds: Fraction) -> Roll:
        count, unit = max(1, dice.value), "AD" if side == "attack" else "DD"
        roll = partial(Roll, key=f"{self.key}/{side}", title=title, die=COMBAT_DIE, count=count)
        if self.throws == "counted":
            return roll(text=text, target=f"{unit} +1 Fame" if _made_of(dice) else unit, up_to=MOST_DICE)
        return roll(text=text + _made_of(dice), target=f"{count} {unit}", odds=odds)

    def _blow(self, attack: list[Face], defence: list[Face]) -> Blow:
        dice = f"AD {self.attack().explained}; DD {self.defence().explained}"
        if self.throws == "counted":
            dice = f"{attack.count(SKULL)}/{len(attack)} skulls"
            dice += f", {defence.count(self.shield)}/{len(defence)} shields" if defence else ""
        skulls, shields = attack.count(SKULL), defence.count(self.shield)
        return Blow(skulls, shields, dice, bool(defence or skulls), len(attack), len(defence))


def loose_attack(
    state: GameState,
    key: str,
    side: str,
    attack: Callable[[], Sum],
    defence: Callable[[], Sum],
    throws: Throws,
) -> Rule[None]:
    """By a "hero", "monster" or "trap", for players who keep the BP themselves."""
    defender, shield = ("Monster", MONSTER_SHIELD) if side == "hero" else ("Hero", HERO_SHIELD)
    blow = yield from Clash(key, side.capitalize(), defender, attack, defence, shield, throws).fight(state)
    (blow.credit_attacker if side == "hero" else blow.credit_defender)(state.tally("Heroes"))
    if throws == "counted":
        # A die that missed the tray was not counted, so the count is shown.
        who = f"off {defender}" if blow.damage else f"by {defender if blow.skulls else side.capitalize()}"
        state.tell(f"{who}. {blow.dice}", verdict=blow.verdict)
    else:
        outcome = f"loses {blow.damage} BP" if blow.damage else "is unhurt"
        state.tell(f"{defender} {outcome}", verdict=blow.verdict, working=[blow, blow.dice])


def _strike(
    state: Quest,
    source: str | None,
    name: str,
    dice: Callable[[], Sum],
    target: Hero | Monster,
    defended: Callable[[], bool] = lambda: True,
) -> Rule[None]:
    if defended():
        yield from learn(state, target, "defend")
    is_hero = isinstance(target, Hero)
    blow = yield from Clash(
        f"attack/{source or name}/{target.id}",
        name,
        target.name,
        dice,
        lambda: stat(state, target, "defend") if defended() else Sum.of(0),
        HERO_SHIELD if is_hero else MONSTER_SHIELD,
    ).fight(state)
    if is_hero:
        blow.credit_defender(state.tally(target.name))
    elif isinstance(attacker := state.figure(source or ""), Hero):
        blow.credit_attacker(state.tally(attacker.name))
    state.note(f"{name} attacks {target.name}", working=[blow.dice])
    if defended() and blow.defended:
        numbers(target).expire(state, "roll", "defend")
    if not blow.damage:
        state.tell(f"{target.name} is unhurt", verdict=blow.verdict, working=[blow])
        return
    outcome = str(body_points(target, source).hurt(blow.damage))
    verdict = blow.verdict if target.standing else "DOWN" if is_hero else "SLAIN"
    state.tell(outcome, verdict=verdict, working=[blow], tone="bad" if is_hero else "good")


@step
def attack(state: Quest, attacker_id: str, target_id: str) -> Rule[None]:
    attacker, target = state.figure(attacker_id), state.figure(target_id)
    if attacker is None or target is None:
        return
    attacker.target = target_id

    def blows() -> Rule[None]:
        yield from learn(state, attacker, "attack")
        yield from _strike(state, attacker_id, attacker.name, lambda: stat(state, attacker, "attack"), target)
        numbers(attacker).expire(state, "roll", "attack")

    yield from watching(state, blows(), attacker_id, target_id)


@step
def card_attack(
    state: Quest,
    name: str,
    dice: int,
    target_id: str,
    defended: bool,
    source: str | None,
    trap: bool = False,
    fields: Sequence[str] = (),
) -> Rule[None]:
    """An attack whose dice a trap or a spell gives.

    `fields` are where a named card keeps `dice` and `defended`, so that a correction reaches the open roll.
    """

    def now(at: int, was: CardValue) -> CardValue:
        known = (TRAPS if trap else SPELLS).known(state, name, fields[at]) if fields else None
        return was if known is None else known

    def pool() -> Sum:
        return Sum.of(max(0, int(now(0, dice)))).plus(trap_bonus(state) if trap else 0, "Fame")

    def defends() -> bool:
        return now(1, "yes" if defended else "no") == "yes"

    if target := state.figure(target_id):
        yield from watching(state, _strike(state, source, name, pool, target, defends), target_id)
