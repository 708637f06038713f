"""The work of `cards` and `match`, and the records that `--json` prints."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from scorekeeper.decks.deck import Deck
from scorekeeper.decks.matching import settle
from scorekeeper.decks.packs import face_reader, pack_named
from scorekeeper.decks.shelf import Shelf
from scorekeeper.retraining.own_deck import OwnDeck
from vision.arrays import Picture
from vision.cards.reading import SeenCard
from vision.errors import VisionError
from vision.faces.seen import Face
from vision.photos import open_photo

Record: TypeAlias = dict[str, Any]


def card_records(photos: Sequence[Path], name: str) -> Iterator[Record]:
    shelf = Shelf()
    if pack := pack_named(shelf, name):
        read = face_reader(shelf, pack, None)
        return _records(photos, lambda photo: {"cards": [*map(_face, read(photo))]}, {"cards": []})
    deck = shelf.open(name)
    reader = deck.reader(OwnDeck(shelf, name).models())

    def record(photo: Picture) -> Record:
        return {"cards": [_card(deck, card) for card in reader.read_photo(photo) if card.face_up]}

    return _records(photos, record, {"cards": []})


def match_records(photos: Sequence[Path], name: str) -> Iterator[Record]:
    shelf = Shelf()
    deck = shelf.open(name)
    reader = deck.reader(OwnDeck(shelf, name).models())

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
