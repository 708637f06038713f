from playwright.sync_api import expect

from scorekeeper.library import Library
from tests.browser.cards import choose_game
from tests.browser.support import button, expect_totals, from_menu, look
from tests.faces.odd import cards_in, deck_of


def deck_choice(page):
    return page.get_by_label("Read the cards as").locator("visible=true")


def test_the_deck_is_remembered_and_its_own_cards_are_dealt_and_picked(page, address, home):
    Library(home).decks.save(deck_of("Skat", cards_in("german")))
    page.goto(address)
    choose_game(page, "Bluff")
    deck_choice(page).select_option("Skat")
    choose_game(page, "Mongoose")
    expect(deck_choice(page)).to_have_value("Skat")
    choose_game(page, "Mafia")
    expect(deck_choice(page)).to_have_count(0)

    page.reload()
    choose_game(page, "Egyptian Rat Slap", "Ann", "Bob")
    expect(deck_choice(page)).to_have_value("Skat")
    button(page, "Start the game").click()
    expect_totals(page, 16, 16)
    button(page, "Turn up a card").click()
    expect(page.locator("#ask .pack .playing-card")).to_have_count(32)
    look(page, "odd-pack-picker")
    page.locator("#ask .pack").get_by_role("button", name="7 of clubs").click()
    expect_totals(page, 15, 16)


def test_cards_are_checked_as_those_of_the_chosen_deck(page, address, home):
    Library(home).decks.save(deck_of("Scopa", cards_in("italian")))
    page.goto(address)
    from_menu(page, "Check cards")
    button(page, "Rummy meld").click()
    deck_choice(page).select_option("Scopa")
    page.locator("#check-pick").click()
    expect(page.locator("#ask .pack .playing-card")).to_have_count(40)
    for name in ("6 of clubs", "7 of clubs", "jack of clubs"):
        page.locator("#ask .pack").get_by_role("button", name=name).click()
    button(page.locator("#ask"), "Done").click()
    expect(page.locator("#check-finding")).to_contain_text("A run of 3 clubs")
