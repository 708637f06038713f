"""Whole games, on a shared screen and phones."""

import csv
import json

from PIL import Image
from playwright.sync_api import expect

from tests.browser.support import (
    button,
    expect_totals,
    from_menu,
    invite,
    look,
    name_players,
    sit,
    square,
    start,
    type_word,
)
from tests.support import across, down, photograph

NAMES = "Ann", "Bob", "Cy"


def play(page, row, col, word, direction="Across →"):
    expect(button(page, "Pass")).to_be_enabled()
    type_word(page, row, col, word, direction)
    button(page, "Done").click()


def draw(page, name, letter):
    page.get_by_role("textbox", name=f"{name} drew").fill(letter)
    with page.expect_response("**/command"):
        page.keyboard.press("Enter")


def challenge(page, ground):
    button(page, "Challenge").click()
    page.locator("#panel").get_by_role("button", name=ground).click()


def test_a_game_to_its_end_with_three_phones_and_a_challenge_won_and_one_lost(
    page, open_phone, address, tmp_path
):
    page.goto(address)
    name_players(page, *NAMES)
    page.get_by_text("House rules and your own themes").click()
    page.get_by_label("Tiles in your set").fill("26")
    look(page, "setup")
    button(page, "Start the game").click()
    invitation = invite(page)
    ann, bob, cy = phones = [sit(open_phone(), invitation, name) for name in NAMES]
    assert len({phone.locator("#badge p").inner_text() for phone in phones}) == 3
    expect(page.locator("#badge")).to_have_text("The theme is on their phone")

    button(page, "Draw for who starts").click()
    button(page, "Ann drew").click()
    for name, letter in (("Ann", "z"), ("Bob", "*"), ("Bob", "z"), ("Cy", "c"), ("Ann", "b")):
        draw(page, name, letter)
    look(page, "draw")
    draw(page, "Bob", "a")
    expect(page.locator("#panel")).to_be_hidden()
    expect(ann.locator("#headline")).to_have_text("Your turn")
    expect(button(bob, "Pass")).to_be_hidden()

    cat = across(4, 3, "CAT")
    Image.fromarray(photograph(cat)).save(tmp_path / "1.jpg")
    ann.locator("#photos").set_input_files(tmp_path / "1.jpg")
    ann.get_by_role("button", name="CAT fits").first.click()
    expect_totals(cy, 6, 0, 0)
    look(ann, "phone-ann")

    expect_totals(bob, 6, 0, 0)
    challenge(bob, "CAT does not fit")
    expect(page.locator("#exhibits polygon")).to_have_count(3)
    expect(ann.locator("#votes button")).to_have_count(0)
    button(bob, "No").click()
    expect(cy.locator("#votes")).to_contain_text("said no")
    look(page, "dispute")
    look(cy, "phone-dispute")
    button(cy, "Yes, it fits").click()
    expect(page.locator(".ruling")).to_contain_text("The claim stands. Yes: Cy. No: Bob.")
    expect_totals(page, 6, 0, 0)

    Image.fromarray(photograph(cat | down(5, 5, "XQ"))).save(tmp_path / "2.jpg")
    bob.locator("#photos").set_input_files(tmp_path / "2.jpg")
    expect_totals(cy, 6, 2, 0)
    expect(cy.locator("#moves small")).to_contain_text("vowel")
    challenge(cy, "TXQ is no word")
    for phone in (ann, cy):
        button(phone, "No").click()
    expect_totals(page, 6, 0, 0)
    expect(bob.locator("#board .lift")).to_have_text(["X", "Q"])
    expect(bob.locator("#headline")).to_have_text("Your turn")
    look(page, "lift")
    look(bob, "phone-lift")
    bob.locator("#photos").set_input_files(tmp_path / "1.jpg")
    expect(page.locator("#news")).not_to_contain_text("Lift the tiles")

    bob.reload()
    play(bob, 5, 5, "oy", "Down ↓")
    expect(cy.locator("#footer")).to_contain_text("The bag is empty")
    play(cy, 6, 0, "happiyes")
    expect(page.locator("#news")).to_contain_text("The bag and a rack are empty.")
    expect(cy.locator("#now").get_by_role("button", name="HAPPIYES fits")).to_be_in_viewport()
    bob.get_by_role("button", name="Bob: one fewer").click()
    expect(page.locator("#news .row .quiet")).to_have_text(["7 tiles", "6 tiles", "0 tiles"])
    look(page, "ending")
    look(bob, "phone-ending")
    button(page, "Name the winner").click()
    for each in (page, *phones):
        expect(each.locator("#winner")).to_have_text("Cy wins!")
        expect_totals(each, "\N{MINUS SIGN}1", "\N{MINUS SIGN}4", 7)
    look(page, "finale")
    look(cy, "phone-finale")

    button(page, "Rematch").dblclick()
    expect_totals(bob, 0, 0, 0)
    expect(bob.locator("#my-seat")).to_have_text("Bob")
    from_menu(page, "Past games")
    expect(page.locator("#past-games h3")).to_have_text(["In progress", "Cy wins"])
    look(page, "past")
    finished = page.locator("#past-games li").last
    button(finished, "Replay").click()
    button(page, "The move after").click()
    expect(page.locator("#replay-line")).to_contain_text("Bob played TXQ")
    page.wait_for_function("() => document.querySelector('#replay .photo img').naturalWidth")
    look(page, "replay")
    button(page, "Close").click()
    for kind in ("JSON", "CSV"):
        with page.expect_download() as download:
            finished.get_by_role("link", name=kind).click()
        download.value.save_as(tmp_path / kind)
    assert json.loads((tmp_path / "JSON").read_bytes())["players"] == list(NAMES)
    assert len(list(csv.reader((tmp_path / "CSV").read_text("utf-8-sig").splitlines()))) == 6
    button(finished, "Delete").click()
    expect(page.locator("#past-games li")).to_have_count(1)


def test_a_phone_joins_late_is_told_when_stale_leaves_and_is_shut_out(page, open_phone, address):
    start(page, address, "Ann", "Bob")
    invitation, phone = invite(page), open_phone()
    phone.goto(invitation)
    expect(phone.locator("#seats button")).to_have_count(2)
    look(phone, "phone-lobby")
    phone.get_by_label("Not on the list?").fill("<b>ليلى</b>")
    button(phone, "Join the game").click()
    expect(phone.locator("#my-seat")).to_have_text("<b>ليلى</b>")
    button(page, "Phones").click()
    expect(button(page, "Free the seat")).to_be_visible()
    look(page, "invite")
    button(page, "Close").click()

    page.locator("#scores .score").last.click()
    expect(phone.locator("#headline")).to_have_text("Your turn")
    phone.route("**/state", lambda route: route.fulfill(status=304))
    button(page, "Exchange").click()
    for name in ("Ann", "Bob"):
        expect(page.locator("#headline")).to_have_text(f"{name}'s turn")
        button(page, "Pass").click()
    expect(page.locator("#moves li")).to_have_count(3)
    button(phone, "Pass").click()
    expect(phone.locator("#toast")).to_contain_text("moved on")
    phone.unroute("**/state")
    expect(phone.locator("#moves li")).to_have_count(3)

    from_menu(phone, "Players")
    look(phone, "phone-players")
    phone.get_by_role("button", name="leaves").click()
    expect(page.locator(".score.away")).to_contain_text("has left")
    expect(phone.locator("#lobby")).to_be_visible()
    button(page, "Phones").click()
    button(page, "Shut all phones out").click()
    expect(phone.locator("#offline")).to_be_visible()


def test_a_typed_improv_game_with_the_users_themes_on_one_screen(page, address, tmp_path):
    (tmp_path / "Ours.csv").write_text("theme\n=1+1\n<i>Pets</i>\n", "utf-8-sig")
    page.goto(address)
    name_players(page, "Ann", "Bob")
    page.get_by_label("Playing on").select_option("true")
    page.locator("#theme-file").set_input_files(tmp_path / "Ours.csv")
    expect(page.locator("#theme-lists")).to_contain_text("Ours2 themes")
    button(page, "Start the game").click()
    expect(page.locator("#headline")).to_have_text("Ann's turn")
    assert page.locator("#badge p").inner_text() in {"=1+1", "<i>Pets</i>"}

    square(page, 0, 3).click()
    page.get_by_label("The word").fill("fast cat")
    page.get_by_label("It ends on this square").check()
    button(page, "Across →").click()
    button(page, "Done").click()
    expect_totals(page, 7, 0)
    square(page, 0, 4).click()
    button(page, "A flipped tile lies here").click()
    button(page, "Done").click()
    page.get_by_role("button", name="Read FASTCAT blank as").click()
    page.get_by_role("textbox", name="How is FASTCAT blank meant?").fill("fast dogs")
    page.keyboard.press("Enter")
    expect(page.locator("#ask")).to_contain_text("A reading has to spell FASTCAT*")
    expect(page.locator("#ask input")).to_have_value("fast dogs")
    page.locator("#ask input").fill("fast cats")
    button(page.locator("#ask"), "Done").click()
    expect(page.locator("#dispute-title")).to_have_text("Is FAST CATS more than a plural?")
    look(page, "plural")
    button(page, "Yes, it is more").click()  # One of two is a tie at worst.
    expect(page.locator("#dispute")).to_be_hidden()
    expect(page.locator(".ruling")).to_contain_text("The turn stands.")

    square(page, 0, 1).click()
    page.get_by_label("A new tile is stacked").check()
    button(page, "B").click()
    expect(page.locator("#news [data-tone=bad]")).to_contain_text("Foul?")
    look(page, "improv")
    from_menu(page, "Help")
    expect(page.locator("#help .ours").first).to_be_visible()
    look(page, "help")
