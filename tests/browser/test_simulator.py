import base64
import io
import re
import subprocess
import sys

import pytest
from PIL import Image
from playwright.sync_api import expect

from engine.dice import D20
from engine.games.infinities.decks import ACTION_DIE
from engine.prompts import Choose, Cubes, Option, Order, Roll
from tests.browser.screens import LAPTOP, TV, look, tap
from tests.fakes.waiting import until
from vision.board import ZONES
from vision.board.render import Cube

pytestmark = pytest.mark.browser


@pytest.fixture
def simulator():
    """As `make run` starts it."""
    command = [
        sys.executable,
        "-c",
        "import random, device.cli; random.seed(0); device.cli.main()",
        "run",
        "--simulate",
        "--port",
        "0",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
        finally:
            process.terminate()
    assert process.returncode == 0


def test_the_practice_fight_is_one_click_away_and_a_thrown_die_decides_an_attack(visit, simulator):
    page = visit(simulator, LAPTOP)
    tap(page, "Try a practice fight")
    oled = page.locator(".oled img")
    expect(page.locator(".prompt h2")).to_have_text("Thief: 5 AP")
    expect(oled).to_have_attribute("alt", re.compile("Selected: F3 "))
    tap(page, "Press down")
    expect(oled).to_have_attribute("alt", re.compile("Selected: F1 "))
    tap(page, "Press up", "Press ok")
    expect(page.locator(".prompt .target")).to_contain_text("≤ 14")
    expect(page.locator(".odds")).to_contain_text("70%")
    expect(oled).to_have_attribute("alt", re.compile("<= 14"))
    pixels = Image.open(io.BytesIO(base64.b64decode(oled.get_attribute("src").split(",")[1])))
    assert (pixels.size, pixels.mode, pixels.getextrema()) == ((128, 64), "1", (0, 255))
    look(page, "simulator-roll")

    tap(page, "Throw")
    sure, doubt = page.locator(".outcome .die"), page.get_by_role("button", name="Yes, ")
    expect(sure.or_(doubt).first).to_be_visible()
    if doubt.count():
        doubt.click()
    face = int(sure.first.inner_text())
    expect(page.locator(".outcome .verdict").first).to_contain_text("HIT" if face <= 14 else "MISS")
    expect(page.locator(".log")).to_contain_text("read by the camera")
    expect(page.locator(".read text")).to_contain_text(str(face))
    expect(page.locator(".tip b")).to_have_text(["2/4 The verdict", "3/4 Correct it"])
    look(page, "simulator-verdict")
    tv = visit(f"{simulator}#tv", TV)
    expect(tv.get_by_role("img", name=f"The camera read: {face}")).to_be_visible()
    look(tv, "tv-practice")
    phone = visit(simulator)
    expect(phone.locator(".outcome .die").first).to_have_text(str(face))
    look(phone, "phone-practice")


def test_the_page_shows_what_a_throw_at_a_menu_takes_and_follows_the_cursor(visit, serve):
    served = serve(camera=True)
    options = [Option(id="strike", label="Strike"), Option(id="lunge", label="Lunge")]
    roll = Roll(key="roll", title="At the Rat", die=D20, target="<= 14", odds="7/10")
    served.ask(Choose(key="act", title="Act", options=options, default="strike"), roll)
    page = visit(served.url)
    expect(page.locator(".prompt .watching")).to_contain_text(re.compile("Throw to take: Strike.*14.*70%"))
    look(page, "phone-throw-at-a-menu")
    served.post("/page/press", button="down")
    expect(page.locator(".prompt .watching")).to_contain_text("Throw to take: Lunge")
    tap(page, "Throw")
    until(lambda: served.state.answers)
    assert served.state.answers[0] == "lunge"


def test_the_board_is_learnt_in_one_click_and_a_phone_follows_and_scores_the_flicks(visit, serve):
    served = serve(camera=True)
    zones = ("black", "red", "orange", "yellow", "green", "blue", "white", "off")
    served.ask(Cubes(key="cubes", title="Attack", zones=zones, most=3))
    page = visit(served.url)
    expect(page.locator(".question")).to_contain_text("The camera has not seen your board")
    tap(page, "Learn the simulated board in one click", "Flick a cube")
    expect(page.locator(".prompt .verdict")).to_have_text("1 dmg")
    look(page, "phone-cubes")
    tap(page, "Score these cubes")
    over, doubt = page.get_by_text("The game is over"), page.locator(".question .option").first
    expect(over.or_(doubt)).to_be_visible()
    if doubt.count():
        doubt.click()
    expect(over).to_be_visible()
    assert served.state.answers == [[list(cube) for cube in served.table.cubes]]


def test_a_menu_that_a_flick_would_answer_offers_to_learn_the_board(visit, serve):
    served = serve(camera=True)
    menu = Choose(
        key="act", title="Act", options=[Option(id=id, label=id) for id in ("Hit", "Hew")], default="Hit"
    )
    served.ask(menu, Cubes(key="cubes", title="Attack", zones=ZONES, most=3))
    page = visit(served.url)
    tap(page, "Learn the simulated board in one click", "Flick a cube")
    expect(page.locator(".watching")).to_contain_text("1/3 cubes")
    assert served.state.answers == ["Hit"]


def test_with_no_board_learnt_the_cubes_are_entered_in_one_place(visit, serve):
    served = serve(camera=True)
    served.ask(Cubes(key="cubes", title="Attack", zones=ZONES, most=3))
    page = visit(served.url)
    tap(page, "Not now: use buttons")
    expect(page.get_by_role("img", name="Selected: - black")).to_be_visible()
    expect(page.get_by_role("button", name="Done (0 of 3)")).to_have_count(1)


def test_a_doubtful_cube_is_shown_beside_its_question_and_entry_starts_from_what_was_seen(visit, serve):
    served = serve(camera=True)
    served.ask(Cubes(key="cubes", title="Attack", zones=ZONES, most=3))
    page = visit(served.url)
    tap(page, "Learn the simulated board in one click")
    expect(page.locator(".watching")).to_contain_text("0/3 cubes")
    served.table.slide_cube(Cube(60, 70.1))
    expect(page.locator(".watching")).to_contain_text("1 in doubt")
    page.get_by_text("Enter the cubes instead").click()
    expect(page.get_by_role("button", name="Done (1 of 3)")).to_be_visible()
    tap(page, "Score these cubes")
    expect(page.get_by_role("img", name="The cubes in question")).to_be_visible()
    expect(page.get_by_text("Done (1 of 3)")).to_be_hidden()
    look(page, "phone-doubtful-cube")
    page.get_by_role("button", name="+").filter(has_text="orange").click()
    expect(page.get_by_text("The game is over")).to_be_visible()
    assert [sorted(cube) for cube in served.state.answers[0]] == [["orange", "yellow"]]


def test_a_hand_a_bump_and_the_lights_answer_nothing_and_scattered_cubes_give_an_order(visit, serve):
    served = serve(camera=True)
    options = [Option(id=colour, label=colour, colour=colour) for colour in ("red", "green", "blue")]
    order = Order(key="order", title="Initiative", options=options, by_cubes=True)
    served.ask(order, Roll(key="roll", title="Strike", die=D20))
    page = visit(served.url, LAPTOP)
    tap(page, "Scatter the cubes")
    expect(page.locator(".prompt h2")).to_have_text("Strike")
    expect(page.locator(".log")).to_contain_text("read by the camera")
    assert sorted(served.state.answers[0]) == ["blue", "green", "red"]

    def act(label):
        with page.expect_response("**/simulator/act") as reply:
            tap(page, label)
        assert reply.value.ok
        until(lambda: not served.table.busy)

    for label in ("Clear", "Pass a hand", "Bump", "Lights off"):
        act(label)
    expect(page.locator(".prompt .status")).to_contain_text("dark", ignore_case=True)
    act("Lights on")
    expect(page.locator(".prompt .status")).to_have_text("Throw d20")
    assert len(served.state.answers) == 1


def test_a_symbol_die_is_offered_for_teaching_only_until_it_is_known(visit, serve):
    served = serve(camera=True)
    served.ask(Roll(key="roll", title="Check", die=ACTION_DIE))
    page = visit(served.url)
    learn = page.get_by_role("button", name="Learn the simulated dice in one click")
    learn.click()
    expect(page.get_by_role("button", name="Throw", exact=True)).to_be_visible()
    tap(page, "Press down")
    expect(page.get_by_role("button", name="Throw", exact=True)).to_have_count(0)
    expect(learn).to_have_count(0)


def test_describing_a_die_points_to_teaching_only_until_it_is_known(visit, serve):
    served = serve(camera=True)
    served.do(lambda: served.play.start_just_dice("infinities"))
    while not served.prompt.card:
        served.answer(served.prompt.options[0].id)
    page = visit(served.url)
    advice = page.get_by_role("link", name="teach it the action die")
    expect(advice).to_be_visible()
    look(page, "phone-describing-a-die")
    tap(page, "Learn the simulated dice in one click")
    expect(advice).to_have_count(0)
