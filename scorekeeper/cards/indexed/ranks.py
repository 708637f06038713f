"""Which ranks a taught pack has."""

from collections.abc import Iterable

from referee.core.cards import ALL_RANKS, Card, Pack, Ranks, cards_of, rank
from scorekeeper.decks.deck import Deck
from scorekeeper.decks.packs import card_names
from scorekeeper.decks.sheets import ORDERS
from scorekeeper.errors import Refused
from scorekeeper.wording import count

_FEWEST_RANKS = 5  # as in a Schnapsen pack; a deck with fewer has only been begun


def ranks_of(deck: Deck, pack: Pack) -> Ranks:
    """Return the ranks of the whole pack, or refuse if too little is taught to tell."""
    taught = set(card_names(deck, pack).values())
    if pack == "uno":
        return ALL_RANKS
    ranks = _ranks_among(taught)
    if taught == cards_of(pack, ranks).keys() and len(ranks) >= _FEWEST_RANKS:
        return ranks
    for order in (one for one in ORDERS.values() if taught.issubset(one.cards)):
        if order.key == deck.order or ranks == _ranks_among(order.cards):
            return _ranks_among(order.cards)
    raise Refused(
        f"{deck.name} has only {count(len(taught), 'card')} taught, which make no whole pack."
        " Under Decks, teach or rename its cards until every suit has the same ranks."
    )


def _ranks_among(cards: Iterable[Card]) -> Ranks:
    return tuple(sorted(set(map(rank, cards))))
