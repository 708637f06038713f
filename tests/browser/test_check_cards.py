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
