"""The match, the clock and the players' records."""

import io
from typing import Annotated

import msgspec
from flask import Blueprint, Response, send_file

from scorekeeper.evening import records
from scorekeeper.evening.clock import Limit
from scorekeeper.evening.match import MOST_POINTS
from webui.access import open_to
from webui.routes.exchange import as_json, body, state_of
from webui.services import Services

_EXPORTS = {"json": (records.as_json, "application/json"), "csv": (records.as_csv, "text/csv")}


class _Points(msgspec.Struct):
    key: str  # of the game
    points: list[Annotated[int, msgspec.Meta(ge=-MOST_POINTS, le=MOST_POINTS)]]


class _Clock(msgspec.Struct):
    limit: Limit | None


class _Pause(msgspec.Struct):
    paused: bool


class _Name(msgspec.Struct):
    name: str


class _Rename(_Name):
    to: str


def routes(services: Services) -> Blueprint:
    routes, evening = Blueprint("evening", __name__), services.evening

    @routes.post("/match/points")
    @open_to("remote")
    def type_points() -> Response:
        asked = body(_Points)
        evening.match.type_points(asked.key, asked.points)
        evening.outdate()
        return state_of(services)

    @routes.post("/clock")
    @open_to("remote")
    def set_clock() -> Response:
        evening.clock.set(body(_Clock).limit)
        return state_of(services)

    @routes.post("/clock/pause")
    @open_to("remote")
    def pause_clock() -> Response:
        evening.clock.pause(body(_Pause).paused)
        return state_of(services)

    @routes.get("/records")
    def listed() -> Response:
        return as_json(evening.records())

    @routes.get("/records.<any(json, csv):kind>")
    def export(kind: str) -> Response:
        written, mimetype = _EXPORTS[kind]
        file = io.BytesIO(written(evening.records()))
        return send_file(file, mimetype, as_attachment=True, download_name=f"players.{kind}")

    @routes.post("/records/rename")
    def rename() -> Response:
        asked = body(_Rename)
        evening.people.rename(asked.name, asked.to, evening.results.all())
        evening.outdate()
        return listed()

    @routes.post("/records/separate")
    def separate() -> Response:
        evening.people.separate(body(_Name).name)
        evening.outdate()
        return listed()

    return routes
