"""Loony Lingo's moves in words, for the history and its exports."""

from referee.core.tile_game import Exchange, Pass
from referee.games.lingo import actions as act
from referee.games.lingo.rules import LINGO
from referee.games.lingo.turn import Turn
from scorekeeper.games.lingo.turns import LingoLog, LingoStep, turn_of
from scorekeeper.layouts.board.exhibits import after, tiles_added, unmarked
from scorekeeper.layouts.board.penalties import STRUCK
from scorekeeper.layouts.board.turns import words_of
from scorekeeper.session.accounts import Line


def line(log: LingoLog, step: LingoStep) -> Line | None:
    view = LINGO.view(step.verdict.state, None)
    quiet = unmarked(view.board)
    match step.move.action:
        case act.Lay() as lay:
            turn = turn_of(step)
            return Line(turn.seat, _played(turn), after(log, step, lay.letters), _details(step))
        case Pass() | Exchange():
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


def _played(turn: Turn) -> str:
    fitting = [play.text for play in turn.plays if play.bonus]
    theme = f"; {', '.join(fitting)} fitted “{turn.theme}”" if fitting else ""
    return f"played {words_of(turn)}{theme}" + (f" ({STRUCK[turn.struck]})" if turn.struck else "")


def _details(step: LingoStep) -> dict[str, object]:
    turn = turn_of(step)
    return {
        "theme": turn.theme,
        "added": tiles_added(turn, step.before.board),
        "plays": [{"word": p.run.word, "reading": p.reading, "bonus": p.bonus} for p in turn.plays],
        "fouls": step.verdict.fouls,
        "struck": turn.struck,
    }
