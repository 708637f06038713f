import time
from dataclasses import replace

import cv2
import pytest
from playwright.sync_api import expect

from scorekeeper.decks.deck import Deck
from scorekeeper.decks.store import STARTER, DeckStore
from tests.browser.conftest import PHONE
from tests.browser.decks import (
    PICTURES,
    TABLE,
    add_photos,
    as_file,
    originals,
    press,
    spreads,
    start_deck,
)
from tests.browser.support import from_menu, invite, look, sit, start
from tests.decks.tables import card, photograph
from tests.webcams import Ports, plain
from vision.capture.video import Frame
from vision.people import Figure

MARKUP = '<img src=x onerror="alert(1)"> & Zoë\'s/🐈'


class Webcam:
    """Shows whatever was last laid under it."""

    notice = None

    def __init__(self):
        self.picture = photograph([], TABLE)

    def frames(self, stop):
        while not stop.wait(0.1):
            yield Frame(self.picture, time.monotonic())


@pytest.fixture
def webcam(monkeypatch):
    webcam = Webcam()
    Ports(monkeypatch).plugged[0] = "Camera 0", plain(99)
    monkeypatch.setattr("scorekeeper.session.camera_loop.open_source", lambda *_: webcam)
    return webcam


@pytest.fixture
def counter(monkeypatch):
    """Sees two people in anything."""
    two = Figure(0.3, 0.5), Figure(0.7, 0.5)
    monkeypatch.setattr("webui.routes.decks.people.find_people", lambda _: two)


@pytest.fixture
def ours():
    """Already taught: the first dozen of the built-in pictures, with their ids and names."""
    deck_store = DeckStore()
    deck_store.save(Deck("Ours", 2, deck_store.open(STARTER).pictures[:12], next_id=13))
    return lambda: deck_store.open("Ours")


def two_cards(first, second):
    return photograph([card(*first, x=-6, degrees=8), card(*second, x=6, degrees=170)], -3, span=32)


def row(page, name):
    return page.locator("#deck-list li").filter(has=page.get_by_text(name, exact=True))


def look_small_too(page, name):
    laptop = page.viewport_size
    look(page, name)
    page.set_viewport_size(PHONE)
    look(page, f"{name}-phone")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.set_viewport_size(laptop)


def test_bad_photos_are_named_and_the_rest_are_learnt(page, address):
    page.goto(address)
    start_deck(page, "Ours")
    sharp = spreads()[0]
    add_photos(
        page,
        as_file("1 <b>smear.jpg", cv2.GaussianBlur(sharp, (0, 0), 6)),
        as_file("2 bare.jpg", photograph([], TABLE)),
        {"name": "3 notes.jpg", "mimeType": "image/jpeg", "buffer": b"milk, eggs"},
        as_file("4 good.jpg", sharp),
    )
    skipped = page.locator("#lens-skipped li")
    expect(skipped).to_contain_text(["1 <b>smear.jpg", "2 bare.jpg", "3 notes.jpg"])
    expect(page.locator("#deck-pictures li")).to_have_count(len(PICTURES))
    expect(page.locator("#teaching-advice")).to_contain_text("Keep going")
    look_small_too(page, "decks-photos")


def test_people_are_proposed_and_then_corrected_and_confirmed(page, address):
    deck_store = DeckStore()
    pictures = (
        replace(p, people=None, people_confirmed=False) for p in deck_store.open(STARTER).pictures
    )
    deck_store.save(Deck("Ours", 2, tuple(pictures)[:3], next_id=4))
    page.goto(address)
    from_menu(page, "Decks")
    row(page, "Ours").get_by_role("button", name="Open").click()
    press(page, "People")
    expect(page.locator("#people-progress")).to_have_text("Are these counts right?")
    numbers = page.locator("#deck-people input").all()
    assert [number.input_value() for number in numbers] == ["1", "1", "1"]
    assert page.locator("#deck-people circle").count() == 3
    page.get_by_label("One more in Kite").click(click_count=2)
    look_small_too(page, "decks-proposed")
    expect(numbers[0]).to_have_value("3")
    assert [picture.people for picture in deck_store.open("Ours").pictures][1:] == [None, None]

    press(page, "One fewer in Juggler")
    press(page, "Confirm these counts")
    expect(page.locator("#people-done")).to_be_visible()
    assert [picture.people for picture in deck_store.open("Ours").pictures] == [3, 1, 0]


def test_the_camera_teaches_each_spread_while_the_game_waits(page, address, webcam):
    start(page, address, "Ann", "Bob")
    start_deck(page, "Ours")
    page.locator("#lens-source").click()
    press(page, "Camera 0")
    press(page, "Teach from the camera")
    expect(page.locator("#lens-says")).to_have_attribute("data-mood", "bad")
    first, webcam.picture = spreads()[::-1]
    expect(page.locator("#lens-says")).to_contain_text("8 new pictures")
    look_small_too(page, "decks-camera")
    webcam.picture = first
    expect(page.locator("#teaching-advice")).to_contain_text("seen enough")
    expect(page.locator("#lens-watch")).to_have_text("Teach from the camera")
    look(page, "decks-enough")
    assert sorted(picture.id for picture in originals("Ours").values()) == list(PICTURES)

    page.reload()
    expect(page.locator("#decks-title")).to_have_text("Ours")
    expect(page.locator("#sight")).to_contain_text("busy with the Decks screen")
    press(page, "Back to the game")
    expect(page.locator("#headline")).to_have_text("Ann's turn")
    expect(page.locator("#sight")).not_to_contain_text("busy with the Decks screen")


def test_pictures_are_named_merged_split_and_removed(page, address, ours):
    page.goto(address)
    from_menu(page, "Decks")
    row(page, "Ours").get_by_role("button", name="Open").click()
    tiles, dialog = page.locator("#deck-pictures li"), page.locator("#deck-picture")

    press(page, "Kite")
    page.get_by_role("textbox", name="Its name").fill(MARKUP)
    press(page, "Save the name")
    expect(tiles.first).to_have_text(MARKUP)

    press(page, "Cat")
    dialog.get_by_text("Merge it with another picture").click()
    dialog.get_by_role("button", name="Owl").click()
    expect(tiles).to_have_count(11)

    cats = len(DeckStore().open(STARTER).picture(12).snapshots)
    press(page, "Owl")
    expect(page.locator("#split-picture")).to_be_disabled()
    for snapshot in page.locator("#picture-snapshots button").all()[-cats:]:
        snapshot.click()
    dialog.get_by_text("Merge it with another picture").click()
    look_small_too(page, "decks-picture")
    press(page, "Split off")
    expect(tiles.last).to_have_text("Picture 13")
    assert [picture.name for picture in originals("Ours").values()][-2:] == ["Owl", "Cat"]

    press(page, "Baker")
    press(page, "Remove it")
    expect(tiles).to_have_count(11)
    press(page, "Undo the removal")
    expect(tiles).to_have_count(12)
    assert [picture.name for picture in ours().pictures[:2]] == [MARKUP, "Baker"]


def test_a_deck_is_renamed_exported_imported_and_deleted(page, address, ours, tmp_path):
    page.goto(address)
    page.evaluate(
        "() => { window.heard = 0; document.addEventListener('decks-changed', () => heard++) }"
    )
    pictures = ours().pictures
    from_menu(page, "Decks")
    press(page, "Rename")
    page.get_by_label("New name").fill(MARKUP)
    press(page, "Use this name")
    with page.expect_download() as download:
        row(page, MARKUP).get_by_role("link", name="Export").click()
    assert download.value.suggested_filename.endswith("Zoë's_🐈.tableside-deck")
    download.value.save_as(file := tmp_path / "sent.tableside-deck")

    page.locator("#deck-file").set_input_files(file)
    expect(page.locator("#deck-name-why")).to_contain_text("already a deck")
    page.get_by_label("New name").fill("A friend's")
    press(page, "Use this name")
    expect(row(page, "A friend's")).to_contain_text("12 pictures")
    assert DeckStore().open("A friend's").pictures == pictures
    look_small_too(page, "decks-list")

    file.write_bytes(file.read_bytes()[:5000])
    page.locator("#deck-file").set_input_files(file)
    expect(page.locator("#toast")).to_contain_text("sent.tableside-deck is damaged")
    row(page, MARKUP).get_by_role("button", name="Delete").click()
    expect(page.locator("#deck-list h3")).to_have_text(["A friend's", STARTER])
    assert page.evaluate("heard") == 3


def test_a_match_is_settled_and_an_unknown_picture_taught(page, address, ours, webcam, counter):
    page.goto(address)
    from_menu(page, "Decks")
    row(page, "Ours").get_by_role("button", name="Settle a match").click()
    ruling = page.locator("#match-ruling")
    add_photos(page, as_file("a.jpg", two_cards((1, 11), (12, 4))))
    expect(ruling).to_have_text("No match")

    webcam.picture = two_cards((1, 11), (11, 4))
    page.locator("#lens-source").click()
    press(page, "Camera 0")
    expect(ruling).to_have_text("Match!Owl")
    look_small_too(page, "decks-match")

    webcam.picture = two_cards((1, 21), (21, 4))
    expect(ruling).to_contain_text("A picture is unknown")
    look(page, "decks-doubt")
    press(page, "Teach the unknown picture")
    page.get_by_label("A name, if you like").fill("Rocket")
    expect(page.get_by_label("People in it")).to_have_value("2")
    page.get_by_label("People in it").fill("0")
    look_small_too(page, "decks-unknown")
    press(page, "Teach it")
    expect(page.locator("#unknown-picture")).to_be_hidden()
    expect(ruling).to_have_text("Match!Rocket")
    rocket = ours().picture(13)
    assert (rocket.people, rocket.people_confirmed) == (0, True)


def test_a_game_can_have_an_unknown_picture_taught_and_a_phone_cannot(
    page, open_phone, address, ours, webcam, counter
):
    start(page, address, "Ann", "Bob")
    phone = sit(open_phone(), invite(page), "Bob")
    assert phone.locator("#open-decks, #decks").count() == 0

    teach = "async (key) => (await import('/static/js/decks/index.js')).teachUnknown(key)"
    page.evaluate(teach, key := DeckStore().entry("Ours").key)
    expect(page.locator("#toast")).to_contain_text("no picture yet")
    webcam.picture = two_cards((1, 21), (22, 4))
    press(page, "Camera")
    press(page, "Camera 0")
    expect(page.locator("#picture")).to_be_visible()
    page.evaluate(teach, key)
    press(page, "Skip it")
    press(page, "Teach it")
    expect(page.locator("#unknown-picture")).to_be_hidden()
    expect(page.locator("#headline")).to_be_visible()
    assert len(ours().pictures) == 13
