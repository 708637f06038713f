"""One game of Loony Lingo as the scorekeeper holds it: the log, and the turn not yet closed."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self, TypeAlias

from referee.game import Verdict
from referee.lingo.actions import Action, Lay, Tile
from referee.lingo.board import Board, Shape, Square
from referee.lingo.state import State
from scorekeeper.log import Edit, Entry, Log, Step

LingoLog: TypeAlias = Log[State, Action]
LingoStep: TypeAlias = Step[State, Action]


@dataclass(frozen=True)
class Notes:
    """What the players have said that is not a move. Saved with the game, field for field."""

    typed: tuple[Tile, ...] = ()  # for the open turn
    denied: tuple[Tile, ...] = ()  # what the camera sees but the players say is not there
    erased: tuple[Tile, ...] = ()  # the same, but said in the open turn, and so still undoable
    held: frozenset[Square] = frozenset()  # undone tiles, which wait for Done to count again
    waits_for_done: frozenset[int] = frozenset()  # seats
    countdown: int = 4  # seconds


@dataclass(frozen=True)
class Seen:
    """How the table differs from the log, by the camera's last clear look."""

    new: tuple[Tile, ...] = ()
    gone: frozenset[Square] = frozenset()
    back: frozenset[Square] = frozenset()  # lifted tiles that have returned
    doubtful: frozenset[Square] = frozenset()  # taken for empty, but might not be
    shape: Shape | None = None
    picture: bytes | None = None
    # Only a tile that the camera has seen can be seen to go, so a typed one always stays.
    witnessed: frozenset[Square] = frozenset()

    @property
    def changed(self) -> frozenset[Square]:
        return self.gone | self.back | {tile.square for tile in self.new}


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
    def standing(self) -> Board:
        """The closed turns' tiles that are on the table now, for the open turn to build on."""
        lifted = self.log.state.lifted
        back = {square: lifted[square] for square in self.seen.back if square in lifted}
        return self.board.minus(self.seen.gone).plus(back)

    @property
    def open_tiles(self) -> tuple[Tile, ...]:
        """The provisional turn. A typed letter overrules the camera's."""
        board = self.standing
        tiles = {tile.square: tile for tile in (*self.seen.new, *self.notes.typed)}
        return tuple(t for s, t in sorted(tiles.items()) if board.has(s) and s not in board.letters)

    @property
    def preview(self) -> Verdict[State] | None:
        """How the provisional turn would be ruled."""
        state = replace(self.log.state, board=self.standing)
        return self.log.game.apply(state, Lay(self.open_tiles)) if self.open_tiles else None

    @property
    def last_lay(self) -> LingoStep | None:
        return next((s for s in reversed(self.log.steps) if isinstance(s.move.action, Lay)), None)

    @property
    def closes_itself(self) -> bool:
        """Whether a countdown may close the open turn."""
        waiting = self.log.state.mover in self.notes.waits_for_done and bool(self.open_tiles)
        return bool(self.seen.changed - self.notes.held) and not waiting

    @cached_property
    def owners(self) -> dict[Square, LingoStep]:
        """The closed turn that laid each tile on the board."""
        return {
            tile.square: step
            for step, tile in self._ever_laid()
            if tile.square in self.board.letters
        }

    @cached_property
    def laid(self) -> dict[Square, Tile]:
        return {
            tile.square: tile for _, tile in self._ever_laid() if tile.square in self.board.letters
        }

    def _ever_laid(self) -> Iterator[tuple[LingoStep, Tile]]:
        for step in self.log.steps:
            if isinstance(step.move.action, Lay):
                yield from ((step, tile) for tile in step.move.action.tiles)

    def logged(self, label: str, *edits: Edit[Action]) -> Self:
        return self.amended(self.log.plus(Entry(label, edits)))

    def amended(self, log: LingoLog) -> Self:
        """With the players' own change to the log, which the camera must not reverse."""
        before, after = self.log.state.board.letters.keys(), log.state.board.letters.keys()
        seen = replace(
            self.seen,
            new=without(self.seen.new, after),
            gone=self.seen.gone & frozenset(after),
            back=self.seen.back & frozenset(log.state.lifted),
            doubtful=self.seen.doubtful - frozenset(after),
            witnessed=self.seen.witnessed - (after - before),
        )
        notes = replace(self.notes, held=self.notes.held | (before - after))
        return replace(self, log=log, notes=notes, seen=seen)


def without(tiles: Iterable[Tile], squares: Container[Square]) -> tuple[Tile, ...]:
    return tuple(tile for tile in tiles if tile.square not in squares)
