"""Past games."""

import msgspec

from scorekeeper.errors import Refused
from scorekeeper.session.history import as_csv, as_json, told
from scorekeeper.session.manager import SessionManager
from scorekeeper.session.records import SavedGame
from scorekeeper.session.scene import Viewer
from scorekeeper.session.spec import Snapshot
from webui.present import Json
from webui.present.state import present_game

_PAGE = 20  # Each is replayed to find its scores.


def present_past_games(manager: SessionManager, skip: int) -> Json:
    ids = manager.saved_ids()[skip:]
    return {
        "games": [present_listed(manager, game_id) for game_id in ids[:_PAGE]],
        "more": len(ids) > _PAGE,
    }


def present_past_game(saved: SavedGame) -> Json:
    rulings = saved.session.log.rulings
    lines = [
        {
            "seat": item.line.seat,
            "text": item.line.text,
            "time": item.time,
            "points": item.points,
            "scores": item.scores,
            "exhibit": item.line.exhibit,
            "rulings": [ruling for ruling in rulings if ruling.move == item.move],
        }
        for item in told(saved.session)
    ]
    return _summary(saved) | {"lines": lines, "rulings": [r for r in rulings if r.move is None]}


def present_listed(manager: SessionManager, game_id: int) -> Json:
    try:
        saved = manager.saved(game_id)
        return _summary(saved) | {"secret": saved.session.holds_secrets}
    except Refused as error:
        return {"id": game_id, "problem": str(error)}


def rehearse(saved: SavedGame) -> None:
    """Makes all that the page and the exports could ask of a game, so that a bad one fails now."""
    snapshot, seats = Snapshot(saved.spec, saved.session), saved.session.standing.seated
    for seat in (None, *seats):
        msgspec.json.encode(present_game(snapshot, Viewer(seat is None, seat), whole=True))
    msgspec.json.encode(present_past_game(saved))
    for export in (as_json, as_csv):
        export(saved)
    saved.started.astimezone()


def _summary(saved: SavedGame) -> Json:
    standing = saved.session.standing
    return {
        "id": saved.id,
        "name": saved.spec.game.name,
        "title": saved.spec.title,
        "notation": saved.spec.notation.suffix if saved.spec.notation else None,
        "started": saved.started,
        "players": standing.players,
        "opening": saved.spec.game.standing(saved.session.log.opening).scores or (),
        "scores": standing.scores,
        "winners": standing.winners,
    }
