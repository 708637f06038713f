"""Past games."""

from scorekeeper.errors import Refused
from scorekeeper.history import told
from scorekeeper.records import SavedGame
from scorekeeper.table import Table
from webui.present.viewer import Json

_PAGE = 20  # Each is replayed to find its scores.


def present_past_games(table: Table, skip: int) -> Json:
    ids = table.saved_ids()[skip:]
    return {"games": [_listed(table, game_id) for game_id in ids[:_PAGE]], "more": len(ids) > _PAGE}


def present_past_game(saved: SavedGame) -> Json:
    rulings = saved.sitting.log.rulings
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
        for item in told(saved.sitting)
    ]
    return _summary(saved) | {"lines": lines, "rulings": [r for r in rulings if r.move is None]}


def _listed(table: Table, game_id: int) -> Json:
    try:
        return _summary(table.saved(game_id))
    except Refused as error:
        return {"id": game_id, "problem": str(error)}


def _summary(saved: SavedGame) -> Json:
    standing = saved.sitting.standing
    return {
        "id": saved.id,
        "name": saved.kit.game.name,
        "title": saved.kit.title,
        "started": saved.started,
        "players": standing.players,
        "opening": saved.kit.game.standing(saved.sitting.log.opening).scores or (),
        "scores": standing.scores,
        "winners": standing.winners,
    }
