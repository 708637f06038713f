"""A game of Rummy at one moment."""

from dataclasses import dataclass
from functools import cached_property

from referee.core.game import Seat
from referee.core.picture_cards import Card
from referee.games.rummy.melds import Meld, at_fault


@dataclass(frozen=True)
class Settings:
    players: tuple[str, ...]
    deck: str
    cards: int = 100
    first: Seat = 0  # whose birthday comes next


@dataclass(frozen=True)
class Turn:
    """What the mover has done so far."""

    found: tuple[Meld, ...] = ()  # the table as the turn began
    from_stock: bool = False
    from_discards: tuple[Card, ...] = ()  # the deepest first

    @property
    def drawn(self) -> bool:
        return self.from_stock or bool(self.from_discards)


@dataclass(frozen=True)
class State:
    settings: Settings
    hands: tuple[int, ...]  # a draw that nobody enters is counted once the mover plays a card
    stock: int
    discards: tuple[Card, ...]  # from the bottom up
    mover: Seat
    melds: tuple[Meld, ...] = ()
    opened: frozenset[Seat] = frozenset()  # who has made a meld of their own
    turn: Turn = Turn()
    fouled: Seat | None = None  # who ended the last turn with a foul
    owed: Card | None = None  # the deepest discard that they drew, and did not play
    missing: tuple[Card, ...] = ()  # what they took from the table and kept
    winners: tuple[Seat, ...] | None = None
    before: "State | None" = None  # the last discard

    @cached_property
    def faults(self) -> tuple[tuple[int, ...], ...]:
        """For each meld, the places of the cards that spoil it. No foul until the turn ends."""
        return tuple(map(at_fault, self.melds))

    @property
    def valid(self) -> bool:
        return not any(self.faults)
