"""The game and the camera, as the page's scripts want them."""

from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from referee.game import Verdict
from referee.lingo.actions import Lay, Pass, Tile
from referee.lingo.game import LINGO
from referee.lingo.state import State
from scorekeeper.lingo import turns
from scorekeeper.lingo.sitting import LingoLog, LingoStep, Sitting
from scorekeeper.lookout import Outlook
from scorekeeper.table import Snapshot

Json: TypeAlias = dict[str, Any]


@lru_cache(maxsize=1)  # The page asks several times a second.
def present_game(snapshot: Snapshot) -> Json | None:
    if (sitting := snapshot.sitting) is None:
        return None
    log, notes, seen = sitting.log, sitting.notes, sitting.seen
    view, preview = LINGO.view(log.state, None), sitting.preview
    undoable = log.undoable.label if log.undoable else None
    return {
        "key": f"{snapshot.serial}.{snapshot.game_id}",
        "revision": snapshot.revision,
        "demo": snapshot.is_demo,
        "players": [
            {"name": name, "total": total, "waits": seat in notes.waits_for_done}
            for seat, (name, total) in enumerate(zip(view.players, view.totals, strict=True))
        ],
        "mover": view.mover,
        "theme": view.theme,
        "themePoints": view.theme_points,
        "countdown": notes.countdown,
        "shape": sitting.board.shape,
        "starts": sorted(sitting.board.starting_squares),
        "tiles": _tiles(sitting),
        "doubtful": sorted(seen.doubtful),
        "open": _turn(preview) if preview else None,
        "leaving": len(seen.gone),
        "returning": len(seen.back),
        "lifted": view.lifted,
        "closesItself": sitting.closes_itself,
        "turns": _closed_turns(log),
        "undo": "the changes to this turn" if notes.typed or notes.erased else undoable,
    }


def _tiles(sitting: Sitting) -> list[Json]:
    tiles = {
        square: _tile(
            tile, "leaving" if square in sitting.seen.gone else "laid", sitting.owners[square]
        )
        for square, tile in sitting.laid.items()
    }
    tiles |= {tile.square: _tile(tile, "open", None) for tile in sitting.open_tiles}
    return list(tiles.values())


def _tile(tile: Tile, stage: str, owner: LingoStep | None) -> Json:
    turn = owner.move.id if owner else None
    return {
        "square": tile.square,
        "letter": tile.letter,
        "sure": tile.sure,
        "stage": stage,
        "turn": turn,
    }


def _turn(verdict: Verdict[State]) -> Json:
    turn = LINGO.view(verdict.state, None).turns[-1]
    return {
        "seat": turn.seat,
        "theme": turn.theme,
        "tiles": [{"square": tile.square, "letter": tile.letter} for tile in turn.tiles],
        "plays": [
            {
                "word": play.run.word,
                "square": play.run.squares[0],
                "direction": play.run.direction,
                "fits": bool(play.bonus),
            }
            for play in turn.plays
        ],
        "score": turn.score,
        "working": turn.working,
        "fouls": [foul.text for foul in verdict.fouls],
        "unsure": not all(tile.sure for tile in turn.tiles),
    }


@lru_cache(maxsize=1)  # Every reading makes a new snapshot, but few change the log.
def _closed_turns(log: LingoLog) -> list[Json]:
    played = (step for step in log.steps if isinstance(step.move.action, Lay | Pass))
    return [_closed_turn(log, step) for step in played]


def _closed_turn(log: LingoLog, step: LingoStep) -> Json:
    second = turns.obvious_split(step) if isinstance(step.move.action, Lay) else None
    return _turn(step.verdict) | {
        "id": step.move.id,
        "evidence": step.move.evidence,
        "joinable": bool(turns.joinable(log, step)),
        "split": sorted(second) if second else None,
    }


def present_camera(outlook: Outlook) -> Json:
    sight, picture, nodes = outlook.sight, outlook.picture, None
    if sight.reading and picture is not None:
        shares = sight.reading.grid.nodes.astype(float) / picture.shape[1::-1]
        nodes = np.round(shares, 4).tolist()
    return {
        "mode": outlook.mode,
        "source": outlook.source,
        "picture": outlook.pictures_seen if picture is not None else None,
        "grid": nodes,
        "byHand": outlook.by_hand,
        "problem": outlook.failure or sight.problem,
        "notice": outlook.notice,
        "closesIn": sight.closes_in,
    }
