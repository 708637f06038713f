"""The Decks screen. All of it is for the host alone."""

from flask import Blueprint

from scorekeeper.decks.editor import Editor
from webui.room import Room
from webui.routes.decks import editing, keeping, looking


def routes(room: Room) -> Blueprint:
    routes, editor = Blueprint("decks", __name__), Editor(room.shelf.decks)
    for part in (keeping, editing, looking):
        routes.register_blueprint(part.routes(room, editor))
    return routes
