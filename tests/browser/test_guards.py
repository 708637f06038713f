"""What only a real browser can show: its cookies, its policies and its downloads."""

import threading
from pathlib import Path

import numpy as np
from playwright.sync_api import expect
from werkzeug import Response
from werkzeug.serving import make_server

from tests.browser.conftest import PHONE
from tests.browser.support import button, from_menu, look, start
from vision.capture.photos import as_jpeg

GAME = Path(__file__).parents[1] / "fixtures" / "lingo-format-1.tableside-game"
PICTURE_LOADS = """url => new Promise((done) => Object.assign(new Image(),
    { onload: () => done(true), onerror: () => done(false), src: url }))"""
POST = """url => fetch(url, { method: "POST", mode: "no-cors", credentials: "include" })
    .catch(() => {}).then(() => {})"""


def test_another_page_open_on_the_host_can_neither_act_nor_see(page, address):
    """It is on another port of this machine, so the browser sends our cookie with its requests."""
    start(page, address, "Ann", "Bob")
    ours = address.partition("?")[0]
    page.request.post(f"{ours}internal/photo", data=as_jpeg(np.zeros((48, 64, 3), np.uint8)))
    neighbour = make_server("127.0.0.1", 0, Response("<p>Hello", mimetype="text/html"))
    threading.Thread(target=neighbour.serve_forever, daemon=True).start()
    try:
        other = page.context.new_page()
        other.goto(f"http://127.0.0.1:{neighbour.port}/")
    finally:
        neighbour.shutdown()

    seen = [tab.evaluate(PICTURE_LOADS, f"{ours}internal/picture") for tab in (page, other)]
    assert seen == [True, False]
    for tab, games_left in ((other, 1), (page, 0)):
        tab.evaluate(POST, f"{ours}internal/games/1/delete")
        assert len(page.request.get(f"{ours}internal/games").json()["games"]) == games_left


def test_a_game_file_comes_in_and_goes_out(page, address):
    start(page, address, "Ann", "Bob")
    from_menu(page, "Past games")
    page.locator("#game-file").set_input_files(GAME.with_name("invitation-format-1.json"))
    expect(page.locator("#toast")).to_contain_text("invitation-format-1.json is damaged")
    with page.expect_file_chooser() as chooser:
        button(page, "Import a game").click()
    chooser.value.set_files(GAME)
    games = page.locator("#past-games li")
    expect(games.filter(has_text="Ann")).to_contain_text("finish the game first")
    with page.expect_download() as download:
        games.filter(has_text="Zoë").get_by_role("link", name="Game file").click()
    assert download.value.suggested_filename.endswith(".tableside-game")
    look(page, "game-files")
    page.set_viewport_size(PHONE)
    look(page, "game-files-phone")
