"""Loony Lingo."""

from functools import lru_cache
from weakref import WeakKeyDictionary

import msgspec

from referee.core.board import SIDES
from referee.core.game import Verdict
from referee.core.stock import RACK
from referee.core.tile_game import Exchange, Tile
from referee.games.lingo import actions as act
from referee.games.lingo.actions import Lay
from referee.games.lingo.rules import LINGO
from referee.games.lingo.settings import MOST_PLAYERS, MOST_TILES
from referee.games.lingo.state import State
from referee.games.lingo.turn import Play
from scorekeeper.games.lingo import telling
from scorekeeper.games.lingo.session import LingoSession
from scorekeeper.games.lingo.turns import LingoLog, LingoStep
from scorekeeper.layouts.board import exhibits, turns
from scorekeeper.themes.lists import LARGEST_LIST
from webui.present.viewer import Json, Viewer

LIMITS = {
    "players": MOST_PLAYERS,
    "tiles": MOST_TILES,
    "rack": RACK,
    "sides": SIDES,
    "theme_list": LARGEST_LIST,
}

_ROOM_TO_GROW, _FEWEST_SQUARES = 2, 11  # around a crossword with no board
# A step stays the same object until it or an earlier one is amended.
_ENCODED: WeakKeyDictionary[LingoStep, bytes] = WeakKeyDictionary()


def present(session: LingoSession, viewer: Viewer) -> Json:
    log, notes, seen, preview = session.log, session.notes, session.seen, session.preview
    view, mover = LINGO.view(log.state, viewer.seat), log.state.mover
    # The shared screen shows a theme only to a player with no phone to see it on.
    holder = mover if viewer.is_host and mover not in viewer.phones else viewer.seat
    shows_theme = holder is not None and view.left is None
    return {
        "rules": view.rules,
        "alphabet": log.state.settings.alphabet,
        "theme": view.theme if shows_theme else None,
        "themed": view.theme is not None,
        "maySwap": session.may(holder, act.SwapTheme),
        "mayExchange": session.may(mover, Exchange),
        "stock": view.stock,
        "draw": view.draw,
        "ending": view.ending,
        "left": view.left,
        "countdown": notes.countdown,
        "waits": sorted(notes.waits_for_done),
        "shape": session.board.shape,
        "window": _window(session),
        "starts": sorted(session.board.starting_squares),
        "tiles": _tiles(session),
        "doubtful": sorted(seen.doubtful),
        "open": _turn(preview) | {"theme": None} if preview else None,
        "leaving": len(seen.gone),
        "returning": len(seen.back),
        "lifted": view.lifted,
        "toLift": [tile.letter for tile in notes.to_lift],
        "closesItself": session.closes_itself and not session.may_be_a_rack,
        "turns": _closed_turns(log),
    }


def _window(session: LingoSession) -> tuple[int, int, int, int]:
    """The first row and column to draw, and how many. With no board it is kept square."""
    extra = {tile.square: tile.letter for tile in (*session.open_tiles, *session.notes.to_lift)}
    rows, cols = session.board.plus(extra).extent(_ROOM_TO_GROW)
    if session.board.shape:
        return rows[0], cols[0], len(rows), len(cols)
    side = max(_FEWEST_SQUARES, len(rows), len(cols))
    return rows[0] - (side - len(rows)) // 2, cols[0] - (side - len(cols)) // 2, side, side


def _tiles(session: LingoSession) -> list[Json]:
    tiles = {
        square: _tile(
            tile, "leaving" if square in session.seen.gone else "laid", session.owners[square]
        )
        for square, tile in session.laid.items()
    }
    tiles |= {tile.square: _tile(tile, "lift", None) for tile in session.notes.to_lift}
    tiles |= {tile.square: _tile(tile, "open", None) for tile in session.open_tiles}
    return list(tiles.values())


def _tile(tile: Tile, stage: str, owner: LingoStep | None) -> Json:
    return {
        "square": tile.square,
        "letter": tile.letter,
        "sure": tile.sure,
        "stacked": tile.stacked,
        "stage": stage,
        "turn": owner.move.id if owner else None,
    }


def _turn(verdict: Verdict[State]) -> Json:
    turn = LINGO.view(verdict.state, None).turns[-1]
    return {
        "seat": turn.seat,
        "theme": turn.theme if turn.tiles else None,  # A pass may be undone, and keeps its secret.
        "tiles": [{"square": tile.square, "letter": tile.letter} for tile in turn.tiles],
        "plays": [_play(play) for play in turn.plays],
        "exchanged": turn.exchanged,
        "struck": turn.struck and telling.STRUCK[turn.struck],
        "score": turn.score,
        "working": turn.working,
        "fouls": verdict.fouls,
        "unsure": not all(tile.sure for tile in turn.tiles),
    }


def _play(play: Play) -> Json:
    return {
        "word": play.run.word,
        "at": act.PlayAt(play.run.squares[0], play.run.direction),
        "claim": play.claim,
        "bonus": play.bonus,
        "reading": play.reading,
        "proposal": play.proposal,
        "hints": play.hints,
    }


@lru_cache(maxsize=1)  # Every reading makes a new snapshot, but few change the log.
def _closed_turns(log: LingoLog) -> msgspec.Raw:
    """Each is encoded once, so that a long game is as quick to show as a short one."""
    steps = [step for step in log.steps if isinstance(step.move.action, turns.TurnAction)]
    for step in steps:
        if step not in _ENCODED:
            _ENCODED[step] = msgspec.json.encode(_closed_turn(log, step))
    return msgspec.Raw(b"[%b]" % b",".join(_ENCODED[step] for step in steps))


def _closed_turn(log: LingoLog, step: LingoStep) -> Json:
    action = step.move.action
    second = turns.obvious_split(log, step) if isinstance(action, Lay) else None
    return _turn(step.verdict) | {
        "id": step.move.id,
        "evidence": step.move.evidence,
        "wentBack": isinstance(action, Lay) and action.went_back,
        "split": sorted(second) if second else None,
        "scope": exhibits.scope_of(log, step),
        "joinable": bool(turns.joinable(log, step)),
    }
