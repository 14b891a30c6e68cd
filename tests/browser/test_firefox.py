import pytest
from playwright.sync_api import expect

from tests.browser.scenes import attack, fight, full_table
from tests.browser.screens import CUT_OFF, PHONE, TV, tap

pytestmark = pytest.mark.browser


def test_firefox_shares_a_fight_with_chromium_and_fits_a_full_table_on_a_tv(firefox, visit, serve):
    served = fight(serve())
    chromium = visit(served.url)
    firefox.goto(served.url, PHONE)
    firefox.tap("Pick your hero", "Bard")
    firefox.shows(".piece", "BardHealth20")

    served.answer(attack(served))
    firefox.tap("20")
    expect(chromium.locator(".verdict")).to_contain_text("MISS")
    firefox.tap("Correct the roll: 20", "3")
    firefox.shows("dialog .verdict", "HIT")
    tap(chromium, "Adjust Bard Health: 20 of 20", "One less", "Adjust")
    firefox.shows(".undo", "20 → 19")
    firefox.look("firefox-correct")
    firefox.tap("Make the correction")
    expect(chromium.locator(".verdict")).to_contain_text("HIT")
    served.answer("end", [20])
    firefox.shows(".your-turn", "Your turn, Bard")
    firefox.look("firefox-your-turn")
    chromium.close()

    full_table(served, on_a_map=True)
    firefox.goto(f"{served.url}/#tv", TV)
    firefox.shows(".tv .panels", "Assassin")
    firefox.look("firefox-tv")
    assert firefox.evaluate(CUT_OFF) == []
