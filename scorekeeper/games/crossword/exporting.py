"""A game as a GCG file."""

from collections.abc import Iterator

from referee.core.board import WILDCARD, Board
from referee.core.game import Seat
from referee.games.crossword.rules import settlement
from referee.games.crossword.scoring import Turn
from referee.games.crossword.state import Adjust, Finish, Rack, State
from scorekeeper.errors import Refused
from scorekeeper.games.crossword import gcg
from scorekeeper.games.crossword.commands import CrosswordSession
from scorekeeper.layouts.board.turns import TurnAction, words_of
from scorekeeper.wording import spelled


def written(session: CrosswordSession) -> bytes:
    """Return the file. Other programs take the first player to have moved first."""
    state = session.log.state
    first = state.turns[0].seat if state.turns else state.mover
    nicks = ["_".join(name.replace(":", " ").split()) for name in state.players]
    if not all(nicks) or len(set(nicks)) < len(nicks):
        nicks = [f"{nick}{number}" for number, nick in enumerate(nicks, 1)]
    order = enumerate((*state.seated[first:], *state.seated[:first]), 1)
    lines = [
        "#character-encoding UTF-8",
        *(f"#player{number} {nicks[seat]} {state.players[seat]}" for number, seat in order),
        "#description Racks were not seen: each holds the tiles played, or one as a stand-in.",
        f"#tile-distribution {state.settings.edition.name.lower()}",
    ]
    totals = [0] * len(nicks)
    for seat, text, points, note in _moves(session):
        totals[seat] += int(points)
        lines += [
            f">{nicks[seat]}: {text} {points} {totals[seat]}",
            *[f"#note {note}"] * bool(note),
        ]
    return "".join(f"{line}\n" for line in lines).encode()


def _moves(session: CrosswordSession) -> Iterator[tuple[Seat, str, str, str]]:
    """Yield each line's player, move, signed points and note."""
    board = session.log.opening.board  # Tiles that were lifted stay on this one: GCG lifts none.
    for step in session.log.steps:
        action, state = step.move.action, step.verdict.state
        # The format wants a rack on every move, and readers check it against the unseen tiles.
        stand_in = _rack(tuple(tile for tile, _ in state.unseen.most_common(1)) or (WILDCARD,))
        if isinstance(action, Adjust):
            yield action.seat, f"{stand_in} ({action.reason})", f"{action.points:+}", ""
        elif isinstance(action, Finish):
            yield from _ending(state, action)
        elif isinstance(action, TurnAction) and not (turn := state.turns[-1]).tiles:
            yield turn.seat, f"{stand_in} -{stand_in * (turn.kind == 'exchange')}", "+0", ""
        elif isinstance(action, TurnAction):
            rack = _rack(tuple(sorted(tile.letter for tile in turn.tiles)))
            is_unnamed = any(t.letter == WILDCARD and not t.stands_for for t in turn.tiles)
            note = "A blank was never named, so its letter here is a stand-in." * is_unnamed
            went_back = turn.struck not in (None, "points-lost")
            points = turn.worth if went_back else turn.score
            yield turn.seat, f"{rack} {_play(turn, board, state)}", f"+{points}", note
            if went_back:
                yield turn.seat, f"{rack} --", f"-{points}", ""
            else:
                board = board.plus({tile.square: tile.letter for tile in turn.tiles})


def _play(turn: Turn, board: Board, state: State) -> str:
    stand_in = state.settings.alphabet[0]
    new = {
        tile.square: (tile.stands_for or stand_in).lower()
        if tile.letter == WILDCARD
        else tile.letter
        for tile in turn.tiles
    }
    laid = board.plus(new)
    run = (*laid.plays(new), laid.run_through(min(new), "across"))[0]
    if not new.keys() <= set(run.squares) or new.keys() & board.letters.keys():
        raise Refused(
            f"GCG cannot hold turn {len(state.turns)} ({words_of(turn)}), whose tiles are not one"
            " line on empty squares: correct it or split it first."
        )
    row, column = run.squares[0][0] + 1, chr(ord("A") + run.squares[0][1])
    place = f"{row}{column}" if run.direction == "across" else f"{column}{row}"
    return f"{place} {spelled([new.get(square, gcg.OLDER) for square in run.squares])}"


def _ending(state: State, end: Finish) -> Iterator[tuple[Seat, str, str, str]]:
    changes, left = settlement(state.settings, end), sum(end.racks, ())
    if end.out is not None and left:
        yield end.out, f"({_rack(left)})", f"+{changes[end.out]}", ""
    for seat, rack in enumerate(end.racks):
        if rack and (end.out is None or not state.settings.doubles_racks):
            yield seat, f"{_rack(rack)} ({_rack(rack)})", f"-{-changes[seat]}", ""


def _rack(tiles: Rack) -> str:
    return spelled([gcg.BLANK if tile == WILDCARD else tile for tile in tiles])
