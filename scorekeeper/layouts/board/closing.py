"""Closing the open turn."""

from dataclasses import replace
from itertools import takewhile
from typing import Any

from referee.core.board import Board
from referee.core.tile_game import Lift, Placement, PutBack, UseBoard
from scorekeeper.errors import Refused
from scorekeeper.layouts.board.table import AnyBoardSession, Seen, without
from scorekeeper.layouts.board.turns import TileLog, TurnAction, lay_of, laying, since, with_tiles
from scorekeeper.session.evidence import NO_EVIDENCE
from scorekeeper.session.log import Edit, Entry


def closed(session: AnyBoardSession) -> AnyBoardSession:
    """Return the session with the open turn logged: tiles gone or returned, then new ones."""
    log, notes, seen, tiles = (
        session.log,
        session.notes,
        session.table.seen,
        session.table.open_tiles,
    )
    if not tiles and not seen.changed:
        raise Refused("There are no new tiles yet: lay or type some, or tap Pass.")
    check_no_dispute(session)
    photo = seen.photo or NO_EVIDENCE
    if seen.gone:
        log = log.plus(Entry("taking tiles back", _lifting(session), evidence=photo))
    if seen.back:
        edit = log.appending(PutBack(tuple(sorted(seen.back))))
        log = log.plus(Entry("putting tiles back", (edit,)))
    if tiles:
        mover, sizing = log.state.players[log.state.mover], _sizing(log, session.table.board)
        evidence = len(log.entries) if seen.photo else seen.evidence if seen.new else None
        edit = log.plus(Entry("", sizing)).appending(laying(log, tiles), evidence=evidence)
        log = log.plus(Entry(f"{mover}'s turn", (*sizing, edit), evidence=photo))
    squares = {tile.square for tile in tiles}
    # With no camera to see them go, the next turn shows that they went.
    to_lift = without(notes.to_lift, squares) if seen.photo else ()
    denied = (*notes.denied, *notes.erased)
    notes = replace(notes, typed=(), denied=denied, erased=(), held=frozenset(), to_lift=to_lift)
    unseen = squares - {tile.square for tile in seen.new}
    seen = Seen(doubtful=seen.doubtful - unseen, witnessed=seen.witnessed - unseen)
    return replace(session, log=log, notes=notes, seen=seen)


def check_no_dispute(session: AnyBoardSession) -> None:
    """Raise `Refused` while a dispute is open.

    Tiles can go back only until the next play, so the next play waits for the vote.
    """
    if session.disputes:
        raise Refused("Settle the dispute first.")


def _sizing(log: TileLog, board: Board) -> tuple[Edit[Any], ...]:
    """Return the edit that gives the game this board, from its first tile on."""
    if (board.shape, board.origin) == (log.state.board.shape, log.state.board.origin):
        return ()
    sizing = log.appending(UseBoard(board.shape, board.origin))
    if not log.state.board.letters:
        return (sizing,)
    on_this_board = takewhile(lambda s: not isinstance(s.move.action, UseBoard), log.steps[::-1])
    *_, first = (step for step in on_this_board if isinstance(step.move.action, Placement))
    return (Edit(first.move.id, (*sizing.moves, first.move)),)


def _lifting(session: AnyBoardSession) -> tuple[Edit[Any], ...]:
    """Return the edits for tiles that have left the board.

    The last turn's tiles take their points with them. Older ones, or a sweep of both, do not.
    """
    last, gone = session.table.last_lay, session.table.seen.gone
    if last is None or not gone <= lay_of(last).letters.keys():
        return (session.log.appending(Lift(tuple(sorted(gone)))),)
    if kept := without(lay_of(last).tiles, gone):
        return (with_tiles(last, kept),)
    # The mover plays again, so any passes since never happened.
    steps = (last, *since(session.log, last))
    return tuple(Edit(s.move.id) for s in steps if isinstance(s.move.action, TurnAction))
