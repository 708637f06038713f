"""What players do on the page in a card game."""

from playwright.sync_api import expect

from tests.browser.support import button, name_players


def choose_game(page, title, *names):
    page.get_by_role("radio", name=title, exact=True).check()
    name_players(page, *names)


def start_cards(page, address, title, *names):
    page.goto(address)
    choose_game(page, title, *names)
    expect(page.get_by_label("With the deck")).not_to_have_value("")
    button(page, "Start the game").click()
    expect(page.locator("body")).to_have_attribute("data-screen", "game")


def pick(page, *pictures):
    """Taps pictures, by name, in the open picker."""
    for name in pictures:
        page.locator("#ask .pictures").get_by_role("button", name=name, exact=True).click()
    expect(page.locator("#ask")).to_be_hidden()


def expect_whole(page):
    """No picture is broken, and nothing is wider than the screen."""
    page.wait_for_function(
        "() => [...document.querySelectorAll('.face img')].every((img) => img.naturalWidth)"
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
