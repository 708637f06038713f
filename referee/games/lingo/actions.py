"""What can happen in a game of Loony Lingo. Saved games hold these, field for field."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from referee.core.game import Seat
from referee.games.lingo.board import Direction, Run, Shape, Square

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


@dataclass(frozen=True)
class PlayAt:
    """A play, named by one of its squares, so that the name outlives a corrected letter."""

    square: Square
    direction: Direction

    def names(self, run: Run) -> bool:
        return self.direction == run.direction and self.square in run.squares


@dataclass(frozen=True)
class TypedReading:
    play: PlayAt
    text: str


@dataclass(frozen=True)
class Proposal:
    """The theme judge's view. It lapses if the theme or the play changes."""

    theme: str
    play: str
    reading: str
    chance: float
    fits: bool
    confident: bool


@dataclass(frozen=True)
class Lay:
    tiles: tuple[Tile, ...]
    claims: tuple[PlayAt, ...] = ()  # the mover says that these fit the theme
    declined: tuple[PlayAt, ...] = ()  # the mover says that these do not
    barred: tuple[PlayAt, ...] = ()  # the table says that these do not
    readings: tuple[TypedReading, ...] = ()
    proposals: tuple[Proposal, ...] = ()
    excused: tuple[str, ...] = ()  # the rules of fouls that the table let go
    struck: Struck | None = None
    theme: str | None = None  # what it was played to, if an amendment would now deal it another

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
class SwapTheme:
    """A player takes another theme, at no cost."""

    seat: Seat | None = None  # None is the mover
    shown: bool = False  # the table has seen the old one, so this was not the player's choice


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
class DrawLetter:
    """For who goes first."""

    seat: Seat
    letter: str


@dataclass(frozen=True)
class GoFirst:
    seat: Seat


@dataclass(frozen=True)
class Arrive:
    """A newcomer takes the last seat. Someone who left gets their own seat and score back."""

    name: str


@dataclass(frozen=True)
class Leave:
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


@dataclass(frozen=True)
class Finish:
    left: tuple[int, ...]  # the tiles on each seat's rack


Action: TypeAlias = (
    Lay
    | Pass
    | Exchange
    | SwapTheme
    | Lift
    | PutBack
    | UseBoard
    | DrawLetter
    | GoFirst
    | Arrive
    | Leave
    | Recount
    | Stop
    | PlayOn
    | Finish
)
