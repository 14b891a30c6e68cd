import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.firefox import running
from tests.browser.screens import PATIENCE_MS, PHONE


@pytest.fixture(scope="package")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=["--disable-gpu", "--no-proxy-server"], timeout=PATIENCE_MS
        )


@pytest.fixture
def firefox(tmp_path_factory):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("firefox is not on the PATH")
    with running(program, tmp_path_factory.mktemp("firefox")) as browser:
        yield browser
    assert not browser.errors


@pytest.fixture
def visit(browser):
    """Opens an address on a screen of its own. A script error or a breach of the CSP fails the test."""
    contexts, errors = [], []

    def open_page(url, size=PHONE):
        contexts.append(browser.new_context(viewport=size, reduced_motion="reduce"))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        page.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
