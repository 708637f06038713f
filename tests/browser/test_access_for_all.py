"""The page by keyboard, by screen reader, on a small phone and on a television."""

from urllib.parse import urljoin

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.support import button, expect_totals, from_menu, invite, look, sit, square

SMALL_PHONE = {"width": 360, "height": 640}
# WCAG 2.2 at AA, which brings in the size of touch targets, and axe's own advice.
RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# The board's squares are all alike, so the middle one stands for the rest.
AUDIT = """async (tags) => {
  // What is still fading in has too little contrast.
  for (const animation of document.getAnimations()) animation.finish();
  const context = { exclude: ['#board > :not([data-square="7,7"])'] };
  // Preloading copies the style sheets into the page, which its policy refuses.
  const options = { runOnly: tags, resultTypes: ["violations"], preload: false };
  const { violations } = await axe.run(context, options);
  return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}"""
TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll("dialog[open]")]
  .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.id || "page")"""


def audit(page, name):
    look(page, f"access-{name}")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)  # The content security policy would refuse a script element.
    assert page.evaluate(AUDIT, RULES) == [], name
    assert page.evaluate(TOO_WIDE) == [], name


def post(page, path, **body):
    answer = page.request.post(urljoin(page.url, f"/internal/{path}"), data=body)
    assert answer.ok, answer.text()
    return answer.json()


def command(page, kind, /, **details):
    revision = page.request.get(urljoin(page.url, "/internal/state")).json()["game"]["revision"]
    return post(page, "command", revision=revision, command={"do": kind, **details})


def start(page, game, players=("Ann", "Bob"), **choices):
    post(page, f"start/{game}", players=players, **choices)
    expect(page.locator("body")).to_have_attribute("data-game", game)


@pytest.fixture
def small_page(open_page, address):
    """The shared screen at a phone's width, so that one visit checks both rules and width."""
    page = open_page(viewport=SMALL_PHONE, reduced_motion="reduce")
    page.goto(address)
    expect(page.locator("#setup")).to_be_visible()
    return page


def test_the_screens_around_a_game(small_page):
    page = small_page
    audit(page, "chooser")
    for name, ready in (
        ("Decks", "#deck-list li"),
        ("Train", "#subjects li"),
        ("Check cards", "#check-finding h3"),
    ):
        from_menu(page, name)
        expect(page.locator(ready).first).to_be_visible()
        expect(page.locator("main")).to_be_focused()
        audit(page, name)
        button(page, "Back to setup").click()

    start(page, "peace", deck="Starter")
    for seat, card in enumerate(([1, 12], [4, 13])):
        command(page, "TurnCard", seat=seat, card=card)
    expect(page.locator("#moves li")).to_be_visible()
    audit(page, "peace")

    start(page, "uno")
    for card in ("red-7", "blue-2"):
        page.locator("#offers button").first.click()
        page.locator("#ask").get_by_label(card.replace("-", " ")).click()
        expect(page.locator("#moves").get_by_label(card.replace("-", " "))).to_be_visible()
    audit(page, "uno")

    from_menu(page, "Past games")
    expect(page.locator("#past-games li")).to_have_count(2)
    audit(page, "past")


def tab_to(page, control, most=12):
    for _ in range(most):
        page.keyboard.press("Tab")
        if control.evaluate("(element) => element === document.activeElement"):
            return expect(control).not_to_have_css("outline-style", "none")
    raise AssertionError(f"{most} presses of Tab do not reach {control}")


def test_a_turn_by_keyboard_is_told_to_a_phone_and_challenged(page, open_page, address):
    page.goto(address)
    expect(page.locator("#setup")).to_be_visible()
    start(page, "lingo")
    phone = open_page(viewport=SMALL_PHONE, is_mobile=True, has_touch=True, reduced_motion="reduce")
    sit(phone, invite(page), "Bob")
    expect(page.locator("#open-invite")).to_be_focused()

    tab_to(page, square(page, 7, 7))
    for key in ("ArrowLeft", "Enter", *"cat", "Enter"):
        page.keyboard.press(key)
    expect(square(page, 7, 6)).to_be_focused()
    expect(square(page, 7, 6)).to_have_accessible_name("Row 8, column 7: C, new")
    tab_to(page, button(page, "Done"), most=3)  # and not through the other squares
    page.keyboard.press("Enter")
    expect_totals(page, 3, 0)
    expect(page.locator("#now")).to_be_focused()  # Done is disabled now.
    expect(phone.locator("#told")).to_have_text("Ann scores 3 for cat, making 3. Bob to play.")
    audit(page, "lingo")
    audit(phone, "lingo-phone")
    assert square(phone, 7, 7).bounding_box()["width"] >= 24

    tab_to(page, button(page, "Challenge"))
    page.keyboard.press("Enter")
    tab_to(page, button(page, "CAT is no word"))
    page.keyboard.press("Enter")
    tab_to(page, button(page, "The table"))
    page.keyboard.press("Enter")
    expect(phone.locator("#dispute")).to_be_visible()
    audit(phone, "dispute-phone")
    tab_to(page, page.locator("#votes [data-key='1-true']"))
    page.keyboard.press("Enter")
    expect(page.locator("#dispute")).to_be_hidden()
    expect(button(page, "Challenge")).to_be_focused()  # although it was redrawn meanwhile

    from_menu(phone, "Help")
    audit(phone, "help-phone")

    for width, height in ((1920, 1080), (3840, 2160)):
        page.set_viewport_size({"width": width, "height": height})
        look(page, f"access-television-{height}")
        smallest = page.evaluate(
            """() => Math.min(...[...document.querySelectorAll("main p, main button, .note")]
              .filter((one) => one.checkVisibility())
              .map((one) => parseFloat(getComputedStyle(one).fontSize)))"""
        )
        assert smallest >= height / 64
        assert page.locator("#board").bounding_box()["height"] >= height * 0.6
        assert page.evaluate("document.documentElement.scrollHeight") <= height
