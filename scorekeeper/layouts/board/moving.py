"""Taking a turn."""

from dataclasses import replace
from itertools import count
from typing import Annotated

import msgspec

from referee.core.board import WILDCARD, Direction, Shape, Square
from referee.core.game import Seat
from referee.core.tile_game import Exchange, Pass, Tile, UseBoard
from scorekeeper import typing_in
from scorekeeper.errors import Refused
from scorekeeper.layouts.board import closing
from scorekeeper.layouts.board.seeing import after_seeing
from scorekeeper.layouts.board.table import AnyBoardSession, without
from scorekeeper.session.game_session import Command
from scorekeeper.typing_in import Typed


class _ByMover(Command, frozen=True):
    def open_to(self, session: AnyBoardSession, seat: Seat | None) -> bool:
        return session.table.may_lay(seat)


class Done(_ByMover, frozen=True):
    def on(self, session: AnyBoardSession) -> AnyBoardSession:
        return closing.closed(session)


class ScorePhoto(Command, frozen=True):
    """Says that the last photo is right, though it lacks tiles that were played."""

    def on(self, session: AnyBoardSession) -> AnyBoardSession:
        if session.table.seen.doubted is None:
            raise Refused("That photo is no longer waiting: add it again.")
        return closing.closed(after_seeing(session, *session.table.seen.doubted))


class PassTurn(_ByMover, frozen=True):
    exchange: bool = False

    def on(self, session: AnyBoardSession) -> AnyBoardSession:
        if session.table.open_tiles:
            raise Refused("There are new tiles: tap Done, or the name of whoever laid them.")
        if self.exchange and not session.table.state.may_exchange:
            bag = "holds too few" if session.table.state.stock.bag else "is empty"
            raise Refused(f"By the count the bag {bag}. If not, correct it under Players.")
        if self.exchange:
            return session.after(f"{session.table.mover_name}'s exchange", Exchange())
        return session.after(f"{session.table.mover_name}'s pass", Pass())


class TypeWord(_ByMover, frozen=True):
    """Adds to the open turn. The word may run through older tiles, if it spells them too."""

    square: Square
    direction: Direction
    text: Typed

    def on(self, session: AnyBoardSession) -> AnyBoardSession:
        board, (row, col), tiles = session.table.lying, self.square, []
        typed, names = typing_in.letters(self.text), session.table.laid
        for index in count():
            if not typed:
                break
            square = (row, col + index) if self.direction == "across" else (row + index, col)
            if not board.has(square):
                raise Refused("That word runs off the board: start further back, or turn it.")
            older = board.letters.get(square, "")
            if older == WILDCARD:  # Any letter goes through a blank.
                name = names[square].stands_for if square in names else ""
                older = name if name and typed.startswith(name) else typed[0]
            if older and typed.startswith(older):
                typed = typed.removeprefix(older)
                continue
            letter = typing_in.first_tile(typed, session.table.state.edition)
            typed = typed.removeprefix(letter)
            if square in board.letters and not session.log.state.may_stack:
                raise Refused(f"That word crosses a {board.letters[square]}: spell it there too.")
            tiles.append(Tile(square, letter, told=True, stacked=square in board.letters))
        return _with_typed(session, *tiles)


class Stack(_ByMover, frozen=True):
    """Says that the open turn put a tile on top of an older one."""

    square: Square
    symbol: Typed

    def on(self, session: AnyBoardSession) -> AnyBoardSession:
        if self.square not in session.table.lying.letters:
            raise Refused("There is no tile there to stack on.")
        tile = Tile(self.square, typing_in.letter(self.symbol), told=True, stacked=True)
        return _with_typed(session, tile)


class Lifted(Command, frozen=True):
    """Says that what a challenge sent back is off the board, or is meant to be there now."""

    timeless = True

    def on(self, session: AnyBoardSession) -> AnyBoardSession:
        return replace(session, notes=replace(session.notes, to_lift=()))

    def open_to(self, session: AnyBoardSession, seat: Seat | None) -> bool:
        return seat is not None


class Resize(Command, frozen=True):
    shape: Shape | None  # None for no printed board

    def on(self, session: AnyBoardSession) -> AnyBoardSession:
        resized = session.after("the change of board", UseBoard(self.shape)).unwatched()
        return replace(resized, notes=replace(resized.notes, to_lift=()))


class Pace(Command, frozen=True):
    timeless = True
    countdown: Annotated[int, msgspec.Meta(ge=3, le=60)]
    waits_for_done: frozenset[int]

    def on(self, session: AnyBoardSession) -> AnyBoardSession:
        notes = replace(session.notes, countdown=self.countdown, waits_for_done=self.waits_for_done)
        return replace(session, notes=notes)


def _with_typed(session: AnyBoardSession, *tiles: Tile) -> AnyBoardSession:
    if session.log.state.left is not None:
        raise Refused("The game is over: undo its end to play on.")
    kept = without(session.notes.typed, {tile.square for tile in tiles})
    return replace(session, notes=replace(session.notes, typed=(*kept, *tiles)))


COMMANDS = (Done, ScorePhoto, PassTurn, TypeWord, Stack, Lifted, Resize, Pace)
