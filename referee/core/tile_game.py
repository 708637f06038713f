"""What every game of letter tiles has. Saved games hold these actions, field for field."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal, Protocol, TypeAlias

from referee.core.board import Board, Shape, Square
from referee.core.edition import Edition
from referee.core.game import Seat
from referee.core.stock import Stock

# What a lost challenge did to a turn. Under the first two its tiles went back to the rack.
Struck: TypeAlias = Literal["plays-again", "turn-lost", "points-lost"]


@dataclass(frozen=True)
class Tile:
    square: Square
    letter: str
    sure: bool = True
    handful: int = 0  # within a turn, tiles that were seen to arrive together share a number
    told: bool = False  # a player typed or corrected it
    stacked: bool = False  # it is meant to lie on an older tile
    stands_for: str = ""  # of a blank, in a game where its player names a letter


@dataclass(frozen=True)
class Placement:
    """The mover lays tiles. A game tags this, or its own subclass of it, as "lay"."""

    tiles: tuple[Tile, ...]
    _: KW_ONLY
    excused: tuple[str, ...] = ()  # the rules of fouls that the table let go
    struck: Struck | None = None

    @property
    def letters(self) -> dict[Square, str]:
        return {tile.square: tile.letter for tile in self.tiles}

    @property
    def went_back(self) -> bool:
        return self.struck in ("plays-again", "turn-lost")


@dataclass(frozen=True)
class Pass:
    inferred: bool = False  # nobody said so: it follows from who played next


@dataclass(frozen=True)
class Exchange:
    """The mover trades tiles with the bag. However many, the counts stay as they were."""


@dataclass(frozen=True)
class Lift:
    """Older tiles leave the board. The points that they scored stand."""

    squares: tuple[Square, ...]


@dataclass(frozen=True)
class PutBack:
    """Lifted tiles return to their squares, and do not score a second time."""

    squares: tuple[Square, ...]


@dataclass(frozen=True)
class UseBoard:
    shape: Shape | None  # None is improv mode
    origin: Square = (0, 0)


@dataclass(frozen=True)
class GoFirst:
    seat: Seat


@dataclass(frozen=True)
class Recount:
    tiles: int
    seat: Seat | None = None  # None is the bag


@dataclass(frozen=True)
class Stop:
    """The table agrees that no play is left."""


@dataclass(frozen=True)
class PlayOn:
    """The game seemed to have ended, but has not."""


class TileTurn(Protocol):
    @property
    def seat(self) -> Seat: ...
    @property
    def tiles(self) -> tuple[Tile, ...]: ...
    @property
    def struck(self) -> Struck | None: ...
    @property
    def words(self) -> tuple[str, ...]: ...
    @property
    def score(self) -> int: ...


@dataclass(frozen=True, kw_only=True)
class TileState:
    """What the board layout reads of a game. A game's own state extends it."""

    board: Board
    stock: Stock
    edition: Edition | None = None  # in a game that goes by printed values and squares
    players: tuple[str, ...] = ()  # all who have played
    seated: tuple[Seat, ...] = ()  # those who have not left
    mover: Seat = 0
    turns: Sequence[TileTurn] = ()
    lifted: Mapping[Square, str] = field(default_factory=dict)  # and not yet put back
    ending: str | None = None  # why play has stopped, while the racks are counted
    left: tuple[int, ...] | None = None  # the tiles on each rack, once the game is over

    @property
    def may_stack(self) -> bool:
        return False

    @property
    def may_exchange(self) -> bool:
        return self.stock.bag > 0

    @property
    def challenge_costs_turn(self) -> bool:
        """Whether a player whose tiles go back loses the turn, or else plays again."""
        return True

    @property
    def next_mover(self) -> Seat:
        return next((seat for seat in self.seated if seat > self.mover), self.seated[0])
