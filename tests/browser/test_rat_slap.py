from playwright.sync_api import expect

from tests.browser.cards import choose_game, expect_whole
from tests.browser.support import button, expect_totals, look
from tests.every_game.test_random_play import GAMES
from vision.render.faces.film import FaceFilm
from vision.render.film import write_video


def test_a_filmed_game_is_ruled_on(page, launch, tmp_path):
    film = FaceFilm("standard")
    clips = (
        *(film.wait(1), film.land("JH"), film.land("4S", bearing=270), film.sweep(), film.wait(1)),
        *(film.land("7C"), film.land("7D", bearing=270), film.slap(bearing=270), film.wait(1)),
    )
    video = write_video(tmp_path / "slap.mp4", (frame for clip in clips for frame in clip))
    page.goto(launch("play", "--camera", video)[1])
    expect(page.get_by_role("radio")).to_have_count(len(GAMES))
    choose_game(page, "Egyptian Rat Slap", "Ann", "Bob")
    look(page, "chooser")
    button(page, "Start the game").click()

    expect(page.locator("#headline")).to_have_text("Good slap: Bob takes the pile")
    for card in ("7 of clubs", "7 of diamonds"):
        expect(page.locator("#news").get_by_label(card)).to_be_visible()
    expect(page.locator("#moves .heading p")).to_have_text(
        [
            "Bob won the slap",
            "Bob turned up the 7 of diamonds",
            "Ann turned up the 7 of clubs",
            "Ann took 2 cards",
            "Bob turned up the 4 of spades",
            "Ann turned up the jack of hearts",
        ]
    )
    look(page, "rat-slap")
    button(page, "The pile is taken").click()
    expect_totals(page, 26, 26)
    page.set_viewport_size({"width": 360, "height": 720})
    expect_whole(page)
