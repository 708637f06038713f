"""A game of Solitaire at one moment, and the moves open in it."""

from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

from referee.core.game import Seat
from referee.core.picture_cards import UNKNOWN, UNSEEN, Card, PictureId, is_read, turned

PILES = 7
CLEARS_AT = 7
FLIPPED_AT_ONCE = 3

Series: TypeAlias = tuple[Card, ...]  # from the top down, each as (upper picture, lower picture)
Place: TypeAlias = int | None  # a pile, from the left; None is the hand's face-up card


@dataclass(frozen=True)
class Settings:
    players: tuple[str, ...]
    deck: str
    cards: int = 100


@dataclass(frozen=True)
class Pile:
    hidden: int
    series: Series = ()

    @property
    def empty(self) -> bool:
        return not self.hidden and not self.series

    @property
    def breaks(self) -> tuple[int, ...]:
        """The places of the cards that do not match the picture that they cover."""
        links = enumerate(pairwise(self.series), 1)
        return tuple(n for n, (above, below) in links if not may_join(above, below))

    @property
    def clearable(self) -> bool:
        return len(self.series) >= CLEARS_AT and not self.breaks


@dataclass(frozen=True)
class Move:
    """A card or a series goes onto a pile. It is laid so that it matches, if it can be."""

    source: Place
    target: int
    top: PictureId | None = None  # the picture that it was laid by, if that was seen
    cards: int | None = None  # how many, from the open end, if not all


@dataclass(frozen=True)
class Clear:
    pile: int


@dataclass(frozen=True)
class State:
    settings: Settings
    piles: tuple[Pile, ...]
    stock: int  # the hand's cards that are still face down
    waste: tuple[Card, ...] = ()  # those flipped in this pass, from the bottom up
    cleared: int = 0
    barren: bool = False  # this pass through the hand has offered no move so far
    declared: tuple[Seat, ...] | None = None
    before: "State | None" = None  # the last move or clearing, until the hand is next flipped

    def at(self, place: Place) -> Series:
        return self.waste[-1:] if place is None else self.piles[place].series

    @property
    def faults(self) -> tuple[tuple[int, ...], ...]:
        return tuple(pile.breaks for pile in self.piles)

    @property
    def unrevealed(self) -> tuple[Place, ...]:
        """Where a card is free to turn up, or is up and has not been seen."""
        piles = (n for n, pile in enumerate(self.piles) if pile.hidden and not pile.series)
        return (*piles, *(place for place in PLACES if self.at(place) == (UNSEEN,)))

    @property
    def hints(self) -> tuple[Move | Clear, ...]:
        """Every move that changes anything, the more useful first."""
        joins: list[Move] = []
        fills: list[Move] = []
        for source in sorted(PLACES, key=lambda p: 1 if p is None else -self.piles[p].hidden):
            if not (moving := self.at(source)):
                continue
            for target, pile in enumerate(self.piles):
                if pile.empty and (source is None or self.piles[source].hidden):
                    fills.append(Move(source, target))
                elif target != source and _links(pile.series, moving):
                    joins.append(Move(source, target))
        clears = (Clear(n) for n, pile in enumerate(self.piles) if pile.clearable)
        return (*joins, *clears, *fills)

    @property
    def stuck(self) -> bool:
        unread = not all(is_read(*self.at(place)) for place in PLACES)
        hand_spent = not self.stock and (self.barren or len(self.waste) <= FLIPPED_AT_ONCE)
        return hand_spent and not (unread or self.unrevealed or self.hints or any(self.faults))

    @property
    def winners(self) -> tuple[Seat, ...] | None:
        if self.declared is not None:
            return self.declared
        if all(pile.empty for pile in self.piles):
            return (0,)
        return () if self.stuck else None


PLACES: tuple[Place, ...] = (*range(PILES), None)


def may_join(above: Card, below: Card) -> bool:
    return above[1] == below[0] or UNKNOWN in (above[1], below[0])


def upside_down(series: Series) -> Series:
    return tuple(turned(card) for card in reversed(series))


def ways(series: Series) -> tuple[Series, ...]:
    """How it may lie: only a single card may be turned."""
    return (series, upside_down(series)) if len(series) == 1 else (series,)


def _links(target: Series, moving: Series) -> bool:
    return bool(target) and any(
        above[-1][1] == below[0][0] != UNKNOWN for above in ways(target) for below in ways(moving)
    )
