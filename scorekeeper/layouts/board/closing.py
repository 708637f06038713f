"""Closing the open turn."""

from dataclasses import replace
from itertools import takewhile
from typing import Any

from referee.core.board import Board
from referee.core.game import Seat
from referee.core.tile_game import Lift, Placement, PutBack, UseBoard
from scorekeeper.errors import Refused
from scorekeeper.layouts.board.table import AnyBoardSession, Seen, without
from scorekeeper.layouts.board.turns import (
    TileLog,
    TurnAction,
    given,
    joined,
    lay_of,
    laying,
    since,
    with_tiles,
)
from scorekeeper.session.evidence import NO_EVIDENCE
from scorekeeper.session.log import Edit, Entry
from scorekeeper.session.sides import in_turn


def closed(session: AnyBoardSession, may_go_on: bool = False) -> AnyBoardSession:
    """Return the session with the open turn logged: tiles gone or returned, then new ones.

    With `may_go_on`, nobody has said that the last turn was over, so these may be the rest of it.
    """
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
        goes_on = may_go_on and log is session.log and _goes_on(session)
        seat = log.state.mover if goes_on else _player(session, log)
        before = _sizing(log, session.table.board)
        before += given(log.plus(Entry("", before)), None, seat)
        evidence = len(log.entries) if seen.photo else seen.evidence if seen.new else None
        edit = log.plus(Entry("", before)).appending(laying(log, tiles), evidence=evidence)
        seat = log.steps[-1].before.mover if goes_on else seat
        photo = photo if seen.side is None else photo.by_arm(seen.side, seat)
        log = log.plus(Entry(f"{log.state.players[seat]}'s turn", (*before, edit), evidence=photo))
        if goes_on:
            log = log.with_last_extended(*joined(log, log.steps[-1]))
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


def _player(session: AnyBoardSession, log: TileLog) -> Seat:
    """Return who laid the open turn: the mover, unless a later player's arm did."""
    state, last = log.state, log.last_step
    if last is None or not isinstance(last.move.action, Placement):
        return int(state.mover)  # The players have just said whose turn it is.
    return session.table.sides.first_of(in_turn(state.seated, state.mover), session.table.seen.side)


def _goes_on(session: AnyBoardSession) -> bool:
    """Return whether the last turn's player has gone on with the same line."""
    log, table, last = session.log, session.table, session.log.last_step
    if last is None or last is not table.last_lay or len(log.state.seated) < 2:
        return False
    side, lay = table.seen.side, lay_of(last)
    whole = log.game.apply(last.before, laying(log, (*lay.tiles, *table.open_tiles)))
    if whole.fouls or lay.struck:
        return False
    if (seat := table.sides.seat_at(side)) is None:
        # The arm does not say, but nobody else would finish a play that could not stand alone.
        return bool(last.verdict.fouls)
    return bool(seat == last.before.mover)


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
