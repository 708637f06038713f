"""The work of `deck`, `cards` and `match`, and the records that `--json` prints."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import click

from scorekeeper.decks.deck import Deck, tidy_name
from scorekeeper.decks.deck_file import BadDeckFile, unpacked
from scorekeeper.decks.matching import settle
from scorekeeper.decks.packs import face_reader, pack_named
from scorekeeper.decks.shelf import NoSuchDeck, Shelf, read_deck_file
from scorekeeper.decks.teaching import Taught, teach_card, teach_spread
from scorekeeper.errors import Refused
from scorekeeper.files import write_whole
from scorekeeper.retraining.card_labelling import Lesson, cropped
from scorekeeper.retraining.own_deck import OwnDeck
from vision.arrays import Picture
from vision.cards.models import CardModels, load_card_models
from vision.cards.reading import SeenCard
from vision.errors import VisionError
from vision.faces.seen import Face
from vision.photos import open_photo

Record: TypeAlias = dict[str, Any]


def teach_photo(shelf: Shelf, deck: Deck, path: Path) -> tuple[Taught, Lesson]:
    try:
        models = OwnDeck(shelf, deck.name).models()
    except NoSuchDeck:  # It is not saved yet.
        models = load_card_models()
    photo = open_photo(path, str(path))
    taught = _taught(deck, photo, path, models)
    return taught, cropped(photo, taught.cards)


def keep_lessons(shelf: Shelf, name: str, lessons: Sequence[Lesson]) -> None:
    own = OwnDeck(shelf, name)
    try:
        for lesson in lessons:
            own.keep_lesson(lesson)
    except Refused as error:
        click.echo(
            click.format_filename(f"The photos were not kept for training. {error}"), err=True
        )


def _taught(deck: Deck, photo: Picture, path: Path, models: CardModels) -> Taught:
    if deck.pictures_per_card == 2:
        return teach_spread(deck, photo, str(path), models)
    try:
        name = tidy_name(click.format_filename(path.stem))
    except Refused as error:
        raise Refused(f"{path} cannot give its name to a card. {error}") from error
    return teach_card(deck, photo, str(path), name, models)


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
