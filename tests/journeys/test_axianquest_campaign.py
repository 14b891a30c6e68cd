"""A whole campaign, from an untaught die to the Mastermind's defeat, with the plug pulled after each quest.

The first quest, the reward and the hunt's fight are thrown before the camera. To save time the quests
between throw only the central room's die, and enter their other rolls with the buttons.
"""

from collections import Counter

from engine.games.axianquest.state import Chronicle

S, H, M = "skull", "hero shield", "monster shield"
QUESTS = 7


def continue_after_a_restart(rig, label):
    rig.restart()
    rig.read_on()
    if rig.play.match:
        rig.pick("Home")
    rig.pick("New game", "AxianQuest", f"Go on: {label}")
    rig.answer("done")


def finish_setting_up(rig):
    while rig.prompt.key.startswith("setup/"):
        rig.answer("done")
    rig.answer("h1", "h2")


def set_up_quickly(rig, centre):
    rig.answer(1, "done")
    rig.roll(centre)
    assert rig.state.deal.centre == (2 if centre == S else 0)
    rig.answer(*(["done"] if centre == S else []), [H, M])
    finish_setting_up(rig)


def roll_sources(rig):
    journal = rig.play.match.journal
    entries = (journal[at] for at in range(len(journal)))
    return Counter(entry.move.source for entry in entries if entry.asked and entry.asked.type == "roll")


def first_quest(rig):
    rig.pick("New game", "AxianQuest", "Start")
    rig.answer("campaign", 2, "Barbarian", "Wizard", "Vex")
    rig.roll(2, 3)
    rig.roll(2)
    plot = rig.state.chronicle.plot
    assert (plot.plan, plot.quests) == ("Call up a demon lord", QUESTS)
    rig.answer("done")
    rig.roll(4)
    assert rig.prompt.title == "Deck of 19 cards"
    rig.answer("done")

    rig.pick("Teach")
    rig.teach("skull")
    rig.roll(S)
    rig.answer("done")
    rig.roll(H, S)
    assert (rig.state.deal.centre, rig.state.deal.small_rooms) == (2, [False, True])
    finish_setting_up(rig)

    rig.answer("room", "monsters", "Orc", 1, "clue", "done", "strike", "white", "white")
    rig.roll(S, H, M)
    rig.roll(M, H)
    assert rig.told[-1].verdict == "BLOCKED"
    rig.answer("end")
    rig.roll(S, S, M)
    rig.roll(H, M)
    assert rig.state.hero("h1").body == 7

    assert rig.prompt.on_throw.roll.title == "Barbarian v Orc"
    rig.roll(S, S, H)
    rig.roll(H, S)
    assert (rig.told[-1].verdict, rig.state.monsters) == ("SLAIN", [])
    rig.answer("quest", "won")


def teach_the_red_dice(rig):
    rig.read_on()
    rig.press("ok")
    rig.pick("Teach this die")
    for face in (S, H, M) * 2:
        rig.throw("skull", [face], ["red"])
        if rig.screen.title == "Which face is up?":
            rig.pick(face)
    rig.press("back")


def test_a_campaign_to_the_masterminds_defeat(make_rig):
    rig = make_rig(size=(820, 616))
    rig.remember("axianquest", {}, switches=["tracking"])
    first_quest(rig)
    sources = roll_sources(rig)
    assert sources["camera"] >= 0.8 * sources.total() and sources.total() == 11

    for number in range(2, QUESTS + 1):
        continue_after_a_restart(rig, f"Vex {number}/{QUESTS}")
        assert rig.state.hero("h1").body == 8
        set_up_quickly(rig, (S, H, M)[number % 3])
        rig.answer("quest", "won")
    rig.roll(5)
    rig.roll(3, 6)
    rig.answer("yes")
    assert rig.state.ending.title == "Campaign won"

    # The owner has bought red dice for the defender, so both sides roll in one throw.
    rig.remember("axianquest", {"dice": {"Combat dice": {"defend": "red"}}}, switches=["tracking"])
    continue_after_a_restart(rig, "Vex hunt")
    set_up_quickly(rig, H)
    rig.answer("room", "mastermind", 2, "done", "strike", 2)
    teach_the_red_dice(rig)
    assert rig.prompt.colours == ("white",) * 3 + ("red",) * 2
    rig.roll(S, S, S, M, S)
    assert (rig.told[-1].verdict, rig.told[-1].working) == ("SLAIN", ("3 skulls - 1 shield",))
    rig.answer("won")
    rig.roll(1)
    rig.answer("done")
    assert roll_sources(rig) == {"buttons": 2, "camera": 3}

    rig.restart()
    (saved,) = rig.appliance.store.matches.campaigns("axianquest")
    chronicle = Chronicle.model_validate(saved.ending.campaign.data)
    assert (saved.ending.title, chronicle.slain, chronicle.plot) == ("Mastermind slain", {"Vex": 1}, None)
    assert [(hero.name, hero.fame, hero.slayer, hero.coins, hero.most_body) for hero in chronicle.heroes] == [
        ("Barbarian", 2, True, 300, 8),
        ("Wizard", 1, False, 300, 5),
    ]
