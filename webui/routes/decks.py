"""Keeping decks."""

from flask import Blueprint, Response

from webui.present.decks import present_shelf
from webui.room import Room
from webui.routes.exchange import as_json


def routes(room: Room) -> Blueprint:
    routes, shelf = Blueprint("decks", __name__), room.shelf.decks

    @routes.get("/decks")
    def listed() -> Response:
        return as_json(present_shelf(shelf))

    return routes
