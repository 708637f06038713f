"""The page asks before it does what may be a mistake, and Close does nothing."""

from urllib.parse import urljoin

from PIL import Image
from playwright.sync_api import expect

from tests.browser.cards import pick, start_cards
from tests.browser.support import button, expect_totals, invite, look, sit, start
from tests.card_games.support import card
from tests.support import across, down, photograph

CAT = across(4, 3, "CAT")


def test_an_earlier_photo_is_asked_about(page, address, tmp_path):
    for name, letters in {"1.png": CAT, "2.png": CAT | down(5, 5, "OY")}.items():
        Image.fromarray(photograph(letters)).save(tmp_path / name)
    start(page, address, "Ann", "Bob")
    page.set_input_files("#photos", [tmp_path / "1.png", tmp_path / "2.png"])
    expect_totals(page, 3, 2)
    for answer, total in ("No, leave the game as it is", 2), ("Yes, score this photo", 0):
        page.set_input_files("#photos", tmp_path / "1.png")
        expect(page.locator("#question")).to_contain_text("That photo lacks O, Y")
        expect(page.locator("#question")).to_be_visible()
        look(page, "earlier-photo")
        button(page, answer).click()
        expect(page.locator("#add-photos")).to_be_enabled()
        expect_totals(page, 3, total)


def test_closing_rummys_picker_lays_nothing(page, address):
    start_cards(page, address, "Rummy", "Ann", "Bob")
    button(page, "Lay a book or run").click()
    for name in "Owl", "Cat":
        page.locator("#ask .pictures").get_by_role("button", name=name, exact=True).click()
    expect(button(page, "Done")).to_be_enabled()
    button(page, "Close").click()
    button(page, "Draw from the pile").click()
    expect(page.locator("#scores")).to_contain_text("12 cards in hand")


def test_peace_asks_about_an_unread_card_before_it_names_a_winner(page, open_phone, address):
    start_cards(page, address, "Peace", "Ann", "Bob")
    phone = sit(open_phone(), invite(page), "Bob")
    button(page, "Ann's card").click()
    pick(page, "Seesaw", "Cat")
    expect(button(page, "Ann's card")).to_be_hidden()
    expect(phone.locator("#cards").get_by_label("Seesaw and Cat")).to_be_visible()
    button(phone, "Tap in my card").click()
    pick(phone, "Not here", "Fox")
    expect(page.locator("#headline")).to_have_text("How many people is that?")
    look(phone, "peace-unread-phone")
    button(phone, "It shows nobody").click()
    expect(page.locator("#headline")).to_have_text("Ann takes 2 cards")


def test_picture_rummy_asks_before_a_doubtful_win(page, address):
    start_cards(page, address, "Rummy", "Ann", "Bob")
    book = [card(names) for names in ("Owl/Bee", "Owl/Fox", "Owl/Cat")]
    for command in (
        {"do": "LayCards", "cards": book, "meld": 0},
        {"do": "CountHands", "hands": [1, 11], "mover": 0, "opened": [0]},
        {"do": "DiscardCard", "card": book[0]},
    ):
        revision = page.request.get(urljoin(address, "/internal/state")).json()["game"]["revision"]
        request = {"revision": revision, "command": command}
        page.request.post(urljoin(address, "/internal/command"), data=request)
    expect(page.locator("#headline")).to_have_text("Is every card right?")
    expect(page.locator("#news").get_by_label("Owl and Bee")).to_have_count(2)
    look(page, "rummy-doubt")
    button(page, "They are right").click()
    expect(page.locator("#winner")).to_have_text("Ann wins!")
