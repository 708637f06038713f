"""The Decks screen. All of it is for the host alone."""

from flask import Blueprint

from scorekeeper.decks.editor import Editor
from scorekeeper.decks.stills import Stills
from webui.routes import checking
from webui.routes.decks import editing, keeping, looking, people
from webui.services import Services


def routes(services: Services) -> Blueprint:
    routes, editor, stills = Blueprint("decks", __name__), Editor(services.library.decks), Stills()
    routes.register_blueprint(keeping.routes(editor))
    routes.register_blueprint(editing.routes(editor))
    routes.register_blueprint(looking.routes(services, editor, stills))
    routes.register_blueprint(people.routes(services, stills))
    routes.register_blueprint(checking.routes(services, stills))
    return routes
