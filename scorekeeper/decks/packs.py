"""Which decks are packs of playing cards or Uno cards, and what their cards are called."""

from contextlib import suppress
from dataclasses import dataclass

from scorekeeper.decks.deck import Deck, tidy_name
from scorekeeper.decks.store import DeckStore
from scorekeeper.errors import Refused
from vision.cards.indexed.names import NAMES, Pack, card_named

_EXAMPLES: dict[Pack, str] = {
    "standard": "playing cards, such as AS, 10H or QD",
    "uno": "Uno cards, such as red-7, blue-skip or wild",
}


@dataclass(frozen=True)
class OddNames:
    pack: Pack
    names: dict[int, str]  # of the pictures that are its cards


def pack_named(deck_store: DeckStore, name: str) -> Pack | None:
    """Return the built-in pack of this name, if there is one.

    No deck can be given a pack's name, but one copied into the folder by hand takes priority.
    """
    wanted = tidy_name(name).casefold()
    if any(entry.name.casefold() == wanted for entry in deck_store.entries()):
        return None
    return next((pack for pack in NAMES if pack == wanted), None)


def odd_pack(deck: Deck) -> OddNames | None:
    """Return the pack as whose cards most of a deck's pictures are named, if there is one."""
    for pack in NAMES if deck.pictures_per_card == 1 else ():
        names = {p.id: name for p in deck.pictures if (name := card_named(p.name, pack))}
        if 2 * len(names) > len(deck.pictures):
            return OddNames(pack, names)
    return None


def card_names(deck: Deck, pack: Pack) -> dict[int, str]:
    """Return the pictures' names as cards of this pack, or refuse."""
    if deck.pictures_per_card != 1:
        raise Refused(f"{deck.name} has two pictures a card: this game needs a deck with one.")
    if (odd := odd_pack(deck)) is None or odd.pack != pack:
        raise Refused(f"Name the pictures of {deck.name} as {_EXAMPLES[pack]}.")
    return odd.names


def decks_for(deck_store: DeckStore, pack: Pack) -> list[str]:
    """Return the names of the taught decks that can stand for this pack."""
    fitting = []
    for entry in deck_store.entries():
        if entry.pictures_per_card == 1:
            with suppress(Refused):
                card_names(deck_store.open(entry.key), pack)
                fitting.append(entry.name)
    return fitting
