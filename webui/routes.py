"""What the page's scripts call. These routes are internal, and change along with the scripts."""

import io
from typing import Annotated, Any, TypeVar

import msgspec
from flask import Blueprint, Response, abort, request

from referee.lingo.game import SIDES
from referee.lingo.state import Settings
from scorekeeper.lingo.commands import Command
from scorekeeper.lookout import Lookout
from scorekeeper.table import Table
from scorekeeper.themes import shuffled_themes
from vision.photos import as_jpeg, fitted, open_photo
from webui.present import present_camera, present_game

_Body = TypeVar("_Body")
_Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
_Side = Annotated[int, msgspec.Meta(ge=SIDES[0], le=SIDES[-1])]
_LARGEST_COMMAND = 2**16
_PREVIEW_SIDE = 960


class _NewGame(msgspec.Struct):
    players: tuple[str, ...]
    themes: bool = True
    theme_points: int = 3


class _Request(msgspec.Struct):
    revision: str
    command: Command


class _Source(msgspec.Struct):
    source: (
        Annotated[str, msgspec.Meta(min_length=1, max_length=2000, pattern=r"^[^\x00]*$")] | None
    )


class _Corners(msgspec.Struct):
    corners: Annotated[list[tuple[_Share, _Share]], msgspec.Meta(min_length=4, max_length=4)] | None
    shape: tuple[_Side, _Side] = (15, 15)


def internal_routes(table: Table, lookout: Lookout) -> Blueprint:
    """Whatever changes something answers with the whole new state."""
    routes = Blueprint("internal", __name__)

    @routes.get("/state")
    def state() -> Response:
        both: dict[str, Any] = {
            "game": present_game(table.snapshot),
            "camera": present_camera(lookout.outlook),
        }
        return Response(msgspec.json.encode(both), mimetype="application/json")

    @routes.post("/game")
    def new_game() -> Response:
        body = _body(_NewGame)
        lookout.start_game(
            Settings(body.players, shuffled_themes() if body.themes else (), body.theme_points)
        )
        return state()

    @routes.post("/command")
    def command() -> Response:
        body = _body(_Request)
        table.change(body.revision, body.command.on)
        return state()

    @routes.post("/demo")
    def start_demo() -> Response:
        lookout.start_demo()
        return state()

    @routes.post("/demo/end")
    def end_demo() -> Response:
        lookout.end_demo()
        return state()

    @routes.post("/camera")
    def camera() -> Response:
        if source := _body(_Source).source:
            lookout.use_camera(source.strip())
        else:
            lookout.switch_off()
        return state()

    @routes.post("/corners")
    def corners() -> Response:
        body = _body(_Corners)
        lookout.place_corners(body.corners, body.shape)
        return state()

    @routes.post("/photo")
    def photo() -> Response:
        lookout.add_photo(open_photo(io.BytesIO(request.get_data()), "That file"))
        return state()

    @routes.get("/picture")
    def picture() -> Response:
        if (latest := lookout.outlook.picture) is None:
            abort(404, "There is no picture yet.")
        return Response(as_jpeg(fitted(latest, _PREVIEW_SIDE)), mimetype="image/jpeg")

    @routes.get("/evidence/<int(max=1000000):number>")
    def evidence(number: int) -> Response:
        return Response(table.evidence(number) or abort(404), mimetype="image/jpeg")

    return routes


def _body(kind: type[_Body]) -> _Body:
    request.max_content_length = _LARGEST_COMMAND
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (UnicodeDecodeError, RecursionError) as error:
        raise msgspec.DecodeError("not plain JSON") from error
