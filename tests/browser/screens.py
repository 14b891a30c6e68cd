"""Fingers for the page. With TABLESIDE_SCREENSHOTS set to a folder, the tests save what they see."""

import os
from pathlib import Path

from playwright.sync_api import expect

from tests.fakes.waiting import PATIENCE_S

PHONE, LAPTOP, TV = ({"width": w, "height": h} for w, h in ((390, 844), (1440, 900), (1920, 1080)))
PATIENCE_MS = PATIENCE_S * 1000
CUT_OFF = """() => [...document.querySelectorAll(".piece, .prompt, .outcome")].filter((part) => {
  const [box, column] = [part, part.closest(".column")].map((one) => one.getBoundingClientRect());
  return box.bottom > Math.min(column.bottom, innerHeight) + 1 || box.right > column.right + 1;
}).map((part) => part.textContent)"""


def tap(within, *labels):
    for label in labels:
        within.get_by_role("button", name=label, exact=True).last.click()


def at_prompt(page, prompt_id):
    prompt = page.locator(".prompt")
    expect(prompt).to_have_attribute("data-id", str(prompt_id))
    return prompt


def screenshot_path(name):
    folder = os.environ.get("TABLESIDE_SCREENSHOTS")
    return folder and Path(folder, f"{name}.png")


def look(page, name, *, whole=False):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{name} scrolls sideways"
    if path := screenshot_path(name):
        page.wait_for_timeout(300)
        page.screenshot(path=path, full_page=whole)


def _option(prompt, id):
    option = prompt.locator(f'.option[data-key="{id}"]')
    if not option.is_visible():
        prompt.locator("summary").click()
    return option


def enter(page, prompt_id, asked, value):
    """Gives any prompt its value, as a player does where there is no camera."""
    prompt = at_prompt(page, prompt_id)
    options = {option.id: option for option in getattr(asked, "options", ())}
    match asked.type:
        case "choose":
            _option(prompt, value).click()
            if options[value].warning:
                tap(page, "Go ahead anyway")
        case "several":
            for id in [*(id for id in asked.default if id not in value), *set(value) - set(asked.default)]:
                _option(prompt, id).click()
            prompt.get_by_role("button", name="Done (").click()
        case "order":
            for id in value[:-1] or value:
                prompt.locator(".option").filter(has=page.get_by_text(options[id].label, exact=True)).click()
        case "number" if prompt.locator(".faces").count():
            tap(prompt, str(value))
        case "number" | "text":
            prompt.locator("input").fill(str(value))
            tap(prompt, "OK")
        case "roll":
            tap(prompt, *map(asked.label, value), *(["Use these dice"] if asked.count > 1 else []))
        case "cubes":
            tap(prompt, *(f"One more on {'/'.join(cube)}" for cube in value))
            prompt.get_by_role("button", name="Done (").click()
    expect(prompt).not_to_have_attribute("data-id", str(prompt_id))


def play(page, served, *values):
    for value in values:
        enter(page, served.prompt_id, served.prompt, value)
