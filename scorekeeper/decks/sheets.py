"""The order in which an odd pack is laid out to be taught: four sheets, and a photo of each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from referee.core.cards import card_words, rank, rank_words
from scorekeeper.decks.deck import Deck
from vision.cards.indexed.names import COLOURED, COLOURS, RANKS, SUITS, WILDS, card_named
from vision.cards.indexed.names import Pack as PackName

_MOST_MISFIT = 0.2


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
    key: str
    title: str
    pack: PackName
    sheets: tuple[Sheet, ...]
    note: str = ""
    courts: Mapping[str, str] = field(default_factory=dict)  # its own words for ranks

    @property
    def cards(self) -> tuple[str, ...]:
        return tuple(card for sheet in self.sheets for card in sheet.cards)

    def names(self, deck: Deck) -> dict[int, str]:
        """Return the card that each picture is named as, for those named as one of these."""
        named = ((picture.id, card_named(picture.name, self.pack)) for picture in deck.pictures)
        return {id: name for id, name in named if name and name in self.cards}

    def missing(self, deck: Deck) -> list[str]:
        known = set(self.names(deck).values())
        return [card for card in self.cards if card not in known]

    def next_sheet(self, deck: Deck) -> Sheet | None:
        return next(map(self.sheet_of, self.missing(deck)), None)

    def sheet_of(self, card: str) -> Sheet:
        return next(sheet for sheet in self.sheets if card in sheet.cards)

    def words(self, card: str) -> str:
        """Return a card's name for use in a sentence, such as "the Ober of bells"."""
        if self.pack == "uno":
            return card_words(card)
        own = self.courts.get(card[:-1]) or rank_words(rank(card))
        return f"the {own} of {self.sheet_of(card).title}"


def likeliest_order(deck: Deck) -> str | None:
    """Return the order in which a deck seems to have been taught, give or take a few cards."""
    best = min(ORDERS.values(), key=lambda order: _misfit(order, deck))
    return best.key if _misfit(best, deck) < _MOST_MISFIT else None


def _misfit(order: PackOrder, deck: Deck) -> float:
    """Return the share of the sheets that were begun that is missing, or named as other cards."""
    known = {name for p in deck.pictures if (name := card_named(p.name, order.pack))}
    begun = (s for s in order.sheets if 2 * len(known.intersection(s.cards)) > len(s.cards))
    wanted = {card for sheet in begun for card in sheet.cards}
    return max(len(wanted - known), len(known - wanted)) / len(wanted) if wanted else 1


def _by_suit(suits: Sequence[str], ranks: Sequence[str]) -> tuple[Sheet, ...]:
    return tuple(
        Sheet(title, tuple(each + suit for each in ranks))
        for title, suit in zip(suits, SUITS, strict=True)
    )


_UNO_SHEETS = tuple(
    Sheet(
        f"{colour} cards",
        (*(f"{colour}-{symbol}" for symbol in COLOURED), *WILDS[number : number + 1]),
    )
    for number, colour in enumerate(COLOURS)
)
_ORDERS = (
    PackOrder(
        "standard",
        "52 playing cards",
        "standard",
        _by_suit(("clubs", "diamonds", "hearts", "spades"), RANKS),
    ),
    PackOrder(
        "german",
        "32 cards with German suits",
        "standard",
        _by_suit(("acorns", "bells", "hearts", "leaves"), (*RANKS[6:], "A")),
        "The Unter is J, the Ober is Q, and the Daus is A.",
        {"J": "Unter", "Q": "Ober", "A": "Daus"},
    ),
    PackOrder(
        "italian",
        "40 cards with Italian or Spanish suits",
        "standard",
        _by_suit(("batons", "coins", "cups", "swords"), (*RANKS[:7], *RANKS[10:])),
        "The knave is J, and the knight is Q.",
        {"J": "knave", "Q": "knight"},
    ),
    PackOrder("uno", "Uno cards", "uno", _UNO_SHEETS),
)
ORDERS = {order.key: order for order in _ORDERS}
