"""The work of `deck teach` and `deck export`."""

from collections.abc import Sequence
from pathlib import Path

import click

from scorekeeper.decks.deck import Deck, tidy_name
from scorekeeper.decks.deck_file import BadDeckFile, unpacked
from scorekeeper.decks.shelf import NoSuchDeck, Shelf, read_deck_file
from scorekeeper.decks.teaching import Taught, teach_card, teach_spread
from scorekeeper.errors import Refused
from scorekeeper.files import write_whole
from scorekeeper.retraining.card_labelling import Lesson, cropped
from scorekeeper.retraining.own_deck import OwnDeck
from vision.arrays import Picture
from vision.cards.models import CardModels, load_card_models
from vision.photos import open_photo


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
