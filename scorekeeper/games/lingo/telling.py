"""Loony Lingo's moves in words and pictures, for disputes and the history."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from referee.games.lingo import actions as act
from referee.games.lingo.board import Board, Square
from referee.games.lingo.rules import LINGO
from referee.games.lingo.turn import Turn
from scorekeeper.games.lingo.turns import LingoLog, LingoStep, lay_of, lays, turn_of
from scorekeeper.session.accounts import Exhibit, Line
from scorekeeper.session.evidence import Polygon

STRUCK = {
    "plays-again": "taken back after a challenge",
    "turn-lost": "taken back after a challenge, and the turn lost",
    "points-lost": "no points, after a challenge",
}


@dataclass(frozen=True)
class Diagram:
    rows: tuple[str, ...]
    marks: tuple[Square, ...]  # counted from its own top left


def line(log: LingoLog, step: LingoStep) -> Line | None:
    view = LINGO.view(step.verdict.state, None)
    quiet = Exhibit("", _diagram(view.board, view.board, ()))
    match step.move.action:
        case act.Lay() as lay:
            turn = turn_of(step)
            return Line(turn.seat, _played(turn), after(log, step, lay.letters), _details(step))
        case act.Pass() | act.Exchange():
            turn = turn_of(step)
            return Line(turn.seat, "exchanged tiles" if turn.exchanged else "passed", quiet)
        case act.Arrive():
            (seat,) = set(step.verdict.state.seated) - set(step.before.seated)
            return Line(seat, "joined the game", quiet)
        case act.Leave(seat):
            return Line(seat, "left the game", quiet)
        case act.Finish(left):
            return Line(
                None, "The end: each loses a point for each tile left", quiet, {"left": left}
            )
    return None


def before_and_after(
    log: LingoLog, step: LingoStep, marks: Collection[Square]
) -> tuple[Exhibit, ...]:
    earlier = [s for s, lay in lays(log) if not lay.went_back]
    previous = next((s for s in reversed(log.steps[: log.steps.index(step)]) if s in earlier), None)
    diagram = _diagram(step.before.board, _board_with(step), marks)
    return _exhibit("Before", diagram, log, previous, marks), after(log, step, marks)


def after(log: LingoLog, step: LingoStep, marks: Collection[Square]) -> Exhibit:
    board = _board_with(step)
    return _exhibit("After", _diagram(board, board, marks), log, step, marks)


def scope_of(log: LingoLog, step: LingoStep) -> tuple[int, ...] | None:
    """Return the first row and column that a turn's picture shows, and how many, if it has one."""
    if step.move.evidence is None:
        return None
    return log.evidence(step).squares or (0, 0, *(step.before.board.shape or ()))


def words_of(turn: Turn) -> str:
    return ", ".join(play.text for play in turn.plays) or " ".join(t.letter for t in turn.tiles)


def _board_with(step: LingoStep) -> Board:
    """Return the board with this turn's tiles on it, even if they went back."""
    return step.before.board.plus(lay_of(step).letters)


def _played(turn: Turn) -> str:
    fitting = [play.text for play in turn.plays if play.bonus]
    theme = f"; {', '.join(fitting)} fitted “{turn.theme}”" if fitting else ""
    return f"played {words_of(turn)}{theme}" + (f" ({STRUCK[turn.struck]})" if turn.struck else "")


def tiles_added(turn: Turn, board: Board) -> list[dict[str, object]]:
    """Return a turn's tiles as `score --json` and an exported history list them."""
    places = ((board.from_top_left(tile.square), tile.letter) for tile in turn.tiles)
    return [{"row": row, "col": col, "letter": letter} for (row, col), letter in places]


def _details(step: LingoStep) -> dict[str, object]:
    turn = turn_of(step)
    return {
        "theme": turn.theme,
        "added": tiles_added(turn, step.before.board),
        "plays": [{"word": p.run.word, "reading": p.reading, "bonus": p.bonus} for p in turn.plays],
        "fouls": step.verdict.fouls,
        "struck": turn.struck,
    }


def _diagram(board: Board, within: Board, marks: Collection[Square]) -> Diagram:
    rows, cols = within.extent(margin=1)
    moved = {(row - rows[0], col - cols[0]): v for (row, col), v in board.letters.items()}
    marked = tuple(sorted((row - rows[0], col - cols[0]) for row, col in marks))
    return Diagram(Board((len(rows), len(cols)), moved).rows, marked)


def _exhibit(
    caption: str, diagram: Diagram, log: LingoLog, step: LingoStep | None, marks: Collection[Square]
) -> Exhibit:
    if step is None or (scope := scope_of(log, step)) is None:
        return Exhibit(caption, diagram)
    return Exhibit(caption, diagram, step.move.evidence, tuple(_outlines(marks, scope)))


def _outlines(squares: Collection[Square], scope: tuple[int, ...]) -> Iterator[Polygon]:
    top, left, rows, cols = scope
    for row, col in sorted(squares):
        corners = ((row, col), (row, col + 1), (row + 1, col + 1), (row + 1, col))
        yield tuple((round((c - left) / cols, 4), round((r - top) / rows, 4)) for r, c in corners)
