"""What the page does when the disk or the Wi-Fi fails."""

from PIL import Image
from playwright.sync_api import expect

from scorekeeper.errors import StoreError
from scorekeeper.storage import store
from scorekeeper.storage.database import Database
from tests.browser.support import (
    button,
    expect_totals,
    from_menu,
    invite,
    look,
    sit,
    start,
    type_word,
)
from tests.support import across, photograph


def test_the_page_says_while_the_game_is_not_being_saved(page, open_phone, address, monkeypatch):
    def refuse(file, _):
        raise StoreError(f"Cannot save to {file._path} (the disk is full): free some space.")

    start(page, address, "Ann", "Bob")
    phone = sit(open_phone(), invite(page), "Bob")
    with monkeypatch.context() as full:
        full.setattr(Database, "write", refuse)
        type_word(page, 7, 7, "CAT")
        button(page, "Done").click()
        expect_totals(phone, 3, 0)
        expect(page.locator("#troubles")).to_contain_text("the disk is full")
        expect(phone.locator("#troubles")).to_contain_text("not being saved")
        look(page, "unsaved")
        look(phone, "unsaved-phone")
    expect(page.locator("#troubles")).to_be_empty()


def test_news_of_damage_can_be_put_away(page, home, request):
    home.mkdir()
    (home / "games.sqlite").write_bytes(b"?" * 1000)
    page.goto(request.getfixturevalue("address"))
    expect(page.locator("#troubles")).to_contain_text("kept the damaged file as")
    look(page, "damaged")
    button(page, "OK").click()
    expect(page.locator("#troubles")).to_be_empty()


def test_a_phone_reloads_from_what_it_has_and_waits_for_no_lost_answer(page, open_phone, address):
    start(page, address, "Ann", "Bob")
    phone = sit(open_phone(), invite(page), "Bob")
    phone.reload()
    expect(phone.locator("#my-seat")).to_have_text("Bob")
    sizes = "performance.getEntriesByType('resource').filter(r => r.name.endsWith('.js'))"
    assert set(phone.evaluate(f"{sizes}.map(r => r.transferSize)")) == {0}

    # The next request is never answered, and never times out.
    phone.evaluate("() => { const real = fetch; fetch = () => new Promise(() => fetch = real); }")
    type_word(page, 7, 7, "CAT")
    button(page, "Done").click()
    expect_totals(phone, 3, 0)
    expect(phone.locator("#offline")).to_be_hidden()


def test_the_host_is_asked_before_old_photos_go(page, address, monkeypatch, tmp_path):
    monkeypatch.setattr(store, "ASK_EVERY", 1000)
    Image.fromarray(photograph(across(4, 3, "CAT"))).save(photo := tmp_path / "turn.jpg")
    start(page, address, "Ann", "Bob")
    page.request.post(address.replace("/?", "/internal/photo?"), data=photo.read_bytes())
    expect(page.locator("#troubles")).to_contain_text("Delete the oldest?")
    look(page, "crowded")
    button(page, "Delete the oldest…").click()
    expect(page.locator("#toast")).to_contain_text("Only the game on the table has photos")
    button(page, "Keep them all").click()
    expect(page.locator("#troubles")).to_be_empty()

    new_game = {"players": ["Cy", "Di"]}
    page.request.post(address.replace("/?", "/internal/start/lingo?"), data=new_game)
    expect(page.locator("#headline")).to_have_text("Cy's turn")
    from_menu(page, "Past games")
    expect(page.locator("#photo-space")).to_contain_text("take 1 MB")
    look(page, "photo-space")
    button(page, "Delete the oldest photos…").click()
    expect(page.locator("#photo-space")).to_be_hidden()
    expect(page.locator("#past-games li")).to_have_count(2)
