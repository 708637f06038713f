"""The order in which an odd pack is laid out to be taught: four sheets, and a photo of each."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.decks.deck import Deck
from vision.cards.indexed.names import COLOURED, COLOURS, RANKS, SUITS, WILDS, card_named
from vision.cards.indexed.names import Pack as PackName


@dataclass(frozen=True)
class Sheet:
    title: str
    cards: tuple[str, ...]

    @property
    def rows(self) -> tuple[tuple[str, ...], ...]:
        """The last row is always short, so that the shape shows which way is up."""
        width = 5 if len(self.cards) % 5 else 4
        return tuple(self.cards[n : n + width] for n in range(0, len(self.cards), width))


@dataclass(frozen=True)
class PackOrder:
    title: str
    pack: PackName
    sheets: tuple[Sheet, ...]
    note: str = ""

    def next_sheet(self, deck: Deck) -> Sheet | None:
        known = self._known(deck)
        return next((sheet for sheet in self.sheets if not known.issuperset(sheet.cards)), None)

    def was_followed_by(self, deck: Deck) -> bool:
        """Return whether the deck holds some of these sheets, whole, and no other cards."""
        known = self._known(deck)
        sheets = [sheet for sheet in self.sheets if known.issuperset(sheet.cards)]
        return bool(sheets) and len(known) == sum(len(sheet.cards) for sheet in sheets)

    def _known(self, deck: Deck) -> set[str]:
        return {name for p in deck.pictures if (name := card_named(p.name, self.pack))}


def _by_suit(suits: Sequence[str], ranks: Sequence[str]) -> tuple[Sheet, ...]:
    return tuple(
        Sheet(title, tuple(rank + suit for rank in ranks))
        for title, suit in zip(suits, SUITS, strict=True)
    )


_UNO_SHEETS = tuple(
    Sheet(colour, (*(f"{colour}-{symbol}" for symbol in COLOURED), *WILDS[number : number + 1]))
    for number, colour in enumerate(COLOURS)
)
ORDERS = {
    "standard": PackOrder(
        "52 playing cards", "standard", _by_suit(("clubs", "diamonds", "hearts", "spades"), RANKS)
    ),
    "german": PackOrder(
        "32 cards with German suits",
        "standard",
        _by_suit(("acorns", "bells", "hearts", "leaves"), (*RANKS[6:], "A")),
        "The Unter is J, the Ober is Q, and the Daus is A.",
    ),
    "italian": PackOrder(
        "40 cards with Italian or Spanish suits",
        "standard",
        _by_suit(("batons", "coins", "cups", "swords"), (*RANKS[:7], *RANKS[10:])),
        "The knave is J, and the knight is Q.",
    ),
    "uno": PackOrder("Uno cards", "uno", _UNO_SHEETS),
}
