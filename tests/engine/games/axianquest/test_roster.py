from tests.engine.games.axianquest.scenes import (
    chronicle,
    drawn,
    handed_on,
    next_quest,
    offered,
    plot,
    quest,
    seated,
    told,
)


def veterans():
    past = chronicle([1, 2, 3], plot(2))
    past.heroes[1].coins, past.heroes[1].attack = 450, 4
    return past


def test_what_carries_over_is_shown():
    assert "Quest 3 of 7: Barbarian, Dwarf, Elf Barbarian: Fame 1, 0 coins Dwarf: Fame 2, 450 coins" in told(
        next_quest(veterans())
    )


def test_a_hero_who_misses_a_quest_keeps_everything_and_comes_back():
    table = next_quest(veterans()).interrupt("Other heroes, or stop").say("change", ["h1", "h3"], 0)
    while table.prompt.key != "table":
        table.say(
            [table.prompt.die.faces[-1]] * table.prompt.count if table.prompt.type == "roll" else "done"
        )
    table.say("quest", "won", "no")
    assert handed_on(table).heroes[1] == veterans().heroes[1]
    back = next_quest(table).interrupt("Other heroes, or stop").say("change", ["h1", "h2", "h3"], 0)
    assert [hero.name for hero in back.state.party] == ["Barbarian", "Elf", "Dwarf"]


def test_a_player_changes_hero_and_the_old_one_stays_on_the_roster():
    table = next_quest(veterans()).interrupt("Other heroes, or stop").say("change", ["h1", "h2"], 1, "Wizard")
    assert (table.state.chronicle.party, len(table.state.chronicle.heroes)) == (["h1", "h2", "h4"], 4)


def test_a_latecomer_joins_in_mid_quest_and_a_leaver_comes_off_the_map():
    table = seated(drawn("1A 1B 1  1")).interrupt("Change the party").say(["h1"], 1, "Elf", "h3", "h1", "3,0")
    assert (table.state.turn_order, set(table.state.board.places)) == (["h3", "h1", "monsters"], {"h1", "h3"})
    assert table.prompt.key == "turn/h3"


def test_a_dead_hero_cannot_sit_out_to_be_healed():
    table = seated(quest(fames=[0, 0, 0]))
    table.match.adjust("h1/body", -8)
    assert offered(table.say("dead").interrupt("Change the party")) == ["h2", "h3"]
    table.say(["h2"], 0, "h2", "h2", "quest", "won")
    assert [hero.id for hero in handed_on(table).heroes] == ["h2", "h3"]
