"""One game of Loony Lingo as the scorekeeper holds it: the log, and the turn not yet closed."""

from dataclasses import dataclass, replace
from typing import Self, TypeAlias

from referee.game import Verdict
from referee.lingo.actions import Action, Lay, Tile
from referee.lingo.board import Board, Shape, Square
from referee.lingo.state import State
from scorekeeper.log import Log, Step

LingoLog: TypeAlias = Log[State, Action]
LingoStep: TypeAlias = Step[State, Action]


@dataclass(frozen=True)
class Notes:
    """What the players have said that is not a move. Saved with the game, field for field."""

    typed: tuple[Tile, ...] = ()  # for the open turn
    denied: tuple[Tile, ...] = ()  # what the camera sees but the players say is not there
    held: frozenset[Square] = frozenset()  # undone tiles, which wait for Done to count again
    waits_for_done: frozenset[int] = frozenset()  # seats
    countdown: int = 4  # seconds


@dataclass(frozen=True)
class Seen:
    """How the table differs from the log, by the camera's last clear look."""

    new: tuple[Tile, ...] = ()
    gone: frozenset[Square] = frozenset()
    doubtful: frozenset[Square] = frozenset()  # taken for empty, but might not be
    shape: Shape | None = None
    picture: bytes | None = None
    # Only a tile that the camera has seen can be seen to go, so a typed one always stays.
    witnessed: frozenset[Square] = frozenset()


@dataclass(frozen=True)
class Sitting:
    log: LingoLog
    notes: Notes = Notes()
    seen: Seen = Seen()

    @property
    def board(self) -> Board:
        """The closed turns' tiles. Until there are any, the camera says how large the board is."""
        board = self.log.state.board
        return Board(self.seen.shape) if self.seen.shape and not board.letters else board

    @property
    def open_tiles(self) -> tuple[Tile, ...]:
        """The provisional turn. A typed letter overrules the camera's."""
        board = self.board.minus(self.seen.gone)
        tiles = {tile.square: tile for tile in (*self.seen.new, *self.notes.typed)}
        return tuple(t for s, t in sorted(tiles.items()) if board.has(s) and s not in board.letters)

    @property
    def preview(self) -> Verdict[State] | None:
        """How the provisional turn would be ruled."""
        state = replace(self.log.state, board=self.board.minus(self.seen.gone))
        return self.log.game.apply(state, Lay(self.open_tiles)) if self.open_tiles else None

    @property
    def last_lay(self) -> LingoStep | None:
        return next((s for s in reversed(self.log.steps) if isinstance(s.move.action, Lay)), None)

    @property
    def closes_itself(self) -> bool:
        """Whether a countdown may close the open turn."""
        changed = self.seen.gone | {tile.square for tile in self.seen.new}
        waiting = self.log.state.mover in self.notes.waits_for_done and bool(self.open_tiles)
        return bool(changed - self.notes.held) and not waiting

    def owner(self, square: Square) -> LingoStep | None:
        """The closed turn that laid the tile now on a square."""
        if square in self.board.letters:
            for step in reversed(self.log.steps):
                if isinstance(lay := step.move.action, Lay) and square in lay.letters:
                    return step
        return None

    def amended(self, log: LingoLog) -> Self:
        """With the players' own change to the log, which the camera must not reverse."""
        before, after = self.log.state.board.letters.keys(), log.state.board.letters.keys()
        seen = replace(
            self.seen,
            new=tuple(tile for tile in self.seen.new if tile.square not in after),
            gone=self.seen.gone & frozenset(after),
            doubtful=self.seen.doubtful - frozenset(after),
            witnessed=self.seen.witnessed - (after - before),
        )
        return replace(
            self,
            log=log,
            seen=seen,
            notes=replace(self.notes, held=self.notes.held | (before - after)),
        )
