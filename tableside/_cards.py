"""The work of `cards` and `match`, and the records that `--json` prints."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from scorekeeper.decks.deck import Deck
from scorekeeper.decks.matching import settle
from scorekeeper.decks.packs import face_reader, pack_named
from scorekeeper.decks.store import DeckStore
from scorekeeper.retraining.trainable_deck import TrainableDeck
from tableside._printing import Record
from vision.arrays import Picture
from vision.capture.photos import open_photo
from vision.cards.seen import Face
from vision.cards.taught.reading import SeenCard
from vision.errors import VisionError


def card_records(photos: Sequence[Path], name: str) -> Iterator[Record]:
    deck_store = DeckStore()
    if pack := pack_named(deck_store, name):
        read = face_reader(deck_store, pack, None)
        return _records(photos, lambda photo: {"cards": [*map(_face, read(photo))]}, {"cards": []})
    deck, reader = deck_store.open(name), TrainableDeck(deck_store, name).reader()

    def record(photo: Picture) -> Record:
        return {"cards": [_card(deck, card) for card in reader.read_photo(photo) if card.face_up]}

    return _records(photos, record, {"cards": []})


def match_records(photos: Sequence[Path], name: str) -> Iterator[Record]:
    deck_store = DeckStore()
    deck, reader = deck_store.open(name), TrainableDeck(deck_store, name).reader()

    def record(photo: Picture) -> Record:
        ruling = settle(reader.read_photo(photo))
        return {
            "match": ruling.match,
            "shared": [deck.picture(id).name for id in ruling.shared],
            "cards": [_card(deck, card) for card in ruling.cards],
            "doubt": ruling.doubt,
        }

    return _records(photos, record, {"match": None, "shared": [], "cards": [], "doubt": None})


def _records(
    photos: Sequence[Path], record: Callable[[Picture], Record], empty: Record
) -> Iterator[Record]:
    for path in photos:
        try:
            yield {"file": str(path), **record(open_photo(path, str(path)))}
        except VisionError as error:
            yield {"file": str(path), **empty, "error": str(error)}


def _face(face: Face) -> Record:
    name = face.guess if face.sure else None
    corners = face.outline.round().astype(int).tolist()
    return {"name": name, "pictures": [name], "corners": corners, "guess": face.guess}


def _card(deck: Deck, card: SeenCard) -> Record:
    names = [None if id is None else deck.picture(id).name for id in card.pictures]
    return {
        "name": " + ".join(filter(None, names)) if all(names) else None,
        "pictures": names,
        "corners": card.corners.round().astype(int).tolist(),
    }
