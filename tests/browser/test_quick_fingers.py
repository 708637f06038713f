"""Taps that come quickly, twice, or while another player's move lands."""

from playwright.sync_api import expect

from tests.browser.cards import choose_game
from tests.browser.support import (
    button,
    expect_totals,
    from_menu,
    invite,
    look,
    name_players,
    sit,
    start,
    type_word,
)


def start_house(page, address, title, *names):
    page.goto(address)
    choose_game(page, title, *names)
    button(page, "Start the game").click()
    expect(page.locator("#now")).to_be_visible()


def tap_card(page, label, card):
    button(page, label).click()
    page.locator("#ask .pack").get_by_role("button", name=card).click()


def test_every_quick_tap_on_minus_counts(page, address):
    start(page, address, "Ann", "Bob")
    from_menu(page, "Players")
    button(page, "Ann: one fewer").evaluate("(minus) => [1, 2, 3].forEach(() => minus.click())")
    expect(page.locator("#panel .row").first).to_contain_text("4 tiles")


def test_a_double_click_makes_one_tile_set(page, address):
    page.goto(address)
    from_menu(page, "Train")
    page.locator("#new-tile-set [name=name]").fill("Ours")
    with page.expect_request("**/tile-sets"):
        sent = []
        page.on("request", lambda request: sent.append((request.method, request.url)))
        page.locator("#new-tile-set").evaluate("(form) => [1, 2].map(() => form.requestSubmit())")
    expect(page.locator("#training-title")).to_have_text("Ours")
    assert sum(method == "POST" and url.endswith("tile-sets") for method, url in sent) == 1


def test_an_empty_tile_count_is_pointed_out_though_folded_away(page, address):
    page.goto(address)
    name_players(page, "Ann", "Bob")
    page.get_by_text("House rules and your own themes").click()
    page.get_by_label("Tiles in your set").fill("")
    page.get_by_text("House rules and your own themes").click()
    button(page, "Start the game").click()
    expect(page.get_by_label("Tiles in your set")).to_be_focused()


def test_a_challenged_claim_can_be_dropped_inside_the_dispute(page, open_phone, address):
    start(page, address, "Ann", "Bob", "Cy")
    phone = sit(open_phone(), invite(page), "Ann")
    type_word(page, 7, 7, "cat")
    button(page, "Done").click()
    page.get_by_label("CAT fits").first.click()
    expect_totals(page, 6, 0, 0)
    button(page, "Challenge").click()
    page.get_by_role("button", name="CAT does not fit").click()
    button(page.locator("#ask"), "Bob").click()
    look(phone, "dispute-concede-phone")
    button(phone, "Drop the claim").click()
    expect(page.locator("#dispute")).to_be_hidden()
    expect_totals(page, 3, 0, 0)


def test_the_slap_button_stays_put_and_a_pick_outlasts_anothers_move(page, open_phone, address):
    start_house(page, address, "Egyptian Rat Slap", "Ann", "Bob")
    phone = sit(open_phone(), invite(page), "Bob")
    place = button(phone, "Slap!").bounding_box()
    expect(button(phone, "Slap!")).to_be_disabled()

    button(phone, "Turn up a card").click()
    tap_card(page, "Turn up a card", "7 of hearts")
    expect(phone.locator("#moves li")).to_have_count(1)
    phone.locator("#ask .pack").get_by_role("button", name="2 of clubs").click()
    expect(phone.locator("#question")).to_contain_text("Ann turned up the 7 of hearts")
    button(phone, "Yes, make it").click()
    expect(page.locator("#moves li")).to_have_count(2)

    button(phone, "Slap!").click()
    expect(phone.locator("#headline")).to_have_text("No slap")
    assert button(phone, "Slap!").bounding_box() == place
    look(phone, "slap-stays-phone")


def test_a_second_tap_grabs_no_spoon_of_the_next_round(page, open_phone, address):
    page.goto(address)
    choose_game(page, "Spoons", "Ann", "Bob", "Cy", "Di")
    page.locator('#settings-spoons [data-setting="phones"]').select_option("true")
    button(page, "Start the game").click()
    phone = sit(open_phone(), invite(page), "Cy")
    for name in "Ann grabs", "Four of a kind", "Bob grabs":
        button(page, name).click()
    expect(phone.locator("#moves li")).to_have_count(3)
    phone.clock.set_fixed_time(0)
    button(phone, "Grab a spoon").click()
    for screen in phone, page:  # Until the laptop hears of it, its buttons are the last round's.
        expect(screen.locator("#moves li")).to_have_count(4)
    grabs = []
    phone.on("request", lambda request: request.method == "POST" and grabs.append(request))
    button(phone, "Grab a spoon").click()
    button(page, "Ann grabs").click()
    expect(phone.locator("#moves li").first).to_contain_text("Ann grabbed the first spoon")
    assert grabs == []


def test_a_new_turn_leaves_the_earlier_moves_under_the_finger(page, address):
    start(page, address, "Ann", "Bob")
    for row, word in ((7, "cat"), (8, "ox"), (9, "we")):
        first = page.query_selector("#moves > li:last-child")
        type_word(page, row, 7, word)
        button(page, "Done").click()
        expect(page.locator("#moves > li")).to_have_count(row - 6)
    assert first.evaluate("(item) => item.isConnected")
