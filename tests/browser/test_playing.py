import re
from dataclasses import replace
from random import Random

import pytest
from playwright.sync_api import expect

from device.diagnostics.selfplay.bot import random_answer
from engine.asking import yes_no
from engine.dice import D20
from engine.game import Steps, task
from engine.games import TITLES, load_game
from engine.games.dungeons_of_infinity.lord.events import lord_event
from engine.games.dungeons_of_infinity.turns import begin_turn
from engine.prompts import Choose, Cubes, Notice, Number, Option, Order, Roll, Several, Text
from engine.state import Campaign, Ending
from engine.view import MapCell, MapView, View
from tests.browser.screens import PHONE, TV, at_prompt, look, play, tap
from tests.device.drill import drill, install
from tests.engine.games.dungeons_of_infinity.scenes import card, lair, lord, mapped
from tests.fakes.waiting import until

pytestmark = pytest.mark.browser

DOI = "dungeons-of-infinity"
MARKUP = "<img src=x onerror=alert(1)><b>"


@pytest.mark.parametrize("game", TITLES)
def test_part_of_each_game_is_played_on_a_phone_and_followed_on_a_tv(visit, serve, game):
    served, rng = serve(), Random(1)
    phone = visit(f"{served.url}/#games")
    offer = phone.get_by_role("region", name=TITLES[game], exact=True)
    offer.locator("summary").click()
    offer.get_by_label(next(one.help for one in load_game(game).switches if one.id == "map")).click()
    expect(offer.locator("summary")).to_contain_text("1 on")
    tap(offer, "New game")
    expect(phone.locator(".prompt")).to_be_visible()
    assert served.state.switches == ["map"]
    for _ in range(3):
        play(phone, served, random_answer(served.prompt, rng))
    phone.goto("about:blank")

    def skip_to_a_tap_on_the_map():
        for moves in range(1000):
            prompt = served.play.prompt
            if (
                moves > 80
                and isinstance(prompt, Choose)
                and any(one.cell and not one.warning for one in prompt.options)
            ):
                return
            served.play.answer(served.play.prompt_id, random_answer(prompt, rng), "buttons")
            if served.play.prompt is None:
                served.play.start(game)

    served.do(skip_to_a_tap_on_the_map)
    phone.goto(served.url)
    tv = visit(f"{served.url}/#tv", TV)
    before, labels = served.prompt_id, [option.label for option in served.prompt.options if option.cell]
    at_prompt(phone, before)
    look(phone, f"phone-{game}")
    phone.locator(".map .target:not(.forbidden)").last.click()
    if phone.locator("dialog").count():
        phone.locator("dialog .option:not(.forbidden)").first.click()
    expect(phone.locator(".prompt")).not_to_have_attribute("data-id", str(before))
    assert served.do(lambda: served.play.match.undoable).endswith(tuple(labels))
    for _ in range(4):
        play(phone, served, random_answer(served.prompt, rng))
    at_prompt(tv, served.prompt_id)
    view = served.do(lambda: served.play.view)
    expect(tv.locator("h1")).to_have_text(view.headline)
    expect(tv.locator(".frame .floor")).to_have_count(len(view.map.cells))
    expect(tv.locator(".piece")).to_have_count(
        sum(bool(one) for p in view.panels for row in p.rows for one in row)
    )
    look(tv, f"tv-{game}")


def test_every_type_of_prompt_is_answered_and_names_stay_text(visit, serve):
    served = serve()
    options = (
        Option(id="a", label=MARKUP),
        Option(id="b", label="B", warning=MARKUP),
        Option(id="c", label="C"),
    )
    asked = {"key": "k", "title": MARKUP, "text": MARKUP}
    script = [
        (Choose(**asked, options=options), "b"),
        (Several(**asked, options=options, fewest=1, most=2, default=("a",)), ["c"]),
        (Order(**asked, options=options), ["c", "a", "b"]),
        (Number(**asked, low=0, high=3, default=1), 0),
        (Number(**asked, low=-5, high=99, default=1), -2),
        (Text(**asked, default="Ann"), MARKUP),
        (Roll(**asked, die=D20, count=2), [20, 1]),
        (Cubes(**asked, zones=("black", "red", "off"), most=3), [["black", "red"], ["off"]]),
    ]
    served.ask(*(prompt for prompt, _ in script))
    page = visit(served.url)
    play(page, served, *(value for _, value in script))
    assert served.state.answers == [value for _, value in script]
    expect(page.locator(".log")).to_contain_text(f"{MARKUP}: {MARKUP}")
    expect(page.locator("img[src=x]")).to_have_count(0)


def test_a_die_is_corrected_a_number_adjusted_and_both_undone(visit, serve):
    served = serve()
    served.post("/page/start", game=DOI, practice=True)
    page = visit(served.url)
    play(page, served, "attack", [20])
    expect(page.locator(".verdict")).to_contain_text("MISS")
    play(page, served, "attack")
    look(page, "phone-roll")
    at_miss = served.state

    tap(page, "Correct the roll: 20")
    tap(page.locator("dialog"), "3")
    expect(page.locator("dialog .verdict").first).to_contain_text("HIT")
    assert served.state == at_miss
    look(page, "phone-correction")
    tap(page, "Make the correction")
    expect(page.locator(".undo")).to_contain_text("20 corrected to 3")

    tap(page, "Adjust Thief Health: 16 of 16", "One less", "One less", "Adjust")
    expect(page.locator(".undo")).to_contain_text("Health 16 → 14")
    assert served.state.heroes[0].health == 14
    page.locator(".undo").click()
    expect(page.locator(".undo")).to_contain_text("corrected")
    page.locator(".undo").click()
    expect(page.locator(".verdict")).to_contain_text("MISS")
    assert served.state == at_miss


def test_a_correction_names_the_moves_that_it_drops(visit, serve):
    served = serve()
    served.post("/page/start", game=DOI, practice=True)
    served.answer("ability/Backstab", "2", [20], "attack", [19])
    page = visit(served.url)
    page.locator(".log").get_by_role("button", name="Correct").last.click()
    tap(page.locator("dialog"), "3")
    dropped = served.post("/page/correction/plan", id=served.prompt_id, position=3, value=[3]).json()[
        "dropped"
    ]
    assert dropped
    expect(page.locator("dialog .question li")).to_have_text(dropped)


def test_a_phone_settles_the_cameras_doubt_and_enters_the_die_that_it_missed(visit, serve):
    served = serve()
    served.ask(Roll(key="roll", title="Volley", die=D20, count=3), seeing=True)
    page = visit(served.url)
    served.see(3, 8, unsure=[8])
    expect(page.locator(".question")).to_contain_text("Die 2 from the left is cocked")
    look(page, "phone-doubt")
    tap(page, "Yes, 8")
    expect(page.locator(".prompt")).to_contain_text("2 of 3 seen")
    page.get_by_text("Enter the roll instead").click()
    tap(page.locator(".prompt"), "17", "Use these dice")
    expect(page.get_by_text("The game is over")).to_be_visible()
    assert served.state.answers == [[3, 8, 17]]


def test_a_face_that_a_phone_gives_to_the_cameras_question_is_logged_as_the_pages(visit, serve):
    served = serve()
    served.ask(Roll(key="roll", title="Strike", die=D20), seeing=True)
    page = visit(served.url)
    served.see(8, unsure=[8])
    tap(page.locator(".question"), "3")
    expect(page.get_by_text("The game is over")).to_be_visible()
    move = served.do(lambda: served.play.match.journal[1].move)
    assert (move.value, move.source) == ([3], "page")


def test_a_number_is_adjusted_for_a_time_and_a_move_is_made_out_of_turn(visit, serve):
    served = serve()
    served.post("/page/start", game=DOI, practice=True)
    page = visit(served.url)
    tap(page, "Table menu", "Adjust a number")
    dialog = page.locator("dialog")
    dialog.locator("summary", has_text="Thief").click()
    dialog.get_by_role("button", name="Hit ").first.click()
    tap(dialog, "One more")
    dialog.get_by_label("For how long?").select_option("attack")
    tap(dialog, "Adjust")
    expect(page.locator(".undo")).to_contain_text("this attack")
    play(page, served, "attack")
    assert served.prompt.target == "<= 15"
    play(page, served, [20], "attack")
    assert served.prompt.target == "<= 14"
    served.post("/page/start", game=DOI)
    rng = Random(0)
    while not served.state.round:
        served.answer(random_answer(served.prompt, rng))
    at_prompt(page, served.prompt_id)
    tap(page, "Table menu", "Objective met", "Go ahead")
    expect(page.locator(".undo")).to_contain_text("Objective met")


def test_a_wall_of_a_dense_map_is_a_fingers_width_and_is_tapped(visit, serve, monkeypatch):
    cells = [MapCell(cell=(x, y), sides=("closed", "open", "open", "wall")) for x in range(20) for y in (0,)]
    cells += [MapCell(cell=(x, y), sides=("open",) * 4) for x in range(20) for y in range(1, 10)]
    options = [Option(id=f"{side}", label=f"Side {side}", cell=(9, 0), side=side) for side in range(4)]
    options += [Option(id="beyond", label="Beyond", cell=(10, -1), side=0)]
    game = drill(Choose(key="wall", title="Which wall?", options=options))
    view = View(headline="Drill", map=MapView(grid="square", cells=cells))
    install(monkeypatch, replace(game, view=lambda state: view))
    served = serve()
    served.do(lambda: served.play.start("drill"))
    page = visit(served.url)
    wall = page.locator(".map").get_by_role("button", name="Side 3")
    assert wall.bounding_box()["width"] >= 30
    page.get_by_text("What the marks mean").click()
    expect(page.get_by_text("a dashed bar is a secret one")).to_be_visible()
    look(page, "phone-walls")
    wall.click()
    expect(page.get_by_text("The game is over")).to_be_visible()
    assert served.state.answers == ["3"]


def test_a_long_verdict_and_the_cubes_done_button_stay_on_a_phones_screen(visit, serve):
    served = serve()
    zones = ("black", "red", "orange", "yellow", "green", "blue", "white", "off")
    notices = [Notice(verdict="10 DAMAGE", text="Hit", roll=(1,) * count, tone="good") for count in (2, 9)]
    tiles = [Option(id=f"{number}", label=f"Tile {number}") for number in range(37)]
    pick = Choose(key="tile", title="Which tile?", options=tiles)
    served.ask(pick, pick, Cubes(key="cubes", title="Attack", zones=zones, most=3), telling=notices)
    page = visit(served.url)
    for notice in notices:
        play(page, served, "0")
        expect(page.locator(".outcome .die")).to_have_count(len(notice.roll))
        assert page.locator(".verdict").evaluate("verdict => verdict.scrollWidth <= verdict.clientWidth")
        look(page, f"phone-verdict-{len(notice.roll)}")
    done = page.get_by_role("button", name="Done (").bounding_box()
    assert done["y"] + done["height"] <= page.locator("nav").bounding_box()["y"] < PHONE["height"]


def test_a_dungeon_is_laid_and_the_lord_hunts_the_hero_across_it(visit, serve):
    state, at = mapped("1-S-", "Monk")
    card(state, "heroes", "Monk", ap=5)
    lord(state, at["1"])
    state.agenda = [task(begin_turn, 0), *[task(lord_event, 0, "a test")] * 2, task(begin_turn, 0)]
    served = serve()
    served.start_at(DOI, state)
    page = visit(served.url)
    for laid, (tile, doors) in enumerate([("Tile 8", "left"), ("Tile 9", "ahead+right")], 3):
        play(page, served, "move")
        page.locator(".map").get_by_role("button", name="new tile").click()
        expect(page.locator(".prompt h2")).to_have_text("Which tile?")
        play(page, served, tile, doors, "none")
        expect(page.locator(".frame .floor")).to_have_count(laid)
    token = page.locator('.token[data-name="Lord"]')
    before = token.bounding_box()["x"] - page.locator(".frame").bounding_box()["x"]
    play(page, served, "end", "closest")
    assert lair(served.state) == "S"
    play(page, served, "closest")
    assert lair(served.state) == "Tile 8"
    expect(page.locator(".reason")).to_contain_text("Monk")
    expect(page.locator(".trail")).to_be_visible()
    assert token.bounding_box()["x"] - page.locator(".frame").bounding_box()["x"] > before
    page.locator(".map").scroll_into_view_if_needed()
    look(page, "phone-hunt")


def test_just_the_dice_and_the_last_table_are_one_tap_from_the_games(visit, serve):
    served = serve()
    served.post("/page/start", game=DOI)
    served.answer(random_answer(served.prompt, Random(1)))
    first_question = served.do(lambda: served.play.match.journal[1].move.key)
    page = visit(f"{served.url}/#games")
    tap(page.get_by_role("region", name=TITLES[DOI], exact=True), "Just the dice")
    expect(page.locator(".headline h1")).to_have_text("Just the dice")
    play(page, served, served.prompt.default)
    expect(page.locator(".prompt .odds")).to_be_visible()
    play(page, served, "roll", [20])
    expect(page.locator(".outcome .verdict")).to_contain_text("MISS")
    look(page, "phone-just-the-dice")

    page.goto(f"{served.url}/#games")
    tap(page, "Same table as before")
    expect(page.locator(".headline h1")).not_to_have_text(re.compile("Just the dice|^$"))
    repeated = served.do(lambda: served.play.match.journal[1].move)
    assert (repeated.key, repeated.source) == (first_question, "remembered")


def test_a_campaign_goes_on_from_its_ending(visit, serve, monkeypatch):
    step = Steps()

    @step
    def quest(state):
        fame = (state.campaign.data["fame"] if state.campaign else 0) + (yield from yes_no("won", "Won?"))
        state.ending = Ending(title="Over", campaign=Campaign(label=f"Fame {fame}", data={"fame": fame}))

    game = replace(drill(), steps=step, first_task=task(quest))
    install(monkeypatch, game)
    monkeypatch.setattr("device.page.routes.moves.load_game", lambda game_id: game)
    served = serve()
    served.do(lambda: served.play.start("drill"))
    page = visit(served.url)
    tap(page, "Yes", "Go on: Fame 1", "Yes")
    expect(page.get_by_role("button", name="Go on: Fame 2")).to_be_visible()
    look(page, "phone-campaign-ending")


def test_what_a_throw_at_a_menu_brought_about_stays_with_its_cubes_which_can_be_corrected(visit, serve):
    served = serve()
    menu = Choose(key="act", title="Act", options=[Option(id=id, label=id) for id in "AB"], default="A")
    cubes = Cubes(key="cubes", title="Attack", zones=("red", "green", "off"), most=3)
    served.ask(menu, cubes, menu, telling=[Notice(text="Recover 3"), Notice(verdict="2 DAMAGE", text="Hit")])
    served.do(lambda: served.play.take_throw(served.play.prompt_id))
    served.answer([["red"]])
    page = visit(served.url)
    expect(page.locator(".outcome")).to_contain_text(re.compile("Recover 3.*2 DAMAGE"))
    look(page, "phone-cubes-outcome")
    tap(page, "Correct the roll", "One more on green", "Done (2 of 3)", "Make the correction")
    until(lambda: served.state.answers == ["A", [["red"], ["green"]]])
