import pytest

from engine.errors import RefusalError
from engine.games.axianquest import GAME
from engine.games.axianquest.difficulty import average_fame, effects
from engine.games.axianquest.state import Quest
from engine.testing import Table
from tests.engine.games.axianquest.scenes import (
    PLAIN,
    H,
    M,
    S,
    chronicle,
    handed_on,
    next_quest,
    option,
    plot,
    quest,
    seated,
    told,
)

MASTERMINDS = {"masterminds": {"Vex": PLAIN | {"body": 2}, "Morg": PLAIN}}


def new_campaign(first=1, second=1, quests=1):
    return Table(GAME).say("campaign", 1, "Elf", "Vex", [first, second], quests).state.chronicle.plot


def last_quest_won(fames=(0, 0)):
    return seated(quest(fames=fames, chart=plot(6))).say("quest", "won")


def hunt(fames=(1, 1), slain=None, **fields):
    state = quest(fames=fames, chart=plot(7, hunting=True), **fields)
    state.chronicle.slain = slain or {}
    table = seated(state, MASTERMINDS)
    table.match.interrupt("mastermind")
    return table


@pytest.mark.parametrize(("rolled", "quests"), list(enumerate([7, 7, 8, 8, 9, 9], 1)))
def test_axi_e3_number_of_quests(rolled, quests):
    assert new_campaign(quests=rolled).quests == quests


@pytest.mark.parametrize(
    ("first", "themes"),
    [
        (1, ("elf queen", "army", "tree of life")),
        (2, ("princess", "demon lord", "madness")),
        (3, ("heir", "soul", "mines")),
        (4, ("toads", "Shake", "goblins")),
        (5, ("dwarf king", "fire", "dragon")),
        (6, ("Drown the land",) * 3),
    ],
)
def test_each_row_of_the_plan_table(first, themes):
    for second in range(1, 7):
        assert themes[(second - 1) // 2] in new_campaign(first, second).plan


def test_a_completed_quest_is_marked_and_a_failed_one_is_not():
    won = handed_on(seated(quest(chart=plot(2))).say("quest", "won")).plot
    lost = handed_on(seated(quest(chart=plot(2))).say("quest", "lost")).plot
    assert [(won.completed, won.failed), (lost.completed, lost.failed)] == [(3, 0), (2, 1)]


def test_a_single_quest_earns_no_fame():
    heroes = handed_on(seated(quest()).say("quest", "won")).heroes
    assert [hero.fame for hero in heroes] == [0, 0]


@pytest.mark.parametrize("rolled", [1, 2, 3])
def test_reward_1_to_3_is_equipment_and_every_hero_gains_fame(rolled):
    table = last_quest_won().say(rolled)
    assert "Equipment" in table.prompt.text
    after = handed_on(table.say("done", "no"))
    assert [(hero.fame, hero.coins) for hero in after.heroes] == [(1, 0), (1, 0)]
    assert (table.state.ending.title, after.plot) == ("Campaign won", None)


@pytest.mark.parametrize(("rolled", "dwarf"), [(4, (7, 4)), (5, (8, 3))])
def test_rewards_4_and_5_are_coins_and_a_point_on_a_6(rolled, dwarf):
    heroes = handed_on(last_quest_won().say(rolled, [5, 6], "no")).heroes
    assert [hero.coins for hero in heroes] == [300, 300]
    assert [(hero.most_body, hero.most_mind) for hero in heroes] == [(8, 2), dwarf]
    assert (heroes[1].body, heroes[1].mind) == dwarf


def test_reward_6_is_a_skill_or_artifact_and_is_rerolled_if_not_available():
    table = last_quest_won().say(6)
    assert "Heroic Skill" in table.prompt.text
    assert table.say("reroll").prompt.key == "reward"
    assert table.say(6, "done").prompt.key == "hunt"


def test_the_hunt_is_the_next_quest():
    table = next_quest(last_quest_won().say(1, "done", "yes"))
    assert "The hunt: Barbarian, Dwarf" in told(table)
    assert "Mysterious Overlord" in table.prompt.text


def test_the_killing_blow_makes_a_slayer_and_all_get_a_reward():
    table = hunt().say("end", "strike", [S, S], H, "won", 4, [1, 1])
    after = handed_on(table)
    assert [(hero.fame, hero.slayer, hero.coins) for hero in after.heroes] == [
        (1, False, 300),
        (2, True, 300),
    ]
    assert (table.state.ending.title, after.slain, after.plot) == ("Mastermind slain", {"Vex": 1}, None)


def test_the_slayer_is_asked_for_where_the_device_did_not_see_the_blow():
    table = hunt(switches=()).say("quest", "won", "no", "h1", 1, "done")
    assert [hero.fame for hero in handed_on(table).heroes] == [2, 1]


def test_a_failed_hunt_has_no_second_try():
    table = hunt().say("quest")
    assert option(table, "won").warning
    after = handed_on(table.say("lost"))
    assert (table.state.ending.title, after.plot, after.slain) == ("The hunt has failed", None, {})


@pytest.mark.parametrize(("deaths", "fame", "body"), [(0, 1, 2), (1, 1, 3), (2, 1, 4), (2, 5, 5)])
def test_a_returning_mastermind_gains_a_body_point_each_time_on_top_of_fame(deaths, fame, body):
    assert hunt(slain={"Vex": deaths}, average_fame=fame).state.monsters[0].body == body


def test_a_return_is_announced_when_the_card_is_drawn():
    table = next_quest(chronicle(slain={"Vex": 2})).say("campaign", "Vex")
    assert "Vex has cheated death: +2 BP" in told(table)


@pytest.mark.parametrize(
    ("fames", "average"), [([0], 0), ([1, 0, 0, 0], 1), ([2, 3], 3), ([2, 2], 2), ([7, 6], 7)]
)
def test_average_fame_rounds_up(fames, average):
    assert average_fame(fames) == average


@pytest.mark.parametrize("fame", range(9))
def test_each_row_of_the_difficulty_table_adds_to_those_above(fame):
    rows = [
        "Monsters +1 DD",
        "Monsters +1 AD",
        "Traps +1 AD",
        "Monsters +1 BP",
        "Count 1 more hero",
        "Two Masterminds",
    ]
    assert effects(Quest(average_fame=fame)) == rows[: max(0, fame - 1)]


def test_at_fame_7_both_masterminds_must_fall_and_the_heroes_then_retire():
    table = hunt((7, 7), average_fame=7).say("Vex")
    assert "draw another" in told(table)
    table.say("Morg", "strike", [S, S, S], [H, H])
    assert [monster.name for monster in table.state.monsters] == ["Morg"]
    table.say("strike", [S, S], [H, H], "won", 1, "done")
    after = handed_on(table)
    assert after.slain == {"Vex": 1, "Morg": 1}
    assert (after.heroes, after.retired) == ([], ["Lord/Lady Barbarian the Slayer", "Lord/Lady Dwarf"])


def test_the_seventh_fame_point_retires_a_hero_unless_the_hunt_is_next():
    declined = handed_on(last_quest_won((6, 5)).say(1, "done", "no"))
    assert ([hero.name for hero in declined.heroes], declined.retired) == (["Dwarf"], ["Lord/Lady Barbarian"])
    hunting = last_quest_won((6, 5)).say(1, "done", "yes")
    assert [hero.fame for hero in handed_on(hunting).heroes] == [7, 6]
    given_up = next_quest(hunting).interrupt("Other heroes, or stop").say("stop")
    assert given_up.state.chronicle.retired == ["Lord/Lady Barbarian"]


def test_heroes_outlive_a_campaign_healed_and_with_what_they_gained():
    table = seated(quest(chart=plot(6)))
    table.match.adjust("h1/attack", 1)
    table.match.adjust("h1/defend", 1, "quest")
    table.match.adjust("h1/body", -5)
    table.say("quest", "won", 5, [1, 1], "no")
    hero = next_quest(table).say("campaign").state.party[0]
    assert (hero.attack, hero.defend, hero.body, hero.coins, hero.fame) == (4, 2, 8, 300, 1)


def test_the_dead_leave_the_roster_and_the_campaign_goes_on_without_them():
    table = seated(quest(["Orc"], fames=[0], chart=plot(3)))
    table.match.adjust("h1/body", -6)
    table.say("end", "attack/h1", [S, S, S], [H, M], "dead")
    assert table.state.ending.title == "The party has fallen"
    sequel = next_quest(table).say("change", 1, "Wizard")
    assert ([hero.name for hero in sequel.state.party], sequel.state.chronicle.plot.completed) == (
        ["Wizard"],
        3,
    )


def test_untracked_deaths_are_asked_for():
    table = seated(quest(switches=())).say("quest", "won", "yes", ["h1"])
    assert [hero.name for hero in handed_on(table).heroes] == ["Dwarf"]


def test_a_paper_chart_can_be_copied():
    state = Table(GAME).say("chart", 1, "Elf", "Vex", "Plan 5, 5-6", 8, 5, 3).state
    assert (state.chronicle.plot.quests, state.chronicle.plot.completed, state.party[0].fame) == (8, 5, 3)


def test_a_chronicle_from_a_newer_release_is_refused():
    with pytest.raises(RefusalError, match="newer"):
        next_quest(chronicle(format=2))
