"""The roster, and what a group must be told at set-up."""

from engine.games.dungeons_of_infinity import GAME
from engine.games.dungeons_of_infinity.state import Ally
from tests.engine.games.dungeons_of_infinity.scenes import HERO, SCENARIO, Game
from tests.engine.games.dungeons_of_infinity.test_heroes import new_game


def won(game):
    game.match.interrupt("objective")
    return game.state.ending.campaign


def first_dungeon():
    game = new_game().say("campaign", "wake", "Test", 2, "Monk", "Ranger", "casual", "done", "0")
    ranger = game.hero(1)
    ranger.xp, ranger.health, ranger.power_tokens, ranger.allies = 7, 9, 1, [Ally(name="Squire")]
    return won(game)


def go_on(campaign, *answers):
    return new_game(campaign=campaign).say("wake", "Test", *answers)


def test_a_hero_misses_an_evening_and_keeps_everything_while_another_joins():
    second = go_on(first_dungeon(), ["hero/Monk", "new"], 1, "Warrior", "casual", "done", "0")
    assert [(hero.seat, hero.name) for hero in second.state.heroes] == [(0, "Monk"), (1, "Warrior")]
    third = go_on(won(second))
    assert (list(third.options)[:3], len(third.prompt.default)) == (
        ["hero/Monk", "hero/Warrior", "hero/Ranger"],
        2,
    )
    ranger = third.say(["hero/Ranger"], ["health", "allies", "tokens"]).hero()
    assert (ranger.seat, ranger.xp, ranger.health, ranger.power_tokens, len(ranger.allies)) == (0, 7, 9, 1, 1)


def test_what_does_not_carry_over_is_said():
    game = go_on(first_dungeon(), ["hero/Monk", "hero/Ranger"])
    assert game.options["health"].hint == "Ranger"
    ranger = game.say(["allies"]).hero(1)
    assert (ranger.health, ranger.power_tokens, len(ranger.allies)) == (20, 0, 1)
    assert "Reset: Health, Status Tokens" in game.told


def test_the_group_is_told_that_items_are_not_counted():
    assert "Encumbered" in new_game().say("cooperative", "Test", 1, "Monk", "casual", "done").told


def test_a_coin_objective_asks_who_counts():
    def set_up(counter):
        cards = {
            "heroes": {"Monk": HERO},
            "scenarios": {"Test": SCENARIO | {"objective": "coins", "amount": 5}},
        }
        return Game(GAME, cards=cards).say("cooperative", "Test", 1, "Monk", "casual", "done", counter)

    assert "Objective met" in set_up("table").told
    game = set_up("device")
    game.match.adjust("hero/0/coins", 2)
    assert game.state.ending.title == "Victory"
