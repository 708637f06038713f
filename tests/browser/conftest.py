import os
import shutil
from contextlib import closing

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from webui.app import create_app
from webui.server import Server, listen
from webui.services import open_services

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 760}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
RECORD_SPEECH = "window.spoken = []; speechSynthesis.speak = (said) => spoken.push(said.text);"

expect.set_options(timeout=40_000)


@pytest.fixture(scope="session")
def browser():
    # The shell is Chromium without its own windows and toolbars, and so much cheaper.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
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
def open_page(browser):
    """Each page has its own cookies. A script error or a breach of policy fails the test."""
    errors, contexts = [], []

    def open_page(**device):
        contexts.append(browser.new_context(**device))
        page = contexts[-1].new_page()
        page.add_init_script(RECORD_SPEECH)
        page.on("pageerror", errors.append)
        page.on("console", lambda said: "Security Policy" in said.text and errors.append(said.text))
        page.on("dialog", lambda question: question.accept())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(open_page):
    return open_page(viewport=LAPTOP)


@pytest.fixture
def open_phone(open_page):
    return lambda: open_page(viewport=PHONE, is_mobile=True, has_touch=True)


@pytest.fixture
def address(home):
    """Of a server in this process, for which loopback stands in for the home network."""
    with (
        open_services(home, addresses=lambda: ["127.0.0.1"]) as services,
        listen(0) as listener,
        closing(Server(create_app(services, "token"), listener)),
    ):
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/?token=token"
