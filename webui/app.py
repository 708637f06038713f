"""The app factory."""

import mimetypes

import msgspec
from flask import Flask, Response, jsonify, request
from jinja2 import ChoiceLoader, PackageLoader
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from scorekeeper.errors import Question, Refused, Stale
from vision.errors import VisionError
from webui.access import guard
from webui.http_cache import add_http_caching
from webui.routes import BLUEPRINTS, events, pages
from webui.server import LARGEST_UPLOAD
from webui.services import Services

# Python takes these from the Windows registry. Some say text/plain, which a browser will not use.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")


def create_app(services: Services, token: str) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_UPLOAD
    # A game's own template and style sheet lie in its folder.
    app.jinja_loader = ChoiceLoader([PackageLoader("webui"), PackageLoader("scorekeeper", "games")])
    app.jinja_env.filters["games"] = lambda specs: " ".join(spec.game.name for spec in specs)
    guard(app, token, services.guests, services.devices, services.event_token)
    add_http_caching(app)
    app.register_blueprint(pages.routes(services))
    app.register_blueprint(events.routes(services))
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint(services), url_prefix="/internal")

    app.register_error_handler(Stale, lambda error: _refusal(str(error), 409))
    app.register_error_handler(Question, lambda question: _asking(question, services))
    for kind in (Refused, VisionError):
        app.register_error_handler(kind, lambda error: _refusal(str(error), 422))
    app.register_error_handler(
        msgspec.DecodeError, lambda error: _refusal(f"That was not understood ({error}).", 400)
    )
    app.register_error_handler(RequestEntityTooLarge, _too_large)
    app.register_error_handler(HTTPException, lambda error: _refusal(error.description, error.code))
    services.lan.lead_to(app)
    services.tls.lead_to(app)
    return app


def _asking(question: Question, services: Services) -> tuple[Response, int]:
    revision = services.manager.snapshot.revision  # An answer is stale once the game has moved on.
    answers = [
        {"label": label, "request": {"revision": revision, "command": msgspec.to_builtins(command)}}
        for label, command in question.answers.items()
    ]
    return jsonify(error=str(question), answers=answers), 422


def _too_large(_: Exception) -> tuple[Response, int]:
    most = request.max_content_length or LARGEST_UPLOAD
    size = f"{most // 2**20:,} MB" if most >= 2**20 else f"{most // 1000} kB"
    return _refusal(f"That is too large: it can be {size} at most.", 413)


def _refusal(message: str, status: int) -> tuple[Response, int]:
    if request.path.startswith("/internal/"):
        return jsonify(error=message), status
    return Response(message, mimetype="text/plain"), status
