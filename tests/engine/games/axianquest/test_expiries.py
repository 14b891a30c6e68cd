from engine.games.axianquest import GAME
from engine.games.axianquest.figures import stat
from tests.engine.expiries import check_expiries
from tests.engine.games.axianquest.scenes import H, drawn, monsters_to_play, quest, seated


def blow_struck(move):
    """The attacker's and the defender's ids, and the last roll's name, if this move finished an attack."""
    kind, *rest = move.prompt.key.split("/")
    if kind == "attack" and move.steps:
        return rest
    return None, None, None


def roll_is_over(owner, number, move):
    attacker, defender, last_roll = blow_struck(move)
    figure = move.after.figure(owner)
    if figure is None or (number in ("attack", "defend") and not stat(move.after, figure, number).value):
        return None
    if number == "attack":
        return attacker == owner
    if number == "defend":
        return defender == owner and last_roll != "attack"
    if number == "move_dice":
        shortcut = move.before.whose_turn == owner and move.before.turn.shortcut
        return move.prompt.key == f"move/{owner}" or (shortcut and "end_turn" in move.steps)
    if move.after.board:
        return True if move.prompt.key == f"map/move/{owner}" and move.steps else None
    return owner in move.before.turn.waiting and owner not in move.after.turn.waiting


def is_over(modifier, move):
    if move.after.stage == "aftermath":
        return True
    owner, number = modifier.dial.split("/")
    if move.after.figure(owner) is None:
        return None
    return {
        "roll": roll_is_over(owner, number, move),
        "turn": "end_turn" in move.steps,
        "round": move.after.round > move.before.round,
        "quest": False,
    }[modifier.until]


def test_every_timed_change_ends_when_it_says():
    check_expiries(GAME, is_over, seeds=range(9), switches=["tracking"])


def test_and_so_it_does_on_the_map():
    # The bot seldom ends a mapped quest with a monster left, so heroes' and monsters' moves count as one.
    check_expiries(GAME, is_over, seeds=[0, 7], switches=["map"], kind=lambda dial: dial.id.split("/")[1][:4])


def test_a_monsters_move_for_one_roll_ends_with_its_move_on_the_map():
    table = seated(monsters_to_play(drawn(".m .  .  .  .  .  .A", ["Rat"])))
    table.match.adjust("m1/move", 1, "roll")
    assert table.say("4,0").state.modifiers == []


def test_a_die_for_one_defence_roll_outlasts_an_attack_with_no_skull():
    table = seated(monsters_to_play(quest(["Orc"])))
    table.match.adjust("h1/defend", 1, "roll")
    assert table.say("attack/h1", [H, H, H]).state.bonus("h1/defend") == 1


def test_the_shortcut_uses_up_a_die_for_one_movement_roll():
    table = seated(quest())
    table.match.adjust("h1/move_dice", 1, "roll")
    assert table.say("end", "end").prompt.text.endswith("Move 8")
