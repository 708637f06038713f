"""Rummy's books and runs, and the cards that spoil one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, combinations
from typing import Literal, TypeAlias

from referee.core.picture_cards import Card, is_read

Meld: TypeAlias = tuple[Card, ...]
Kind: TypeAlias = Literal["book", "run", "unread"]

SHORTEST = 3


def kind_of(cards: Sequence[Card]) -> Kind | None:
    """None if the cards are surely no meld. The order in which they lie does not matter."""
    if len(cards) < SHORTEST:
        return None
    if not is_read(*cards):
        return "unread"
    if set(cards[0]).intersection(*cards[1:]):
        return "book"
    return "run" if _is_chain(cards) else None


def at_fault(cards: Sequence[Card]) -> tuple[int, ...]:
    """The places of the cards outside the best book or run to be found among these."""
    if kind_of(cards):
        return ()
    places = range(len(cards))
    stretches = (places[start:end] for start, end in combinations(range(len(cards) + 1), 2))
    books = ([n for n in places if picture in cards[n]] for picture in sorted(set(chain(*cards))))
    all_but_one = ([n for n in places if n != odd] for odd in places)
    candidates: list[Sequence[int]] = [*stretches, *books, *all_but_one]
    for kept in sorted(candidates, key=len, reverse=True):
        if kind_of([cards[n] for n in kept]):
            return tuple(n for n in places if n not in kept)
    return tuple(places)


def holds_a_meld(cards: Iterable[Card]) -> bool:
    """Any longer meld has one of three cards inside it."""
    return any(map(kind_of, combinations(cards, SHORTEST)))


def _is_chain(cards: Sequence[Card]) -> bool:
    """With pictures as points and cards as lines between them, a run is an Euler path."""
    if sum(count % 2 for count in Counter(chain(*cards)).values()) > 2:
        return False
    reached, apart = set(cards[0]), list(cards)
    while joined := [card for card in apart if reached.intersection(card)]:
        reached.update(*joined)
        apart = [card for card in apart if card not in joined]
    return not apart
