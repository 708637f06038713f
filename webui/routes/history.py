"""Past games."""

import io

from flask import Blueprint, Response, request, send_file

from scorekeeper import history
from webui.present.past import present_past_game, present_past_games
from webui.room import Room
from webui.routes.exchange import as_json, as_picture, state_of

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
        name = f"{saved.kit.game.name}-{saved.started.astimezone():%Y-%m-%d-%H%M}.{kind}"
        return send_file(
            io.BytesIO(written(saved)), mimetype, as_attachment=True, download_name=name
        )

    @routes.post(f"{_GAME}/open")
    def reopen(game_id: int) -> Response:
        room.lookout.reopen(game_id)
        return state_of(room)

    @routes.post(f"{_GAME}/delete")
    def delete(game_id: int) -> Response:
        table.delete(game_id)
        return state_of(room)

    return routes
