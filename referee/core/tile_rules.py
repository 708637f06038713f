"""The rules that every game of letter tiles follows."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from referee.core.board import Board, Square, in_one_line, neighbours
from referee.core.game import Foul, Impossible, Seat
from referee.core.stock import MOST_TILES, RACK, Stock
from referee.core.tile_game import Placement, TileState

State = TypeVar("State", bound=TileState)

NO_STACKING = Foul("no-stacking", "A tile may not go on top of another.")
ONE_RACK = Foul("one-rack", f"A rack holds only {RACK} tiles.")
JOIN_ON = Foul("join-on", "Tiles join older ones.")


def check_placement(board: Board, lay: Placement) -> None:
    if not lay.tiles or len(lay.letters) != len(lay.tiles):
        raise Impossible("A turn lays at least one tile, each on a square of its own.")
    if not all(map(board.has, lay.letters)):
        raise Impossible("Those tiles would run off the board.")


def line_fouls(board: Board, new: Mapping[Square, str]) -> Iterator[Foul]:
    if not in_one_line(new):
        yield Foul("one-line", "A turn's tiles go in one row or one column.")
    elif len(new) > 1 and not any(new.keys() <= set(p.squares) for p in board.plus(new).plays(new)):
        yield Foul("no-gaps", "A turn's tiles leave no empty square between them.")


def joins_on(board: Board, new: Collection[Square]) -> bool:
    return any(near in board.letters for square in new for near in (square, *neighbours(square)))


def with_tiles(state: State, letters: Mapping[Square, str]) -> State:
    lifted = {square: letter for square, letter in state.lifted.items() if square not in letters}
    return replace(state, board=state.board.plus(letters), lifted=lifted)


def lifted(state: State, squares: Collection[Square]) -> State:
    gone = {square: letter for square, letter in state.board.letters.items() if square in squares}
    return replace(state, board=state.board.minus(gone), lifted={**state.lifted, **gone})


def put_back(state: State, squares: Collection[Square]) -> State:
    return with_tiles(state, {s: letter for s, letter in state.lifted.items() if s in squares})


def going_first(state: State, seat: Seat) -> State:
    if state.turns:
        raise Impossible("The first turn has been played.")
    return replace(state, mover=checked_seat(state, seat))


def checked_seat(state: TileState, seat: Seat) -> Seat:
    if seat not in state.seated:
        raise Impossible("There is no such player at the table.")
    return seat


def checked_rack(tiles: int) -> int:
    if not 0 <= tiles <= RACK:
        raise Impossible(f"A rack holds between 0 and {RACK} tiles.")
    return tiles


def has_gone_out(state: TileState) -> bool:
    return state.stock.bag == 0 and any(state.stock.racks[seat] == 0 for seat in state.seated)


def recounted(state: State, tiles: int, seat: Seat | None) -> tuple[State, bool]:
    """Return the state with a rack or the bag recounted, and whether to judge its ending anew."""
    if seat is not None:
        stock = state.stock.with_rack(checked_seat(state, seat), checked_rack(tiles))
        return replace(state, stock=stock), not state.ending
    if not 0 <= tiles <= MOST_TILES:
        raise Impossible(f"The bag holds between 0 and {MOST_TILES} tiles.")
    # While there are tiles to draw, every rack is full.
    full = tuple(RACK * (seat in state.seated) for seat in range(len(state.players)))
    stock = Stock(tiles, full if tiles else state.stock.racks)
    return replace(state, stock=stock), state.ending != "agreed"
