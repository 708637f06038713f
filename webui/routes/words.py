"""The user's editions of the tiles, and word lists."""

import msgspec
from flask import Blueprint, Response

from referee.core.edition import Edition
from scorekeeper.words.editions import USUAL, built_in
from scorekeeper.words.list_file import LARGEST_LIST
from scorekeeper.words.lists import BUILT_IN
from webui.access import open_to
from webui.routes.exchange import as_json, body, file_label, state_of, upload
from webui.services import Services


class _Named(msgspec.Struct):
    name: str


def routes(services: Services) -> Blueprint:
    routes = Blueprint("words", __name__)
    editions, lists = services.library.editions, services.library.word_lists

    @routes.get("/editions")
    @open_to("remote")
    def all_editions() -> Response:
        return as_json(
            [
                {
                    "key": key,
                    "edition": edition,
                    "own": key not in built_in(),
                    "list": BUILT_IN * (key == USUAL),
                }
                for key, edition in editions.all().items()
            ]
        )

    @routes.post("/editions")
    def save_edition() -> Response:
        return as_json({"name": editions.save(body(Edition)).name})

    @routes.post("/editions/delete")
    def delete_edition() -> Response:
        editions.delete(body(_Named).name)
        return state_of(services)

    @routes.get("/word-lists")
    @open_to("remote")
    def all_lists() -> Response:
        return as_json([{"name": name, "own": name != BUILT_IN} for name in lists.names()])

    @routes.post("/word-lists")
    def add_list() -> Response:
        name, size = lists.add(file_label(), upload(LARGEST_LIST))
        return as_json({"name": name, "size": size})

    @routes.post("/word-lists/delete")
    def delete_list() -> Response:
        lists.delete(body(_Named).name)
        return state_of(services)

    return routes
