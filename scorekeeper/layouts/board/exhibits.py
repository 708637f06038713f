"""The board before and after a turn, drawn and photographed, for disputes and the history."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from referee.core.board import EMPTY, Board, Square
from referee.core.tile_game import TileTurn
from scorekeeper.layouts.board.turns import TileLog, TileStep, lay_of, lays
from scorekeeper.session.accounts import Exhibit
from scorekeeper.session.evidence import Polygon


@dataclass(frozen=True)
class Diagram:
    rows: tuple[Sequence[str], ...]  # each a string, unless it has a tile of two letters
    marks: tuple[Square, ...]  # counted from its own top left


def unmarked(board: Board) -> Exhibit:
    return Exhibit("", _diagram(board, board, ()))


def before_and_after(
    log: TileLog, step: TileStep, marks: Collection[Square]
) -> tuple[Exhibit, ...]:
    earlier = [s for s, lay in lays(log) if not lay.went_back]
    previous = next((s for s in reversed(log.steps[: log.steps.index(step)]) if s in earlier), None)
    diagram = _diagram(step.before.board, _board_with(step), marks)
    return _exhibit("Before", diagram, log, previous, marks), after(log, step, marks)


def after(log: TileLog, step: TileStep, marks: Collection[Square]) -> Exhibit:
    board = _board_with(step)
    return _exhibit("After", _diagram(board, board, marks), log, step, marks)


def scope_of(log: TileLog, step: TileStep) -> tuple[int, ...] | None:
    """Return the first row and column that a turn's picture shows, and how many, if it has one."""
    if step.move.evidence is None:
        return None
    return log.evidence(step).squares or (0, 0, *(step.before.board.shape or ()))


def tiles_added(turn: TileTurn, board: Board) -> list[dict[str, object]]:
    """Return a turn's tiles as `score --json` and an exported history list them."""
    places = ((board.from_top_left(tile.square), tile.letter) for tile in turn.tiles)
    return [{"row": row, "col": col, "letter": letter} for (row, col), letter in places]


def _board_with(step: TileStep) -> Board:
    """Return the board with this turn's tiles on it, even if they went back."""
    before: Board = step.before.board
    return before.plus(lay_of(step).letters)


def _diagram(board: Board, within: Board, marks: Collection[Square]) -> Diagram:
    rows, cols = within.extent(margin=1)
    lines = (tuple(board.letters.get((row, col), EMPTY) for col in cols) for row in rows)
    drawn = tuple(text if len(text := "".join(line)) == len(line) else line for line in lines)
    marked = tuple(sorted((row - rows[0], col - cols[0]) for row, col in marks))
    return Diagram(drawn, marked)


def _exhibit(
    caption: str, diagram: Diagram, log: TileLog, step: TileStep | None, marks: Collection[Square]
) -> Exhibit:
    if step is None or (scope := scope_of(log, step)) is None:
        return Exhibit(caption, diagram)
    return Exhibit(caption, diagram, step.move.evidence, tuple(_outlines(marks, scope)))


def _outlines(squares: Collection[Square], scope: tuple[int, ...]) -> Iterator[Polygon]:
    top, left, rows, cols = scope
    for row, col in sorted(squares):
        corners = ((row, col), (row, col + 1), (row + 1, col + 1), (row + 1, col))
        yield tuple((round((c - left) / cols, 4), round((r - top) / rows, 4)) for r, c in corners)
