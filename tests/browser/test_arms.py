"""The questions that a live table raises, answered on the laptop and on phones."""

from itertools import chain

from playwright.sync_api import expect

from tests.browser.cards import choose_game, expect_whole
from tests.browser.support import button, invite, look, sit
from vision.render.faces.film import FaceFilm
from vision.render.film import write_video


def test_bluff_is_followed_with_one_tap_for_the_value(page, open_phone, launch, tmp_path):
    film = FaceFilm("standard")
    clips = (
        *(film.wait(1), film.land("back", "back"), film.wait(1)),
        *(film.land("back", bearing=210), film.wait(2)),
    )
    video = write_video(tmp_path / "bluff.mp4", chain(*clips))
    page.goto(launch("play", "--camera", video)[1])
    choose_game(page, "Bluff", "Ann", "Bob", "Cy")
    button(page, "Start the game").click()
    expect(page.locator("#questions h3")).to_have_text("Ann laid 2 cards. Of which value?")
    invitation = invite(page)
    ann, bob = (sit(open_phone(), invitation, name) for name in ("Ann", "Bob"))
    look(page, "bluff-value")
    look(ann, "bluff-value-phone")
    expect_whole(ann)

    button(ann.locator("#questions"), "7").click()
    expect(bob.locator("#questions h3")).to_have_text("Who laid those cards?")
    look(bob, "bluff-whose-phone")
    button(bob.locator("#questions"), "Bob").click()
    expect(page.locator("#moves .heading p")).to_have_text(
        ["Bob claimed one 7", "Ann claimed two 7s"]
    )
    expect(page.locator("#questions h3")).to_have_count(0)
    look(page, "bluff-followed")
