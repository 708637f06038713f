"""Back, Forward and reload, on every screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.support import button, start


def expect_screen(page, screen):
    expect(page.locator("body")).to_have_attribute("data-screen", screen)


@pytest.mark.parametrize(
    ("buttons", "title", "text"),
    [
        (["Check cards"], "#decks-title", "Check these cards"),
        (["Decks"], "#decks-title", "Decks"),
        (["Train"], "#training-title", "Train the camera"),
        (["Train", "Open Starter"], "#training-title", "Starter"),
        (["Past games"], "#leave-past", "Back"),
    ],
)
def test_a_screen_outlasts_a_reload_and_back_returns_from_it(page, address, buttons, title, text):
    page.goto(address)
    button(page, "Menu").click()
    for name in buttons:
        button(page, name).click()
    for then in page.reload, lambda: None:
        expect(page.locator(title)).to_be_visible()
        expect(page.locator(title)).to_contain_text(text)
        then()
    for _ in buttons:
        page.go_back()
    expect_screen(page, "setup")
    assert "token" not in page.url


def test_back_from_the_decks_lets_the_camera_score_again(page, address):
    start(page, address, "Ann", "Bob")
    button(page, "Menu").click()
    for step, paused in (button(page, "Decks").click, True), (page.go_back, False):
        with page.expect_response(lambda reply: reply.url.endswith("/pause")) as answer:
            step()
        assert answer.value.json() == {"paused": paused}
    expect_screen(page, "game")
    page.go_forward()
    expect_screen(page, "decks")


@pytest.mark.parametrize(
    "place", ["#game", "#nowhere", "#decks/pictures/gone%", "#training/deck/x"]
)
def test_an_address_that_leads_nowhere_shows_the_first_screen(page, address, place):
    page.goto(address + place)
    expect_screen(page, "setup")
    page.wait_for_url("**/#setup")
