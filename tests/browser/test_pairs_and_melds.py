"""Go Fish, Rummy and Solitaire, tapped in."""

from itertools import pairwise

from playwright.sync_api import expect

from tests.browser.cards import expect_whole, start_cards
from tests.browser.support import button, expect_totals, from_menu, invite, look, sit


def tap_cards(page, *cards):
    for card in cards:
        expect(page.locator("#ask [role=status]")).to_have_text("Tap its two pictures.")
        for name in card.split("/"):
            page.locator("#ask .pictures").get_by_role("button", name=name, exact=True).click()


def enter(page, label, *cards):
    button(page, label).click()
    tap_cards(page, *cards)


def look_at(name, page, phone):
    for screen, suffix in (page, ""), (phone, "-phone"):
        expect_whole(screen)
        look(screen, name + suffix)


def test_go_fish_counts_pairs_and_votes_on_a_foul(page, open_phone, address):
    start_cards(page, address, "Go Fish", "Ann", "Bob")
    phone = sit(open_phone(), invite(page), "Bob")
    enter(page, "Ann's pair", "Owl/Cat", "Fox/Owl")
    expect_totals(phone, 1, 0)
    enter(phone, "Tap in my pair", "Bee/Kite", "Cake/Frog")
    expect(page.locator("#headline")).to_have_text("That is not a pair")
    expect(phone.locator("#cards .faulty")).to_have_count(2)
    look_at("go-fish", page, phone)

    button(phone, "That was no foul").click()
    page.locator("#votes [data-key='0-false']").click()
    phone.locator("#votes [data-key='1-false']").click()
    expect_totals(page, 1, 1)
    button(page, "Undo").click()
    button(phone, "Taken back").click()
    expect(page.locator("#headline")).to_have_text("1 pair down")
    button(phone, "I have no cards left").click()
    expect(page.locator("#winner")).to_have_text("Bob wins!")

    from_menu(page, "New game")
    page.get_by_label("Tap in each ask").check()
    button(page, "Start the game").click()
    button(page, "Tap in the ask").click()
    button(page.locator("#ask"), "Owl").click()
    button(page, "Go fish, and no luck").click()
    expect(page.locator("#scores .note").first).to_have_text("pairs, and 12 in hand")


def test_rummy_points_at_the_card_that_spoils_a_rearranged_table(page, open_phone, address):
    start_cards(page, address, "Rummy", "Ann", "Bob")
    phone = sit(open_phone(), invite(page), "Bob")
    enter(page, "The card turned up", "Whale/Band")
    enter(page, "Lay a book or run", "Owl/Cat", "Fox/Owl", "Owl/Bee", "Owl/Crab")
    button(page, "Done").click()
    expect(page.locator("#news")).to_have_text("The table is all books and runs.")
    enter(page, "Discard", "Kite/Cake")

    phone.get_by_role("group", name="Discards").get_by_role("button", name="Kite and Cake").click()
    button(phone, "Lay a book or run").click()
    phone.locator("#ask").get_by_role("button", name="Kite and Cake").click()
    expect(phone.get_by_text("It may be")).to_be_hidden()  # It cannot be laid twice.
    tap_cards(phone, "Cake/Frog", "Frog/Crab")
    expect(button(phone, "Done")).to_be_in_viewport()
    look(phone, "rummy-laying-phone")
    button(phone, "Done").click()
    phone.locator("#cards").get_by_role("button", name="Owl and Bee").click()
    look(phone, "rummy-moving-phone")
    button(phone, "Move to group 2").click()
    expect(phone.locator("#cards .faulty")).to_have_count(1)
    page.locator("#cards").get_by_role("button", name="Owl and Cat").click()
    enter(phone, "Discard", "Rocket/Snail")
    expect(page.locator("#headline")).to_have_text("Ann's turn")  # The pick was for Bob's.
    expect(page.locator("#news")).to_contain_text("Bob ended the turn with a foul.")
    expect(page.locator("#cards .faulty")).to_have_accessible_name("Owl and Bee")
    expect(button(phone, "Take the discard back")).to_be_visible()
    look_at("rummy", page, phone)

    button(phone, "Take the discard back").click()
    expect(phone.locator("#headline")).to_have_text("Bob's turn")
    phone.locator("#cards").get_by_role("button", name="Owl and Crab").click()
    button(phone, "Move to group 2").click()
    expect(page.locator("#cards .faulty")).to_have_count(2)
    page.get_by_text("The table looks different").click()
    button(page, "Count the hands, or change the turn").click()
    page.locator("#ask").get_by_label("Ann", exact=True).fill("2")
    for answer in "Done", "Bob", "Done":
        button(page.locator("#ask"), answer).click()
    from_menu(page, "End the game")
    button(page, "Whoever holds the fewest cards").click()
    expect(phone.locator("#winner")).to_have_text("Ann wins!")


def test_solitaire_hints_calls_a_foul_and_says_when_to_clear(page, open_phone, address):
    def move(source, target):
        for pile in source, target:
            page.get_by_role("group", name=str(pile), exact=True).get_by_role("button").last.click()
        expect(page.locator("#moves > li").first).to_contain_text(f"{source} to pile {target}")

    start_cards(page, address, "Solitaire", "Ann")
    phone = sit(open_phone(), invite(page), "Ann")
    chain = "Owl", "Cat", "Fox", "Bee", "Kite", "Cake", "Frog", "Crab"
    button(page, "Tap in the cards").click()
    for pile, pictures in enumerate(pairwise(chain), 1):
        expect(page.get_by_role("heading", name=f"The top card of pile {pile}")).to_be_visible()
        tap_cards(page, "/".join(pictures))
    enter(page, "Flip three", "Band/Whale")
    move(4, 1)
    expect(page.locator("#cards .faulty")).to_have_accessible_name("Bee and Kite")
    button(phone, "I put it back").click()
    expect(page.locator("#headline")).to_have_text("Your move")
    button(page, "Hint").click()
    expect(page.locator("#hint")).to_contain_text("from pile 7 to pile 6, by its Frog.")
    look(page, "solitaire-hint")
    for pile in range(7, 1, -1):
        move(pile, pile - 1)
    expect(phone.locator("#headline")).to_have_text("Pile 1 can be cleared")
    assert page.evaluate("spoken.at(-1)") == "Pile 1 can be cleared"
    look_at("solitaire", page, phone)
    button(phone, "Clear pile 1").click()
    expect_totals(page, 7)
    from_menu(page, "End the game")
    button(page, "Give up").click()
    button(page, "Replay").click()
    expect(page.locator("#replay-line")).to_contain_text("turned up Owl and Cat on pile 1")
    look(page, "solitaire-replay")
