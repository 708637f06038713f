"""The user's theme lists, and the theme judge."""

import msgspec
from flask import Blueprint, Response, request

from scorekeeper.themes.list_file import LARGEST_LIST
from webui.access import open_to
from webui.routes.exchange import as_json, body, state_of, upload
from webui.services import Services


class _List(msgspec.Struct):
    name: str


def routes(services: Services) -> Blueprint:
    routes, lists = Blueprint("themes", __name__), services.library.theme_lists

    @routes.get("/theme-lists")
    @open_to("remote")
    def sizes() -> Response:
        return as_json([{"name": name, "size": size} for name, size in lists.sizes().items()])

    @routes.post("/theme-lists")
    def add() -> Response:
        lists.add(request.args.get("name", ""), upload(LARGEST_LIST))
        return state_of(services)

    @routes.post("/theme-lists/delete")
    def delete() -> Response:
        lists.delete(body(_List).name)
        return state_of(services)

    @routes.post("/judge")
    def fetch_judge() -> Response:
        services.library.judge_keeper.fetch()
        return state_of(services)

    return routes
