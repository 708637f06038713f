"""A game of Loony Lingo at one moment."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from referee.core.board import Board
from referee.core.game import Seat
from referee.core.stock import Stock
from referee.core.tile_game import TileState
from referee.games.lingo.draw import Draw
from referee.games.lingo.settings import Settings
from referee.games.lingo.themes import Themes
from referee.games.lingo.turn import Turn

Ending: TypeAlias = Literal["went-out", "all-passed", "agreed"]


@dataclass(frozen=True, kw_only=True)
class State(TileState):
    settings: Settings
    themes: Themes
    draw: Draw | None = None  # until the first player is known
    turns: tuple[Turn, ...] = ()
    passes: tuple[Seat, ...] = ()  # the run of passes that the turns end with
    ending: Ending | None = None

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
    def challenge_costs_turn(self) -> bool:
        return self.settings.challenge_costs_turn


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
