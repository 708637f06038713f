from playwright.sync_api import expect

from tests.browser.cards import expect_whole, pick, start_cards
from tests.browser.support import button, expect_totals, invite, look, sit


def turn(page, label, *pictures):
    button(page, label).click()
    pick(page, *pictures)


def test_peace_is_tapped_in_with_a_phone_a_tie_and_a_vote(page, open_phone, address):
    start_cards(page, address, "Peace", "Ann", "Bob")
    phone = sit(open_phone(), invite(page), "Bob")
    look(page, "peace-dealt")
    turn(page, "Ann's card", "Band", "Owl")
    button(phone, "Tap in my card").click()
    expect_whole(phone)
    look(phone, "peace-picker-phone")
    pick(phone, "Kite", "Seesaw")
    expect(page.locator("#peace-headline")).to_have_text("Ann and Bob tie!")
    expect_totals(page, 9, 9)

    turn(page, "Ann's card", "Parade", "Cat")
    turn(phone, "Tap in my card", "Beach", "Fox")
    expect_totals(page, 15, 5)
    assert page.evaluate("spoken.at(-1)") == "Ann 5, Bob 4. Ann takes 10 cards."
    expect_whole(page)
    look(page, "peace-round")
    look(phone, "peace-round-phone")

    phone.locator("#peace-table").get_by_alt_text("Fox").click()
    pick(phone, "Rainy day")
    expect(page.locator("#dispute-title")).to_have_text("Does the card show Beach and Fox?")
    look(page, "peace-dispute")
    page.locator("#votes [data-key='0-false']").click()
    phone.locator("#votes [data-key='1-false']").click()
    expect_totals(page, 5, 15)
    button(page, "Undo").click()
    expect_totals(phone, 15, 5)

    button(page, "End the game").click()
    button(page, "Whoever has the most cards").click()
    expect(phone.locator("#winner")).to_have_text("Ann wins!")
    button(page, "Replay").click()
    expect(page.locator("#replay-line")).to_have_text("Ann and Bob tied with 3 people.")
    expect_whole(page)
    look(page, "peace-replay")
