from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.decks import add_photos, as_file, start_deck
from tests.browser.support import look
from tests.faces.odd import GERMAN, photo_of


def test_an_odd_pack_is_taught_as_the_page_lays_it_out(page, address):
    page.goto(address)
    start_deck(page, "Skat", pictures_per_card=1)
    page.get_by_label("These are").select_option("german")
    title = page.locator("#sheet-title")
    expect(title).to_have_text("Lay out the acorns like this")
    expect(page.locator("#sheet .playing-card")).to_have_count(8)
    first, *rest = (as_file(f"{n}.jpg", photo_of(s.rows)) for n, s in enumerate(GERMAN.sheets))

    add_photos(page, first)
    add_photos(page, first)
    expect(page.locator("#lens-skipped")).to_contain_text("known already: lay out the bells")
    look(page, "decks-odd-pack")
    page.reload()
    expect(title).to_have_text("Lay out the bells like this")
    page.set_viewport_size(PHONE)
    look(page, "decks-odd-pack-phone")

    add_photos(page, *rest)
    expect(page.locator("#deck-progress")).to_have_text("32 pictures")
    page.get_by_role("link", name="Train it").click()
    expect(page.locator("#training-title")).to_have_text("Skat")
