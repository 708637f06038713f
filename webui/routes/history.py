"""Past games."""

import io

from flask import Blueprint, Response, request, send_file

from scorekeeper import game_archive, history
from scorekeeper.records import SavedGame
from webui.present.past import present_listed, present_past_game, present_past_games, rehearse
from webui.room import Room
from webui.routes.exchange import as_json, as_picture, file_label, state_of, upload

_GAME = "/games/<int(max=1000000000):game_id>"
_EXPORTS = {"json": (history.as_json, "application/json"), "csv": (history.as_csv, "text/csv")}


def routes(room: Room) -> Blueprint:
    routes, table = Blueprint("history", __name__), room.table

    @routes.get("/games")
    def games() -> Response:
        return as_json(present_past_games(table, max(0, request.args.get("skip", 0, type=int))))

    @routes.get(_GAME)
    def game(game_id: int) -> Response:
        return as_json(present_past_game(table.saved(game_id)))

    @routes.get(f"{_GAME}/evidence/<int(max=1000000):number>")
    def evidence(game_id: int, number: int) -> Response:
        return as_picture(table.evidence(number, game_id))

    @routes.get(f"{_GAME}/export.<any(json, csv):kind>")
    def export(game_id: int, kind: str) -> Response:
        saved, (written, mimetype) = table.saved(game_id), _EXPORTS[kind]
        return _download(written(saved), mimetype, saved, f".{kind}")

    @routes.get(f"{_GAME}/file")
    def whole(game_id: int) -> Response:
        data = game_archive.packed(table, room.shelf.album, game_id)
        return _download(
            data, "application/octet-stream", table.saved(game_id), game_archive.SUFFIX
        )

    @routes.post("/game-file")
    def bring_in() -> Response:
        data = upload(game_archive.MOST_BYTES)
        game_id = game_archive.bring_in(table, room.shelf.album, data, file_label(), rehearse)
        return as_json(present_listed(table, game_id))

    @routes.post(f"{_GAME}/open")
    def reopen(game_id: int) -> Response:
        room.lookout.reopen(game_id)
        return state_of(room)

    @routes.post(f"{_GAME}/delete")
    def delete(game_id: int) -> Response:
        table.delete(game_id)
        return state_of(room)

    return routes


def _download(data: bytes, mimetype: str, saved: SavedGame, suffix: str) -> Response:
    name = f"{saved.kit.game.name}-{saved.started.astimezone():%Y-%m-%d-%H%M}{suffix}"
    return send_file(io.BytesIO(data), mimetype, as_attachment=True, download_name=name)
