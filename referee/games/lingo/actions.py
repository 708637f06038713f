"""What can happen in a game of Loony Lingo. Saved games hold these, field for field."""

from dataclasses import dataclass
from typing import TypeAlias

from referee.core.board import Direction, Run, Square
from referee.core.game import Seat
from referee.core.tile_game import (
    Exchange,
    GoFirst,
    Lift,
    Pass,
    Placement,
    PlayOn,
    PutBack,
    Recount,
    Stop,
    UseBoard,
)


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
    reason: str = ""  # in a few words
    by_table: bool = False  # an earlier vote decided it, and the judge was not asked


@dataclass(frozen=True)
class Lay(Placement):
    claims: tuple[PlayAt, ...] = ()  # the mover says that these fit the theme
    declined: tuple[PlayAt, ...] = ()  # the mover says that these do not
    barred: tuple[PlayAt, ...] = ()  # the table says that these do not
    readings: tuple[TypedReading, ...] = ()
    proposals: tuple[Proposal, ...] = ()
    theme: str | None = None  # what it was played to, if an amendment would now deal it another


@dataclass(frozen=True)
class SwapTheme:
    """A player takes another theme, at no cost."""

    seat: Seat | None = None  # None is the mover
    shown: bool = False  # the table has seen the old one, so this was not the player's choice


@dataclass(frozen=True)
class DrawLetter:
    """For who goes first."""

    seat: Seat
    letter: str


@dataclass(frozen=True)
class Arrive:
    """A newcomer takes the last seat. Someone who left gets their own seat and score back."""

    name: str


@dataclass(frozen=True)
class Leave:
    seat: Seat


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
