"""The work of `deck`, `cards` and `match`, and the records that `--json` prints."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import click

from scorekeeper.decks.deck import Deck, tidy_name
from scorekeeper.decks.deck_file import BadDeckFile, unpacked
from scorekeeper.decks.matching import settle
from scorekeeper.decks.shelf import Shelf, read_deck_file
from scorekeeper.decks.teaching import Taught, teach_card, teach_spread
from scorekeeper.errors import Refused
from scorekeeper.files import write_whole
from vision.cards.reading import SeenCard
from vision.errors import VisionError
from vision.photos import open_photo

Record: TypeAlias = dict[str, Any]


def teach_photo(deck: Deck, path: Path) -> Taught:
    photo = open_photo(path, str(path))
    if deck.pictures_per_card == 2:
        return teach_spread(deck, photo, str(path))
    try:
        name = tidy_name(click.format_filename(path.stem))
    except Refused as error:
        raise Refused(f"{path} cannot give its name to a card. {error}") from error
    return teach_card(deck, photo, str(path), name)


def export_deck(shelf: Shelf, name: str, path: Path) -> None:
    """Only an earlier export of the same deck is ever replaced."""
    deck = shelf.open(name)
    try:
        replaceable = not path.exists() or _grew_into(unpacked(read_deck_file(path), ""), deck)
    except (BadDeckFile, OSError):
        replaceable = False
    if not replaceable:
        raise Refused(f"{path} already exists and was left alone: name a new file.")
    write_whole(path, shelf.export(name))


def _grew_into(old: Deck, deck: Deck) -> bool:
    """A friend's deck may have the same name, but never the same snapshots."""
    ours = {snapshot.jpeg for picture in deck.pictures for snapshot in picture.snapshots}
    theirs = {snapshot.jpeg for picture in old.pictures for snapshot in picture.snapshots}
    return old.name == deck.name and bool(ours & theirs or not theirs)


def card_records(photos: Sequence[Path], name: str) -> Iterator[Record]:
    def record(deck: Deck, seen: list[SeenCard]) -> Record:
        return {"cards": [_card(deck, card) for card in seen if card.face_up]}

    return _records(photos, name, record, {"cards": []})


def match_records(photos: Sequence[Path], name: str) -> Iterator[Record]:
    def record(deck: Deck, seen: list[SeenCard]) -> Record:
        ruling = settle(seen)
        return {
            "match": ruling.match,
            "shared": [deck.picture(id).name for id in ruling.shared],
            "cards": [_card(deck, card) for card in ruling.cards],
            "doubt": ruling.doubt,
        }

    return _records(photos, name, record, {"match": None, "shared": [], "cards": [], "doubt": None})


def _records(
    photos: Sequence[Path],
    name: str,
    record: Callable[[Deck, list[SeenCard]], Record],
    empty: Record,
) -> Iterator[Record]:
    deck = Shelf().open(name)
    reader = deck.reader()
    for path in photos:
        try:
            yield {
                "file": str(path),
                **record(deck, reader.read_photo(open_photo(path, str(path)))),
            }
        except VisionError as error:
            yield {"file": str(path), **empty, "error": str(error)}


def _card(deck: Deck, card: SeenCard) -> Record:
    names = [None if id is None else deck.picture(id).name for id in card.pictures]
    return {
        "name": " + ".join(filter(None, names)) if all(names) else None,
        "pictures": names,
        "corners": card.corners.round().astype(int).tolist(),
    }
