"""The base game's combat, which is assumed: damage is the skulls less the defender's shields."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.asking import Rule, roll_pool
from engine.dice import Face
from engine.games.axianquest.decks import DICE, DICE_CARD
from engine.games.axianquest.dice import (
    COMBAT_DIE,
    HERO_SHIELD,
    MONSTER_SHIELD,
    SKULL,
    chance_of_at_least,
    chance_to_wound,
)
from engine.games.axianquest.difficulty import trap_bonus
from engine.games.axianquest.figures import body_points, counted, learn, numbers, stat
from engine.games.axianquest.state import Hero, Monster, Quest
from engine.games.axianquest.steps import step
from engine.games.axianquest.watching import watching
from engine.kit.figures import fitted
from engine.prompts import Roll
from engine.working import Sum


@dataclass(frozen=True)
class Blow:
    skulls: int
    shields: int
    dice: str
    defended: bool
    """Whether it came to a defence roll, even one of no dice."""

    @property
    def damage(self) -> int:
        return max(0, self.skulls - self.shields)

    def __str__(self) -> str:
        skulls, shields = counted(self.skulls, "skull"), counted(self.shields, "shield")
        return f"{skulls} - {shields}" if self.skulls else "No skulls"


def _made_of(dice: Sum) -> str:
    return "" if dice.explained == str(dice.value) else f"\n{dice.explained}"


@dataclass(frozen=True)
class Clash:
    key: str
    attacker: str
    defender: str
    attack: Callable[[], Sum]
    defence: Callable[[], Sum]
    shield: Face

    def fight(self, state: Quest) -> Rule[Blow]:
        if self.attack().value and self.defence().value:
            attacking = yield from DICE.word(state, DICE_CARD, "attack")
            defending = yield from DICE.word(state, DICE_CARD, "defend")
            if attacking != defending:
                return (yield from self._one_throw(attacking, defending))
        return (yield from self._two_throws())

    def _one_throw(self, attacking: str, defending: str) -> Rule[Blow]:
        def prompt(count: int) -> Roll:
            attack = max(1, self.attack().value)
            defence = count - attack
            return Roll(
                key=f"{self.key}/both",
                title=fitted(f"{self.attacker} attacks"),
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
        attack = yield from roll_pool(
            lambda: self.attack().value,
            lambda count: Roll(
                key=f"{self.key}/attack",
                title=fitted(f"{self.attacker} attacks"),
                text=f"Skulls hit {self.defender}{_made_of(self.attack())}",
                die=COMBAT_DIE,
                count=count,
                target=f"{count} AD",
                odds=chance_to_wound(count, self.defence().value, self.shield),
            ),
        )
        skulls = attack.count(SKULL)
        defence = yield from roll_pool(
            lambda: skulls and self.defence().value,
            lambda count: Roll(
                key=f"{self.key}/defend",
                title=fitted(f"{self.defender} defends"),
                text=f"{counted(skulls, 'skull')} to block{_made_of(self.defence())}",
                die=COMBAT_DIE,
                count=count,
                target=f"{count} DD",
                odds=chance_of_at_least(skulls, self.shield, count),
            ),
        )
        return self._blow(attack, defence)

    def _blow(self, attack: list[Face], defence: list[Face]) -> Blow:
        dice = f"AD {self.attack().explained}; DD {self.defence().explained}"
        return Blow(attack.count(SKULL), defence.count(self.shield), dice, bool(defence) or SKULL in attack)


def _strike(
    state: Quest,
    source: str | None,
    name: str,
    dice: Callable[[], Sum],
    target: Hero | Monster,
    defended: bool = True,
) -> Rule[None]:
    if defended:
        yield from learn(state, target, "defend")
    is_hero = isinstance(target, Hero)
    blow = yield from Clash(
        f"attack/{source or name}/{target.id}",
        name,
        target.name,
        dice,
        lambda: stat(state, target, "defend") if defended else Sum.of(0),
        HERO_SHIELD if is_hero else MONSTER_SHIELD,
    ).fight(state)
    state.note(f"{name} attacks {target.name}", working=[blow.dice])
    if defended and blow.defended:
        numbers(target).expire(state, "roll", "defend")
    if not blow.damage:
        state.tell(f"{target.name} is unhurt", verdict="BLOCKED" if blow.skulls else "MISS", working=[blow])
        return
    outcome = str(body_points(target, source).hurt(blow.damage))
    verdict = f"{blow.damage} BP" if target.standing else "DOWN" if is_hero else "SLAIN"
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
    state: Quest, name: str, dice: int, target_id: str, defended: bool, source: str | None, trap: bool = False
) -> Rule[None]:
    """An attack whose dice a trap or a spell gives."""

    def pool() -> Sum:
        return Sum.of(dice).plus(trap_bonus(state) if trap else 0, "Fame")

    if target := state.figure(target_id):
        yield from watching(state, _strike(state, source, name, pool, target, defended), target_id)
