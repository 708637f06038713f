"""The classic crossword game on the page."""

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
    type_word,
)
from tests.browser.test_access_for_all import audit
from tests.crossword.support import GAME


def choose(page, address):
    page.goto(address)
    page.get_by_role("radio", name="Classic crossword").check()
    name_players(page, "Ann", "Bob")
    expect(page.locator("#word-list")).to_have_value("Moby (English)")


def play(page, *word):
    type_word(page, *word)
    button(page, "Done").click()


def upload(page, selector, name, text):
    page.locator(selector).set_input_files({"name": name, "mimeType": "text/plain", "buffer": text})


def test_a_game_from_the_first_word_to_its_record(page, open_phone, address):
    choose(page, address)
    look(page, "crossword-setup")
    button(page, "Start the game").click()
    expect(square(page, 0, 0)).to_have_accessible_name("Row 1, column 1: empty, triple word")
    phone = sit(open_phone(), invite(page), "Bob")

    play(page, 7, 5, "QUARTZ")
    expect_totals(page, 48, 0)
    expect(phone.locator("#headline")).to_have_text("Your turn")
    play(phone, 4, 7, "BREA*D", "Down ↓")
    expect_totals(page, 48, 8)
    audit(page, "crossword")
    audit(phone, "crossword-phone")
    button(phone.locator("#questions"), "K").click()
    expect(square(page, 8, 7)).to_have_accessible_name("Row 9, column 8: blank, as K")

    button(page, "Challenge").click()
    button(page, "No such word: BREAkD").click()
    expect(phone.locator("#dispute")).to_contain_text("Moby (English) lacks BREAKD.")
    look(page, "crossword-challenge")
    button(phone, "Yes, take it off").click()
    expect_totals(page, 48, 0)
    button(page, "They are off").click()
    expect(phone.locator("#footer")).to_contain_text("80 in the bag")

    button(phone, "Unseen tiles").click()
    expect(phone.locator("#panel")).to_contain_text("94 tiles")
    look(phone, "crossword-unseen")
    button(phone.locator("#panel"), "Close").click()

    from_menu(page, "Players")
    button(page, "No play is left: end the game").click()
    button(page, "Ann went out").click()
    expect(phone.locator("#footer")).to_contain_text("Ann went out")
    button(phone, "The tiles left on Bob's rack").click()
    phone.locator("#ask input").fill("jo*")
    button(phone.locator("#ask"), "Done").click()
    expect(page.locator("#footer")).to_contain_text("Bob has 9 left")
    look(page, "crossword-end")
    look(phone, "crossword-end-phone")
    button(page, "Name the winner").click()
    expect_totals(page, 57, "\N{MINUS SIGN}9")
    look(page, "crossword-result")

    from_menu(page, "Past games")
    with page.expect_download() as download:
        button(page, "GCG").click()
    assert download.value.suggested_filename.endswith(".gcg")
    assert ">Ann: AQRTUZ 8F QUARTZ +48 48" in download.value.path().read_text()

    upload(page, "#game-file", "club.gcg", GAME.encode())
    button(page, "Carry on").click()
    expect_totals(page, 51, 5)


def test_an_edition_and_a_word_list_of_ones_own(page, address):
    choose(page, address)
    page.locator("#open-edition").click()
    page.get_by_label("Points for C", exact=True).fill("9")
    button(page, "Add a letter").click()
    page.keyboard.type("th")
    button(page, "Row 8, column 7: plain").click()
    expect(button(page, "Row 8, column 9: double letter")).to_be_visible()
    look(page, "crossword-edition")
    button(page, "Save the edition").click()
    expect(page.locator("#edition")).to_have_value("My English set")

    upload(page, "#word-file", "<b>Ours.txt", b"cat\r\ndog\r\n")
    expect(page.locator("#word-list")).to_have_value("<b>Ours")
    page.locator("#settings-crossword summary").click()
    page.get_by_label("Mark words that the list lacks").check()
    button(page, "Start the game").click()
    play(page, 7, 6, "CATH")
    expect_totals(page, 2 * (18 + 1 + 2), 0)
    expect(page.locator("#moves .tile")).to_have_text(["C", "A", "TH"])
    expect(page.locator("#moves")).to_contain_text("Not in <b>Ours.")
