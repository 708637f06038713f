from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.decks import add_photos, as_file, press, start_deck
from tests.browser.support import look
from tests.faces.odd import GERMAN, photo_of


def expect_in_view(page, *selectors):
    page.evaluate("scrollTo(0, 0)")
    for selector in selectors:
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)


def test_an_odd_pack_is_taught_as_the_page_lays_it_out(page, address):
    page.goto(address)
    start_deck(page, "Skat", pictures_per_card=1)
    page.get_by_label("These are").select_option("german")
    title, done = page.locator("#sheet-title"), page.locator("#teaching-done")
    expect(title).to_have_text("Lay out the acorns like this")
    page.reload()
    expect(page.locator("#sheet .playing-card")).to_have_count(8)
    first, *rest = (as_file(f"{n}.jpg", photo_of(s.rows)) for n, s in enumerate(GERMAN.sheets))

    add_photos(page, first)
    expect(page.locator("#deck-progress")).to_have_text("8 of 32 cards")
    expect(done).to_be_hidden()
    expect_in_view(page, "#lens-add", "#lens-says", "#lens-view")
    add_photos(page, first)
    expect(page.locator("#lens-skipped")).to_contain_text("known already: lay out the bells")
    expect_in_view(page, "#lens-add", "#lens-skipped")
    look(page, "decks-odd-pack")
    page.set_viewport_size(PHONE)
    expect_in_view(page, "#lens-add", "#lens-skipped")
    look(page, "decks-odd-pack-phone")

    add_photos(page, *rest)
    expect(page.locator("#deck-progress")).to_have_text("All 32 cards")
    expect(page.locator("#teaching-advice")).to_contain_text("Check the names")
    expect(done).to_be_visible()

    press(page, "9D")
    press(page, "Remove it")
    expect(page.locator("#teaching-advice")).to_contain_text("It lacks the 9 of bells.")
    page.reload()
    expect(title).to_have_text("Lay out the bells like this")
    add_photos(page, rest[0])
    expect(page.locator("#deck-progress")).to_have_text("All 32 cards")

    page.get_by_role("link", name="Train it").click()
    expect(page.locator("#training-title")).to_have_text("Skat")
    expect(page.get_by_text("More pictures")).to_be_hidden()
