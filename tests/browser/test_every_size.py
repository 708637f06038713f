"""Every game in mid-play, on a laptop, a tablet, a small phone and a television."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.conftest import serving
from tests.browser.support import look
from tests.browser.test_access_for_all import SMALL_PHONE, TOO_WIDE, command, post
from tests.browser.test_game_night import TELEVISION
from tests.every_game.test_saved_formats import FIXTURES

# Of the table and of the first button, those that do not begin on the first screen.
OUT_OF_VIEW = """() => ["#board", "#cards .playing-card", "#offers button"].filter((part) => {
  const shown = [...document.querySelectorAll(part)].find((one) => one.checkVisibility());
  return shown && shown.getBoundingClientRect().bottom > innerHeight;
})"""
CUT_OFF = """() => [...document.querySelectorAll("#cards, #tiles, #now, #history")]
  .filter((box) => box.scrollHeight > box.clientHeight + 1).map((box) => `${box.id} is cut off`)"""
TABLET = {"width": 768, "height": 1024}


def test_the_table_and_the_main_button_are_on_the_first_screen(page, open_page, home):
    home.mkdir()
    with closing(sqlite3.connect(home / "games.sqlite")) as db:
        db.executescript((FIXTURES / "games.sql").read_text("utf-8"))
    phone, tv = open_page(viewport=SMALL_PHONE, is_mobile=True), open_page(viewport=TELEVISION)
    tablet, faults = open_page(viewport=TABLET, is_mobile=True), {}
    with serving(home) as (services, address):
        page.goto(address)
        tablet.goto(address)
        tv.goto(address.replace("/?", "/tv?"))
        phone.goto(post(page, "invite")["invitation"]["url"])
        post(phone, "name", name="Ann")
        post(page, "start/crazy-eights", players=["Ann", "Bob"])  # newer than the saved ones
        command(page, "Act", kind="play", fields={"card": "7H"})
        for game_id in services.manager.saved_ids():
            game = post(page, f"games/{game_id}/open")["game"]
            while game["winners"] is not None:
                game = command(page, "Undo")["game"]
            while game["dispute"]:
                game = command(page, "Withdraw", dispute=game["dispute"]["key"])["game"]
            for size, screen in (
                ("laptop", page),
                ("tablet", tablet),
                ("phone", phone),
                ("tv", tv),
            ):
                expect(screen.locator("body")).to_have_attribute("data-game", game["name"])
                expect(screen.locator("#finale:visible, #dispute:visible")).to_have_count(0)
                look(screen, f"every-{size}-{game['name']}")
                checks = OUT_OF_VIEW, TOO_WIDE, *[CUT_OFF] * (screen is tv)
                if found := [fault for check in checks for fault in screen.evaluate(check)]:
                    faults[game["name"], size] = found
    assert faults == {}
