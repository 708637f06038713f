import os
import shutil

import pytest
from playwright.sync_api import Error, expect, sync_playwright

LAPTOP = {"width": 1366, "height": 768}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
RECORD_SPEECH = "window.spoken = []; speechSynthesis.speak = (said) => spoken.push(said.text);"

expect.set_options(timeout=40_000)


@pytest.fixture(scope="session")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        try:
            where = {"executable_path": path} if path else {"channel": "chrome"}
            browser = playwright.chromium.launch(args=QUIET, **where)
        except Error:
            if path or os.environ.get("CI"):
                raise
            pytest.skip("needs Chromium or Chrome: install one, or name it in CHROMIUM")
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """Fails the test on a script error or a breach of the content security policy."""
    errors = []
    with browser.new_context(viewport=LAPTOP) as context:
        page = context.new_page()
        page.add_init_script(RECORD_SPEECH)
        page.on("pageerror", errors.append)
        page.on("console", lambda said: "Security Policy" in said.text and errors.append(said.text))
        yield page
    assert errors == []
