"""Taking a turn."""

from dataclasses import replace
from typing import Annotated

import msgspec

from referee.game import Seat
from referee.lingo import actions as act
from referee.lingo.actions import Tile
from referee.lingo.board import WILDCARD, Direction, Shape, Square
from scorekeeper.errors import Refused
from scorekeeper.lingo import closing, typing_in
from scorekeeper.lingo.seeing import after_seeing
from scorekeeper.lingo.sitting import LingoSitting, without
from scorekeeper.lingo.typing_in import Typed
from scorekeeper.sitting import Command


class _ByMover(Command, frozen=True):
    def open_to(self, sitting: LingoSitting, seat: Seat | None) -> bool:
        return sitting.may(seat, act.Lay)


class Done(_ByMover, frozen=True):
    def on(self, sitting: LingoSitting) -> LingoSitting:
        return closing.closed(sitting)


class ScorePhoto(Command, frozen=True):
    """Says that the last photo is right, though it lacks tiles that were played."""

    def on(self, sitting: LingoSitting) -> LingoSitting:
        if sitting.seen.doubted is None:
            raise Refused("That photo is no longer waiting: add it again.")
        return closing.closed(after_seeing(sitting, *sitting.seen.doubted))


class PassTurn(_ByMover, frozen=True):
    exchange: bool = False

    def on(self, sitting: LingoSitting) -> LingoSitting:
        if sitting.open_tiles:
            raise Refused("There are new tiles: tap Done, or the name of whoever laid them.")
        if self.exchange and not sitting.log.state.stock.bag:
            raise Refused("By the count the bag is empty. If it is not, correct it under Players.")
        if self.exchange:
            return sitting.after(f"{sitting.mover_name}'s exchange", act.Exchange())
        return sitting.after(f"{sitting.mover_name}'s pass", act.Pass())


class TypeWord(_ByMover, frozen=True):
    """Adds to the open turn. The word may run through older tiles, if it spells them too."""

    square: Square
    direction: Direction
    text: Typed

    def on(self, sitting: LingoSitting) -> LingoSitting:
        board, (row, col), tiles = sitting.lying, self.square, []
        for index, letter in enumerate(typing_in.letters(self.text)):
            square = (row, col + index) if self.direction == "across" else (row + index, col)
            if not board.has(square):
                raise Refused("That word runs off the board: start further back, or turn it.")
            if board.letters.get(square) in (letter, WILDCARD):
                continue
            if square in board.letters and not sitting.log.state.may_stack:
                raise Refused(f"That word crosses a {board.letters[square]}: spell it there too.")
            tiles.append(Tile(square, letter, told=True, stacked=square in board.letters))
        return _with_typed(sitting, *tiles)


class Stack(_ByMover, frozen=True):
    """Says that the open turn put a tile on top of an older one."""

    square: Square
    symbol: Typed

    def on(self, sitting: LingoSitting) -> LingoSitting:
        if self.square not in sitting.lying.letters:
            raise Refused("There is no tile there to stack on.")
        tile = Tile(self.square, typing_in.letter(self.symbol), told=True, stacked=True)
        return _with_typed(sitting, tile)


class Lifted(Command, frozen=True):
    """Says that what a challenge sent back is off the board, or is meant to be there now."""

    timeless = True

    def on(self, sitting: LingoSitting) -> LingoSitting:
        return replace(sitting, notes=replace(sitting.notes, to_lift=()))

    def open_to(self, sitting: LingoSitting, seat: Seat | None) -> bool:
        return seat is not None


class Resize(Command, frozen=True):
    shape: Shape | None  # None for no printed board

    def on(self, sitting: LingoSitting) -> LingoSitting:
        resized = sitting.after("the change of board", act.UseBoard(self.shape)).unwatched()
        return replace(resized, notes=replace(resized.notes, to_lift=()))


class Pace(Command, frozen=True):
    timeless = True
    countdown: Annotated[int, msgspec.Meta(ge=3, le=60)]
    waits_for_done: frozenset[int]

    def on(self, sitting: LingoSitting) -> LingoSitting:
        notes = replace(sitting.notes, countdown=self.countdown, waits_for_done=self.waits_for_done)
        return replace(sitting, notes=notes)


def _with_typed(sitting: LingoSitting, *tiles: Tile) -> LingoSitting:
    if sitting.log.state.left is not None:
        raise Refused("The game is over: undo its end to play on.")
    kept = without(sitting.notes.typed, {tile.square for tile in tiles})
    return replace(sitting, notes=replace(sitting.notes, typed=(*kept, *tiles)))


COMMANDS = (Done, ScorePhoto, PassTurn, TypeWord, Stack, Lifted, Resize, Pace)
