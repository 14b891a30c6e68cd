"""What a newcomer can see, reach and have explained."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from device.camera.observations import TOO_DARK, Unreadable
from engine.games import load_game
from tests.browser.scenes import DOI, fight, full_table, open_at
from tests.browser.screens import CUT_OFF, TV, at_prompt, look, play, tap
from tests.engine.games.dungeons_of_infinity.scenes import card, mapped

pytestmark = pytest.mark.browser

SMALLEST_ON_A_TV_PX = 20


def assert_accessible(page):
    rules = {
        "resultTypes": ["violations"],
        "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    }
    results = Axe().run(page, options=rules)
    assert not results.violations_count, results.generate_report()


def test_five_heroes_in_two_fights_fit_a_tv(visit, serve):
    served = serve()
    tv = visit(f"{served.url}/#tv", TV)
    for on_a_map in (False, True):
        full_table(served, on_a_map=on_a_map).answer("end", [3, 17, 9])
        at_prompt(tv, served.prompt_id)
        look(tv, f"tv-five{'-map' if on_a_map else ''}")
        assert tv.evaluate(CUT_OFF) == []
        assert tv.locator(".piece h3").last.bounding_box()["height"] >= SMALLEST_ON_A_TV_PX


def test_undo_and_the_map_keep_their_places_on_a_phone(visit, serve):
    state, _ = mapped("-1-2-3-4-5-6-7-8-9-0-T-A-M-R-S-", "Monk")
    card(state, "heroes", "Monk", ap=5)
    served = open_at(serve(), state)
    page = visit(served.url)
    frame = page.locator(".map .frame")

    def places():
        at_prompt(page, served.prompt_id)
        return page.locator(".undo").bounding_box(), frame.bounding_box()

    first = places()
    served.answer("move")
    assert places() == first
    expect(frame).to_contain_class("zoomed")
    look(page, "phone-map")
    frame.evaluate("frame => frame.scrollTo(40, 0)")
    served.do(lambda: served.play.adjust(served.play.match.game.dials(served.play.match.state)[0].id, -1))
    assert places() == first
    assert frame.evaluate("frame => frame.scrollLeft") == 40
    served.answer(next(one.id for one in served.prompt.options if "new" in one.label))
    assert places() == first
    assert frame.evaluate("frame => frame.scrollLeft") == 40


def test_terms_numbers_and_house_rules_explain_themselves_and_darkness_is_a_warning(visit, serve):
    game, served = load_game(DOI), serve()
    served.appliance.has_camera = True
    rule = game.switches[-3]
    fight(served, switches=[rule.id])
    page = visit(served.url)
    toast = page.locator("#toast")
    at_prompt(page, served.prompt_id)
    served.daemon.post(lambda: served.daemon.saw(served.appliance.watcher.watch, Unreadable(TOO_DARK)))
    expect(page.locator(".prompt .trouble")).to_have_text(TOO_DARK)
    page.locator("p.target .term").click()
    expect(toast).to_contain_text(f"succeeds on {served.prompt.on_throw.roll.target[3:]} or lower")
    look(page, "phone-dark")
    served.see(3)
    page.locator(".verdict .term").click()
    expect(toast).to_have_text(f"Hit: {game.glossary['Hit']}")
    look(page, "phone-term")
    page.locator(".in-force").get_by_text(rule.label).click()
    expect(toast).to_contain_text(rule.help)
    page.get_by_role("button", name="Adjust Monk AP").click()
    expect(page.locator("dialog")).to_contain_text(game.glossary["AP"])
    tap(page, "Close", "Table menu", "What the terms mean")
    expect(page.locator("dt")).to_have_text(list(game.glossary))
    assert_accessible(page)


def test_every_view_passes_the_accessibility_check(visit, serve):
    served = full_table(serve(), on_a_map=True)
    served.answer("end")
    page = visit(served.url)
    play(page, served, [3] * served.prompt.count)
    look(page, "phone-five", whole=True)
    assert_accessible(page)
    for view, drawn in (("games", ".game"), ("cards", ".deck"), ("history", ".saved"), ("setup", "select")):
        page.goto(f"{served.url}/#{view}")
        expect(page.locator(drawn).first).to_be_attached()
        assert_accessible(page)
    page.set_viewport_size(TV)
    page.goto(f"{served.url}/#tv")
    at_prompt(page, served.prompt_id)
    assert_accessible(page)
