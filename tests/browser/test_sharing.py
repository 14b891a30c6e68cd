"""Two screens at once."""

import pytest
from playwright.sync_api import expect

from engine.dice import D20
from engine.prompts import Roll
from tests.browser.scenes import DOI, attack, fight
from tests.browser.screens import at_prompt, look, play, tap

pytestmark = pytest.mark.browser


def test_open_sheets_outlast_the_other_phones_moves(visit, serve):
    served = fight(serve())
    served.answer(attack(served), [20])
    ann, bob = visit(served.url), visit(served.url)
    health = lambda: [hero.health for hero in served.state.heroes]  # noqa: E731

    tap(bob, "Adjust Monk Health: 20 of 20", "One less", "One less")
    tap(ann, "Adjust Bard Health: 20 of 20", "One less", "Adjust")
    at_prompt(bob, served.prompt_id)
    expect(ann.locator("dialog")).to_have_count(0)
    tap(bob, "Adjust")
    expect(ann.locator(".undo")).to_contain_text("20 → 18")
    assert health() == [18, 19]

    # Both enter the same wound, and it counts once.
    for phone in (ann, bob):
        tap(phone, "Adjust Bard Health: 19 of 20", "One less")
    tap(ann, "Adjust")
    expect(bob.locator(".undo")).to_contain_text("19 → 18")
    tap(bob, "Adjust")
    expect(bob.locator("dialog .refused")).to_contain_text("from 19 to 18")
    look(bob, "phone-adjust")
    tap(bob, "Adjust")
    expect(bob.locator("dialog")).to_have_count(0)
    assert health() == [18, 18]

    tap(bob, "Correct the roll: 20", "3")
    expect(bob.locator("dialog .verdict")).to_contain_text("HIT")
    ann.locator(".undo").click()
    expect(bob.locator(".undo")).to_contain_text("20 → 18")
    tap(bob, "Make the correction")
    expect(ann.locator(".outcome .verdict")).to_contain_text("HIT")
    assert health() == [18, 19]

    tap(bob, "Correct the roll: 3")
    ann.locator(".undo").click()
    expect(bob.locator(".outcome .verdict")).to_contain_text("MISS")
    tap(bob, "5")
    expect(bob.locator("dialog .refused")).to_contain_text("undone or corrected meanwhile")


def test_what_is_half_entered_stays_until_its_question_is_answered(visit, serve):
    served = serve()
    served.post("/page/start", game=DOI)
    mode = served.prompt.options[0].id
    served.answer(mode)
    assert served.prompt.type == "text"
    page = visit(served.url)
    box = at_prompt(page, served.prompt_id).locator("input")
    box.fill("The Sunken Cr")
    served.post("/api/undo", id=served.prompt_id)
    at_prompt(page, served.prompt_id)
    served.answer(mode)
    expect(box).to_have_value("The Sunken Cr")

    fight(served, unknown=["defense"]).answer(attack(served), [3])
    at_prompt(page, served.prompt_id)
    form = page.locator(".prompt > div:last-child > *").element_handle()
    served.do(lambda: served.play.adjust(served.play.match.game.dials(served.play.match.state)[0].id, -1))
    at_prompt(page, served.prompt_id)
    assert form.evaluate("form => form.isConnected")
    play(page, served, 1)

    volley = Roll(key="roll", title="Volley", die=D20, count=2)
    served.ask(volley, volley)
    tap(at_prompt(page, served.prompt_id), "7")
    served.answer([1, 2])
    expect(at_prompt(page, served.prompt_id).locator(".slot")).to_have_text(["?", "?"])


def test_a_die_is_corrected_before_and_after_the_card_question_that_follows_it(visit, serve):
    served = fight(serve(), unknown=["defense"])
    served.answer(attack(served), [3])
    assert served.prompt.card.field == "defense"
    page = visit(served.url)
    tap(page, "Correct the roll: 3", "4")
    expect(page.locator("dialog")).to_contain_text(f"waits for an answer to “{served.prompt.title}”")
    tap(page, "Make the correction")
    expect(page.locator(".outcome .die")).to_have_text("4")
    look(page, "phone-card-question")
    play(page, served, 1)
    tap(page, "Correct the roll: 4", "5")
    expect(page.locator("dialog .verdict")).to_contain_text("HIT")


def test_games_follows_other_screens_and_comes_back_with_the_device(visit, serve):
    served = serve()
    page = visit(f"{served.url}/#games")
    offer = page.get_by_role("region", name="Dungeons of Infinity", exact=True)
    offer.locator("summary").click()
    served.post("/page/switch", game=DOI, switch="map", on=True)
    expect(offer.locator("summary")).to_contain_text("1 on")
    expect(offer.locator(":checked")).to_be_visible()
    served.post("/page/start", game=DOI)
    expect(page.get_by_role("button", name="Continue Dungeons")).to_be_visible()

    page.get_by_role("link", name="Play", exact=True).click()
    at_prompt(page, served.prompt_id)
    served.close()
    page.get_by_role("link", name="Games").click()
    expect(page.locator("h1")).to_have_text("Waiting for the device")
    served.start()
    expect(page.get_by_role("button", name="Continue Dungeons")).to_be_visible()


def test_each_phone_shows_its_hero_first_and_calls_their_turn(visit, serve):
    served = fight(serve())
    monk, bard = visit(served.url), visit(served.url)
    tap(monk, "Pick your hero", "Monk")
    tap(bard, "Pick your hero", "Bard")
    expect(monk.locator(".your-turn")).to_have_text("Your turn, Monk")
    expect(bard.locator(".piece").first).to_contain_text("BardHealth")
    expect(bard.locator(".your-turn")).to_be_empty()
    look(monk, "phone-your-turn")
    served.answer("end", [20])
    bard.reload()
    expect(bard).to_have_title("Your turn, Bard")
    expect(monk.locator(".your-turn")).to_be_empty()


def test_a_phone_that_deletes_a_game_waits_for_the_device(visit, serve):
    served = fight(serve(pairing=True))
    page = visit(f"{served.url}/#{served.appliance.pairing.invite()}")
    at_prompt(page, served.prompt_id)
    page.get_by_role("link", name="History").click()
    saved = lambda: served.do(served.play.store.matches.saved)  # noqa: E731

    tap(page, "Delete", "Delete it")
    expect(page.locator("dialog")).to_contain_text("Confirm on the device")
    look(page, "phone-approval")
    tap(page, "Cancel")
    expect(page.locator("#toast")).to_contain_text("cancelled")
    assert saved()
    tap(page, "Delete", "Delete it")
    expect(page.locator("dialog")).to_contain_text("Confirm on the device")
    for button in ("down", "ok"):
        served.daemon.press(button)
    expect(page.get_by_role("button", name="Delete")).to_have_count(0)
    expect(page.locator("dialog")).to_have_count(0)
    assert not saved()


def test_scenario_lost_is_asked_about_and_shows_the_way_back(visit, serve):
    served = fight(serve())
    page = visit(served.url)
    tap(page, "Table menu")
    served.answer(attack(served), [20])
    at_prompt(page, served.prompt_id)
    before = served.state
    tap(page, "Scenario lost")
    expect(page.locator("dialog")).to_contain_text("end the game for everyone")
    assert served.state == before
    tap(page, "Go ahead")
    expect(page.get_by_text("The game is over")).to_be_visible()
    look(page, "phone-lost")
    page.get_by_role("button", name="Not over?").click()
    expect(page.get_by_text("The game is over")).to_have_count(0)
    assert served.state == before
