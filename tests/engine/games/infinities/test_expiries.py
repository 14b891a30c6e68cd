import pytest

from engine.game import task
from engine.games.infinities import GAME
from engine.games.infinities.checks import make_check
from engine.games.infinities.leader import reach_limit
from tests.engine.expiries import check_expiries
from tests.engine.games.infinities.support import TRACKED, game, play, red

ATTRIBUTES = {"attack": "power", "reaction": "agility"}


def is_over(modifier, move):
    if modifier.until == "round":
        return "end_round" in move.steps
    kind, *check = move.prompt.key.split("/")
    if kind != "check" or check[1] in ("which", "difficulty") or not move.steps:
        return False
    player, purpose, *target = check
    owner, number, *_ = modifier.dial.split("/")
    if number == "defense":
        return purpose == "attack" and target[0] == owner
    return owner == player and number in ("reach", ATTRIBUTES.get(purpose, purpose))


@pytest.mark.parametrize("switches", [(), (TRACKED, "map")])
def test_every_timed_change_ends_when_it_says(switches):
    check_expiries(GAME, is_over, seeds=range(3), switches=switches)


def test_reach_for_the_next_check_ends_with_a_check_of_any_attribute():
    table = play(game(), task(make_check, "p1", "energy", 3))
    table.match.adjust("p1/reach", 2, "check")
    assert reach_limit(table.say("C").state, red(table)) == 3
