"""What happens in Rummy with playing cards. Saved games hold these, field for field."""

from dataclasses import dataclass
from typing import TypeAlias

from referee.core.cards import Card
from referee.core.game import Seat
from referee.core.house_game import TurnAction


@dataclass(frozen=True)
class TurnUp:
    """The card that the deal turns up to start the discards."""

    card: Card


@dataclass(frozen=True)
class ChooseWild:
    rank: int


@dataclass(frozen=True)
class Draw(TurnAction):
    """The mover takes a card. To lay or discard with no draw entered implies one."""

    discard: bool = False
    uncovered: Card | None = None  # what then showed on the discards
    excused: bool = False


@dataclass(frozen=True)
class Lay(TurnAction):
    """Cards go from the mover's hand to a group on the table, or make a new one."""

    cards: tuple[Card, ...]
    group: int | None = None


@dataclass(frozen=True)
class Regroup(TurnAction):
    """Cards on the table move to another group, or make a new one."""

    cards: tuple[Card, ...]
    group: int | None = None


@dataclass(frozen=True)
class PickUp(TurnAction):
    """Cards go from the table to a hand: those of a bad meld, to whoever laid it."""

    cards: tuple[Card, ...]
    excused: bool = False


@dataclass(frozen=True)
class Discard(TurnAction):
    card: Card
    excused: bool = False


@dataclass(frozen=True)
class GoOut:
    """The mover shows the rest of their hand, with the closing card face down.

    Or the player before does, whose discard was the closing card: then all that has been laid
    since is theirs.
    """

    seat: Seat
    cards: tuple[Card, ...] = ()  # in any order
    excused: bool = False


@dataclass(frozen=True)
class SetTable:
    """How things lie as a turn begins. What is left out stays as it is."""

    mover: Seat
    cards: tuple[Card, ...] = ()  # the top discard
    hands: tuple[int, ...] = ()


Action: TypeAlias = TurnUp | ChooseWild | Draw | Lay | Regroup | PickUp | Discard | GoOut | SetTable
