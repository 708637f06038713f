"""What reads a pack of playing cards or Uno cards: the shipped nets, or a taught deck."""

from contextlib import suppress

from scorekeeper.decks.deck import Deck, tidy_name
from scorekeeper.decks.store import DeckStore
from scorekeeper.errors import Refused
from vision.cards.indexed.names import NAMES, Pack, card_named
from vision.cards.indexed.reading import reader
from vision.cards.seen import Face, Namer
from vision.cards.taught.namer import TaughtNamer

_EXAMPLES: dict[Pack, str] = {
    "standard": "playing cards, such as AS, 10H or QD",
    "uno": "Uno cards, such as red-7, blue-skip or wild",
}


def pack_named(deck_store: DeckStore, name: str) -> Pack | None:
    """Return the built-in pack of this name, if there is one.

    No deck can be given a pack's name, but one copied into the folder by hand takes priority.
    """
    wanted = tidy_name(name).casefold()
    if any(entry.name.casefold() == wanted for entry in deck_store.entries()):
        return None
    return next((pack for pack in NAMES if pack == wanted), None)


def face_reader(deck_store: DeckStore, pack: Pack, deck_name: str | None) -> Namer[Face]:
    """Return the pack's reader, or that of a taught deck, which skips jokers and the like."""
    if deck_name is None:
        return reader(pack)
    deck = deck_store.open(deck_name)
    names = _card_names(deck, pack)
    return TaughtNamer(deck.reader(), in_piles=True, names=names)


def decks_for(deck_store: DeckStore, pack: Pack) -> list[str]:
    """Return the names of the taught decks that `face_reader` accepts for this pack."""
    fitting = []
    for entry in deck_store.entries():
        if entry.pictures_per_card == 1:
            with suppress(Refused):
                _card_names(deck_store.open(entry.key), pack)
                fitting.append(entry.name)
    return fitting


def _card_names(deck: Deck, pack: Pack) -> dict[int, str]:
    if deck.pictures_per_card != 1:
        raise Refused(f"{deck.name} has two pictures a card: this game needs a deck with one.")
    named = {p.id: name for p in deck.pictures if (name := card_named(p.name, pack))}
    if 2 * len(named) <= len(deck.pictures):
        raise Refused(f"Name the pictures of {deck.name} as {_EXAMPLES[pack]}.")
    return named
