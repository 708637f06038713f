"""The Decks screen. All of it is for the host alone."""

from flask import Blueprint

from scorekeeper.decks.editor import Editor
from scorekeeper.decks.stills import Stills
from webui.routes import checking
from webui.routes.decks import capturing, editing, managing, people
from webui.services import Services


def routes(services: Services) -> Blueprint:
    routes, editor, stills = Blueprint("decks", __name__), Editor(services.library.decks), Stills()
    routes.register_blueprint(managing.routes(editor))
    routes.register_blueprint(editing.routes(editor))
    routes.register_blueprint(capturing.routes(services, editor, stills))
    routes.register_blueprint(people.routes(services, stills))
    routes.register_blueprint(checking.routes(services, stills))
    return routes
