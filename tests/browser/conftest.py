import os
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from benchmarks.fake_phone import QUIET, chromium_path
from webui.app import create_app
from webui.server import Server, listen
from webui.services import open_services

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 760}
RECORD_SPEECH = "window.spoken = []; speechSynthesis.speak = (said) => spoken.push(said.text);"

expect.set_options(timeout=40_000)


@pytest.fixture(scope="session")
def launch_browser():
    path = chromium_path()

    def launch_browser(switches=()):
        try:
            where = {"executable_path": path} if path else {"channel": "chrome"}
            return playwright.chromium.launch(args=[*QUIET, *switches], **where)
        except Error:
            if path or os.environ.get("CI"):
                raise
            pytest.skip("needs Chromium or Chrome: install one, or name it in CHROMIUM")

    with sync_playwright() as playwright:
        yield launch_browser


@pytest.fixture(scope="session")
def browser(launch_browser):
    with closing(launch_browser()) as browser:
        yield browser


@pytest.fixture
def open_page(browser):
    """Each page has its own cookies. A script error or a breach of policy fails the test."""
    errors, contexts = [], []

    def open_page(browser=browser, **device):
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


@contextmanager
def serving(home, port=0):
    """The services and the address of a server in this process. Loopback is its home network."""
    with (
        open_services(home, addresses=lambda: ["127.0.0.1"]) as services,
        listen(port) as listener,
        closing(Server(create_app(services, "token"), listener)),
    ):
        yield services, f"http://127.0.0.1:{listener.getsockname()[1]}/?token=token"


@pytest.fixture
def address(home):
    with serving(home) as (_, address):
        yield address
