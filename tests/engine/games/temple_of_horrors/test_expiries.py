from engine.games.temple_of_horrors import GAME
from tests.engine.expiries import check_expiries


def has_rolled(hero, move):
    """None while the roll's own questions go on, and where a roll may have asked nothing."""
    if move.before.roller != hero:
        return False if move.before.hero(hero).pools["mana"].stock else None
    return True if move.after.roller != hero else None


def has_attacked(creature, move):
    if "break_off" not in move.steps:
        return False
    attacker = move.before.creature(creature)
    if attacker.room == move.before.clash and not move.after.creature(creature).paralysed:
        return None if attacker.paralysed else True
    return None


def round_is_over(move):
    if move.before.round and move.after.round != move.before.round:
        return True
    # Exploring goes on in rounds that the device does not count.
    return None if "next_segment" in move.steps else False


def is_over(modifier, move):
    owner = modifier.dial.split(".")[0]
    if modifier.until == "hour":
        return "end_hour" in move.steps
    if modifier.until == "round":
        return round_is_over(move)
    return has_attacked(owner, move) if move.before.creature(owner) else has_rolled(owner, move)


def test_every_timed_change_ends_when_it_says():
    check_expiries(GAME, is_over, seeds=range(4), kind=lambda dial: (dial.label, dial.low))
