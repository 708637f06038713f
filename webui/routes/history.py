"""Past games."""

import io
import tempfile
from pathlib import Path
from typing import IO, Annotated

import msgspec
from flask import Blueprint, Response, abort, request, send_file

from scorekeeper.session import game_files, history, notations
from scorekeeper.session.records import SavedGame
from scorekeeper.storage.files import disk_errors
from webui.present.past import present_listed, present_past_game, present_past_games, rehearse
from webui.routes.exchange import (
    as_json,
    as_picture,
    body,
    file_label,
    spooled_upload,
    state_of,
    upload,
)
from webui.services import Services

_GAME = "/games/<int(max=1000000000):game_id>"
_EXPORTS = {"json": (history.as_json, "application/json"), "csv": (history.as_csv, "text/csv")}
_IN_MEMORY = 50 * 2**20  # bytes of a game file, so that most can be had even from a full disk


class _Games(msgspec.Struct):
    games: list[Annotated[int, msgspec.Meta(ge=0, le=10**9)]]


def routes(services: Services) -> Blueprint:
    routes, manager = Blueprint("history", __name__), services.manager

    @routes.get("/games")
    def games() -> Response:
        page = present_past_games(manager, max(0, request.args.get("skip", 0, type=int)))
        return as_json(page | {"photoBytes": services.store.picture_bytes})

    @routes.get("/oldest-photos")
    def oldest_photos() -> Response:
        sizes = services.store.oldest_pictures()
        until = present_listed(manager, [*sizes][-1]).get("started") if sizes else None
        return as_json({"games": [*sizes], "bytes": sum(sizes.values()), "until": until})

    @routes.post("/delete-photos")
    def delete_photos() -> Response:
        services.store.delete_pictures(body(_Games).games)
        return state_of(services)

    @routes.get(_GAME)
    def game(game_id: int) -> Response:
        return as_json(present_past_game(manager.saved(game_id)))

    @routes.get(f"{_GAME}/evidence/<int(max=1000000):number>")
    def evidence(game_id: int, number: int) -> Response:
        return as_picture(manager.evidence(number, game_id))

    @routes.get(f"{_GAME}/export.<any(json, csv):kind>")
    def export(game_id: int, kind: str) -> Response:
        saved, (written, mimetype) = manager.saved(game_id), _EXPORTS[kind]
        return _download(io.BytesIO(written(saved)), mimetype, saved, f".{kind}")

    @routes.get(f"{_GAME}/record")
    def record(game_id: int) -> Response:
        saved = manager.saved(game_id)
        notation = saved.spec.notation or abort(404, "That game has no such record.")
        return _download(
            io.BytesIO(notation.write(saved.session)), "text/plain", saved, notation.suffix
        )

    @routes.post("/game-record")
    def bring_in_record() -> Response:
        label, known = file_label(), [s.notation for s in manager.specs.values() if s.notation]
        notation = next((one for one in known if label.lower().endswith(one.suffix)), known[0])
        game_id = notations.bring_in(manager, notation, upload(notation.most_bytes), label)
        services.evening.outdate()
        return as_json(present_listed(manager, game_id))

    @routes.get(f"{_GAME}/file")
    def whole(game_id: int) -> Response:
        file = tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115 (The response closes it.)
        with disk_errors(Path(tempfile.gettempdir())):
            game_files.write(file, manager, services.library.album, game_id)
        file.seek(0)
        saved = manager.saved(game_id)
        return _download(file, "application/octet-stream", saved, game_files.SUFFIX)

    @routes.post("/game-file")
    def bring_in() -> Response:
        with spooled_upload(game_files.MOST_BYTES) as file:
            game_id = game_files.bring_in(
                manager, services.library.album, file, file_label(), rehearse
            )
        services.evening.outdate()
        return as_json(present_listed(manager, game_id))

    @routes.post(f"{_GAME}/open")
    def reopen(game_id: int) -> Response:
        services.camera_loop.reopen(game_id)
        return state_of(services)

    @routes.post(f"{_GAME}/delete")
    def delete(game_id: int) -> Response:
        manager.delete(game_id)
        services.evening.outdate()
        return state_of(services)

    return routes


def _download(file: IO[bytes], mimetype: str, saved: SavedGame, suffix: str) -> Response:
    name = f"{saved.spec.game.name}-{saved.started.astimezone():%Y-%m-%d-%H%M}{suffix}"
    return send_file(file, mimetype, as_attachment=True, download_name=name)
