"""What happens in Rummy with playing cards. Saved games hold these, field for field."""

from dataclasses import dataclass
from typing import TypeAlias

from referee.core.cards import Card
from referee.core.common import End
from referee.core.game import Seat


@dataclass(frozen=True)
class TurnUp:
    """The card that the deal turns up to start the discards."""

    card: Card


@dataclass(frozen=True)
class ChooseWild:
    rank: int


@dataclass(frozen=True)
class Draw:
    """Laying or discarding with no draw entered implies one."""

    discard: bool = False
    uncovered: Card | None = None  # what then showed on the discards
    excused: bool = False


@dataclass(frozen=True)
class Lay:
    """From the mover's hand, to one of the groups on the table or as a new one."""

    cards: tuple[Card, ...]
    group: int | None = None


@dataclass(frozen=True)
class Regroup:
    """From wherever they lie on the table, to one of its groups or as a new one."""

    cards: tuple[Card, ...]
    group: int | None = None


@dataclass(frozen=True)
class PickUp:
    """From the table. Cards of a bad meld go back to whoever laid it."""

    cards: tuple[Card, ...]
    excused: bool = False


@dataclass(frozen=True)
class Discard:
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


Action: TypeAlias = (
    TurnUp | ChooseWild | Draw | Lay | Regroup | PickUp | Discard | GoOut | SetTable | End
)
