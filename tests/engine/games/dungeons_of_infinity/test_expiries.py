from engine.games.dungeons_of_infinity import GAME
from tests.engine.expiries import check_expiries

ATTACK_ROLLS = ("attack/", "volley/", "parting/", "ally/")
PEACEFUL = ("initiative/", "tally/", "merchant/", "equip/", "rest/", "tile/", "evade/")


def is_over(modifier, move):
    before, after = move.before, move.after
    if modifier.until == "round":
        if 0 < before.round < after.round:
            return True
        # Closing a round or a turn may stop at a question, such as who moves up.
        return None if "close_round" in move.steps else False
    if before.active is not None and before.active != after.active:
        return True
    if "close_turn" in move.steps:
        return None
    if modifier.until == "turn" or move.prompt.key.startswith(PEACEFUL):
        return False
    # An attack goes on through its rerolls and its cards' numbers, so it is surely over once a step begins.
    return (
        True
        if move.prompt.type == "roll" and move.prompt.key.startswith(ATTACK_ROLLS) and move.steps
        else None
    )


def test_every_timed_change_runs_out_when_it_says():
    check_expiries(GAME, is_over, seeds=range(2))
