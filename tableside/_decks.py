"""The work of `deck teach` and `deck export`."""

from collections.abc import Sequence
from pathlib import Path

import click

from scorekeeper.decks.deck import Deck, tidy_name
from scorekeeper.decks.deck_file import BadDeckFile, unpacked
from scorekeeper.decks.sheets import ORDERS, Sheet
from scorekeeper.decks.store import DeckStore, NoSuchDeck, read_deck_file
from scorekeeper.decks.teaching import Taught, teach_card, teach_sheet, teach_spread
from scorekeeper.errors import Refused
from scorekeeper.retraining.card_labelling import TeachingPhoto, crop_to_cards
from scorekeeper.retraining.trainable_deck import TrainableDeck
from scorekeeper.storage.files import write_whole
from tableside._printing import warn
from vision.arrays import Picture
from vision.capture.photos import open_photo
from vision.cards.taught.models import CardModels, load_card_models


def teach_photo(
    deck_store: DeckStore, deck: Deck, path: Path, pack: str | None
) -> tuple[Taught, TeachingPhoto]:
    try:
        models = TrainableDeck(deck_store, deck.name).models()
    except NoSuchDeck:  # It is not saved yet.
        models = load_card_models()
    photo = open_photo(path, str(path))
    if pack:
        taught = teach_sheet(deck, photo, str(path), ORDERS[pack], models)
    else:
        taught = _taught(deck, photo, path, models)
    return taught, crop_to_cards(photo, taught.cards)


def show_sheets(pack: str) -> None:
    click.echo("Lay out each of these with gaps between the cards, and take a photo of each.")
    if note := ORDERS[pack].note:
        click.echo(note)
    for sheet in ORDERS[pack].sheets:
        _show(sheet)


def show_next_step(deck: Deck, pack: str) -> None:
    if sheet := ORDERS[pack].next_sheet(deck):
        click.echo("Teach it again with the rest, from:")
        _show(sheet)
    else:
        click.echo("That is all of them. To read them fanned too, run `tableside train deck`.")


def _show(sheet: Sheet) -> None:
    width = max(map(len, sheet.cards))
    click.echo(f"\n{sheet.title.capitalize()}")
    for row in sheet.rows:
        click.echo("    " + "  ".join(name.ljust(width) for name in row).rstrip())


def add_teaching_photos(
    deck_store: DeckStore, name: str, examples: Sequence[TeachingPhoto]
) -> None:
    trainable = TrainableDeck(deck_store, name)
    try:
        for example in examples:
            trainable.add_teaching_photo(example)
    except Refused as error:
        warn(f"The photos were not kept for training. {error}")


def _taught(deck: Deck, photo: Picture, path: Path, models: CardModels) -> Taught:
    if deck.pictures_per_card == 2:
        return teach_spread(deck, photo, str(path), models)
    try:
        name = tidy_name(click.format_filename(path.stem))
    except Refused as error:
        raise Refused(f"{path} cannot give its name to a card. {error}") from error
    return teach_card(deck, photo, str(path), name, models)


def export_deck(deck_store: DeckStore, name: str, path: Path) -> None:
    """Write a deck's file. It replaces no file but an earlier export of the same deck."""
    deck = deck_store.open(name)
    try:
        replaceable = not path.exists() or _grew_into(unpacked(read_deck_file(path), ""), deck)
    except (BadDeckFile, OSError):
        replaceable = False
    if not replaceable:
        raise Refused(f"{path} already exists and was left alone: name a new file.")
    write_whole(path, deck_store.export(name))


def _grew_into(old: Deck, deck: Deck) -> bool:
    """Return whether `old` is an earlier state of `deck`, and not a friend's of the same name."""
    ours = {snapshot.jpeg for picture in deck.pictures for snapshot in picture.snapshots}
    theirs = {snapshot.jpeg for picture in old.pictures for snapshot in picture.snapshots}
    return old.name == deck.name and bool(ours & theirs or not theirs)
