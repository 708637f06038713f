"""A game of Loony Lingo at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from referee.core.game import Seat
from referee.games.lingo.board import Board, Square
from referee.games.lingo.draw import Draw
from referee.games.lingo.settings import Settings
from referee.games.lingo.stock import Stock
from referee.games.lingo.themes import Themes
from referee.games.lingo.turn import Turn

Ending: TypeAlias = Literal["went-out", "all-passed", "agreed"]


@dataclass(frozen=True)
class State:
    settings: Settings
    board: Board
    themes: Themes
    stock: Stock
    players: tuple[str, ...] = ()  # all who have played
    seated: tuple[Seat, ...] = ()  # those who have not left
    mover: Seat = 0
    draw: Draw | None = None  # until the first player is known
    turns: tuple[Turn, ...] = ()
    lifted: Mapping[Square, str] = field(default_factory=dict)  # and not yet put back
    passes: tuple[Seat, ...] = ()  # the run of passes that the turns end with
    ending: Ending | None = None
    left: tuple[int, ...] | None = None  # the tiles deducted, once the game is over

    @property
    def totals(self) -> tuple[int, ...]:
        totals = [-tiles for tiles in self.left or (0,) * len(self.players)]
        for turn in self.turns:
            totals[turn.seat] += turn.score
        return tuple(totals)

    @property
    def may_stack(self) -> bool:
        return self.settings.stacking and self.board.shape is not None

    @property
    def next_mover(self) -> Seat:
        return next((seat for seat in self.seated if seat > self.mover), self.seated[0])


@dataclass(frozen=True)
class View:
    rules: Settings  # without the deck of themes
    board: Board
    stock: Stock
    draw: Draw | None
    turns: tuple[Turn, ...]
    theme: str | None  # the viewer's own; on the shared screen, the mover's
    lifted: int  # tiles
    may_stack: bool
    ending: Ending | None
    left: tuple[int, ...] | None
