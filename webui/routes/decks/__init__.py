"""The Decks screen. All of it is for the host alone."""

from flask import Blueprint

from scorekeeper.decks.editor import Editor
from scorekeeper.decks.stills import Stills
from webui.room import Room
from webui.routes import checking
from webui.routes.decks import editing, keeping, looking, people


def routes(room: Room) -> Blueprint:
    routes, editor, stills = Blueprint("decks", __name__), Editor(room.shelf.decks), Stills()
    routes.register_blueprint(keeping.routes(room, editor))
    routes.register_blueprint(editing.routes(room, editor))
    routes.register_blueprint(looking.routes(room, editor, stills))
    routes.register_blueprint(people.routes(room, stills))
    routes.register_blueprint(checking.routes(room, stills))
    return routes
