from playwright.sync_api import expect

from tests.browser.support import button, look


def test_a_pair_is_tapped_in_reordered_and_corrected(page, address):
    page.goto(address)
    for name in (
        "Menu",
        "Check cards",
        "Uno play",
        "Tap in cards",
        "yellow 6",
        "red 4",
        "yellow 2",
        "Done",
    ):
        button(page, name).click()
    finding = page.locator("#check-finding")
    expect(finding).to_contain_text("one colour")
    button(page, "Move the red 4 earlier").click()
    expect(finding).to_contain_text("A good pair")
    look(page, "check-cards")
    button(page, "yellow 2").click()
    page.locator("#ask").get_by_label("yellow 3").click()
    expect(finding).to_contain_text("Not allowed")


def test_each_game_adds_its_own_check_and_options(page, address):
    page.goto(address)
    finding, check = page.locator("#check-finding"), page.locator("#check")
    for name in "Menu", "Check cards", "Uno play", "Tap in cards", "wild", "blue 4", "Done":
        button(page, name).click()
    expect(finding).to_contain_text("which colour")
    check.get_by_label("The wild called for").select_option(label="blue")
    expect(finding).to_contain_text("A good play")

    for name in "Rummy meld", "Tap in cards", "4 of hearts", "7 of spades", "6 of hearts", "Done":
        button(page, name).click()
    expect(finding).to_contain_text("No meld")
    expect(check.get_by_label("The wild called for")).to_be_hidden()
    check.get_by_label("Wild rank").select_option(label="7s")
    expect(finding).to_contain_text("A good meld")

    button(page, "Rat Slap pile").click()
    expect(finding).to_contain_text("No slap")
    expect(page.locator("#check-cards .quiet")).to_have_text(["First", "", "Top"])
