"""The presses for single things that a table does often."""

from contextlib import suppress
from statistics import median_high

from benchmarks.playtest.evening import interpreter_for, new_player
from benchmarks.playtest.player import Player
from benchmarks.playtest.record import Record
from engine.game import JUST_DICE
from engine.games import TITLES
from engine.prompts import Choose, Cubes

ATTACKS = ("attack", "strike")
KEEP_HEALTH = ("dungeons-of-infinity", "temple-of-horrors")
"""The games in whose stories the device keeps the heroes' Health."""


class _FarEnoughError(Exception):
    pass


def ordinary_attack(record: Record) -> int:
    """The middle one of the evening's attacks, by cost."""
    return median_high(presses for deed in ATTACKS for presses in record.presses_for(deed))


def lose_health(game: str, amount: int = 2) -> int:
    """For the hero who is about to make the story's first attack."""

    def stop_at_an_attack(deed: str) -> None:
        if deed in ATTACKS:
            raise _FarEnoughError

    with new_player(game, spells=False) as player:
        player.on_deed = stop_at_an_attack
        with suppress(_FarEnoughError):
            interpreter_for(game, player).play()
        match, player.record = player.rig.play.open_match, Record()
        health = match.game.dials(match.state)[0]
        player.check("The first dial", health.label in ("Health", "HP"), True)
        before = health.value(match.state)
        player.interrupt(f"{health.group} {health.label} {before}")
        player.dial(before - amount)
        player.check(health.label, match.game.dials(match.state)[0].value(match.state), before - amount)
        return player.record.totals()["presses"]


def just_the_dice(game: str) -> int:
    """From home to a verdict, after an evening of the game. The roll's numbers stay as they are."""
    with new_player(game, spells=False) as player:
        interpreter_for(game, player).play()
        player.sit_down()
        player.pick("Just the dice", TITLES[game])
        player.check("The game", player.rig.play.open_match.game.id, game + JUST_DICE)
        while player.verdict is None:
            _take_the_usual(player)
        return player.record.totals()["presses"]


def _take_the_usual(player: Player) -> None:
    player.follow()
    roll = player.prompt
    if isinstance(roll, Choose):
        player.answer(roll.default or roll.options[0].id, rolling=True)
        if not roll.on_throw:
            return
        roll = roll.on_throw.roll
    if isinstance(roll, Cubes):
        player.flick([[roll.zones[0]]])
    else:
        player.throw(roll.die.kind, [roll.die.faces[0]] * roll.count)
