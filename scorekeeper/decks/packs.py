"""What reads a pack of playing cards or Uno cards: the shipped nets, or a taught deck."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from scorekeeper.decks.deck import Deck, tidy_name
from scorekeeper.decks.shelf import Shelf
from scorekeeper.errors import Refused
from vision.arrays import Picture
from vision.cards.reading import CardReader
from vision.faces.names import NAMES, card_named
from vision.faces.reading import lowest_first, reader
from vision.faces.seen import Face, FaceReader, Pack

_EXAMPLES: dict[Pack, str] = {
    "standard": "playing cards, such as AS, 10H or QD",
    "uno": "Uno cards, such as red-7, blue-skip or wild",
}


def pack_named(shelf: Shelf, name: str) -> Pack | None:
    """No deck can be given a pack's name, but one copied into the folder by hand keeps it."""
    wanted = tidy_name(name).casefold()
    if any(entry.name.casefold() == wanted for entry in shelf.entries()):
        return None
    return next((pack for pack in NAMES if pack == wanted), None)


def face_reader(shelf: Shelf, pack: Pack, deck_name: str | None) -> FaceReader:
    """A taught deck's pictures that are not named as cards, such as jokers, go unseen."""
    if deck_name is None:
        return reader(pack)
    deck = shelf.open(deck_name)
    names = _card_names(deck, pack)
    return partial(_taught_faces, deck.reader(), names)


def decks_for(shelf: Shelf, pack: Pack) -> list[str]:
    """The names of the taught decks that `face_reader` takes."""
    fitting = []
    for entry in shelf.entries():
        if entry.pictures_per_card == 1:
            with suppress(Refused):
                _card_names(shelf.open(entry.key), pack)
                fitting.append(entry.name)
    return fitting


def _card_names(deck: Deck, pack: Pack) -> dict[int, str]:
    if deck.pictures_per_card != 1:
        raise Refused(f"{deck.name} has two pictures a card: this game needs a deck with one.")
    named = {p.id: name for p in deck.pictures if (name := card_named(p.name, pack))}
    if 2 * len(named) <= len(deck.pictures):
        raise Refused(f"Name the pictures of {deck.name} as {_EXAMPLES[pack]}.")
    return named


def _taught_faces(
    cards: CardReader, names: Mapping[int, str], picture: Picture
) -> tuple[Face, ...]:
    faces = []
    for card in cards.read_frame(picture):
        (half,) = card.halves
        if half.picture is not None and half.picture in names:
            # It is known by its whole picture, so its middle stands for an index.
            sure, middle = half.sureness == 1, card.centre[None]
            faces.append(Face(names[half.picture], sure, card.corners, middle, card.on_top))
    return lowest_first(faces)
