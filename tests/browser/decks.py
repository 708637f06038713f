"""What an owner does on the Decks screen. Pictures go by the ids that the built-in deck gives."""

from playwright.sync_api import expect

from scorekeeper.decks.store import STARTER, DeckStore
from tests.browser.support import from_menu, look
from tests.decks.tables import spread
from vision.capture.photos import as_jpeg
from vision.cards.inputs import UNIT
from vision.cards.taught.models import load_card_models

# With 1, 2, 3, 4 and 5 people, and then with none.
PICTURES = (1, 4, 6, 8, 10, 11, 12, 21)
TABLE = -4  # the seed of a well-lit one
COUNTING_MS = 300_000


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def as_file(name, picture):
    return {"name": name, "mimeType": "image/jpeg", "buffer": as_jpeg(picture, 92)}


def spreads(pictures=PICTURES):
    """Photos of a dozen cards each, which show every picture six times."""
    count = len(pictures)
    cards = [
        (pictures[n], pictures[(n + step) % count]) for step in (1, 2, 3) for n in range(count)
    ]
    return [spread(cards[n : n + 12], TABLE) for n in range(0, len(cards), 12)]


def start_deck(page, name, pictures_per_card=2):
    from_menu(page, "Decks")
    page.get_by_label("The deck's name").fill(name)
    page.get_by_label("Each card has").select_option(str(pictures_per_card))
    press(page, "Start teaching")
    expect(page.locator("#deck-progress")).to_have_text("No pictures yet")


def add_photos(page, *files):
    with page.expect_file_chooser() as chooser:
        page.locator("#lens-add").click()
    chooser.value.set_files(list(files))
    expect(page.locator("#lens-add")).to_be_enabled()


def originals(name):
    """The built-in picture that each picture of a taught deck shows, in the gallery's order."""
    deck_store = DeckStore()
    starter = deck_store.open(STARTER)
    gallery = starter.gallery(load_card_models())

    def original(seen):
        return starter.picture(gallery.name(seen, UNIT * seen.shape[1::-1] - 0.5).picture)

    return {p.id: original(p.snapshots[0].picture) for p in deck_store.open(name).pictures}


def confirm_people(page, name):
    """Corrects any proposal that is wrong, as the owner would."""
    press(page, "People")
    expect(page.locator("#confirm-people")).to_be_enabled(timeout=COUNTING_MS)
    look(page, "decks-people")
    numbers = page.locator("#deck-people input").all()
    for number, original in zip(numbers, originals(name).values(), strict=True):
        if number.input_value() != str(original.people):
            number.fill(str(original.people))
            number.blur()
    press(page, "Confirm these counts")
    expect(page.locator("#people-progress")).to_have_text("Every count is confirmed")


def teach_deck(page, name="Ours", pictures=PICTURES):
    """From the setup screen and back: teaches a deck from photos, and confirms its people.

    Gives the id in the new deck of each of these built-in pictures.
    """
    start_deck(page, name)
    add_photos(page, *(as_file(f"{n}.jpg", photo) for n, photo in enumerate(spreads(pictures))))
    expect(page.locator("#deck-progress")).to_have_text(f"{len(pictures)} pictures")
    confirm_people(page, name)
    press(page, "Done")
    expect(page.locator("#setup")).to_be_visible()
    return {original.id: id for id, original in originals(name).items()}
