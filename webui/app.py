"""The app factory."""

import mimetypes

import msgspec
from flask import Flask, Response, jsonify, render_template, request, send_from_directory
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from referee.lingo.game import MOST_PLAYERS, SIDES
from scorekeeper.errors import Refused, Stale
from scorekeeper.lookout import Lookout
from scorekeeper.table import LONGEST_NAME, Table
from vision.assets import FONTS
from vision.errors import VisionError
from webui.access import guard
from webui.routes import internal_routes

LARGEST_UPLOAD = 50 * 2**20

# Some Windows registries call scripts text/plain, which a browser will not run as modules.
mimetypes.add_type("text/javascript", ".js")


def create_app(table: Table, lookout: Lookout, token: str) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_UPLOAD
    guard(app, token)
    app.register_blueprint(internal_routes(table, lookout), url_prefix="/internal")

    @app.get("/")
    def page() -> str:
        limits = {"most_players": MOST_PLAYERS, "longest_name": LONGEST_NAME, "sides": SIDES}
        return render_template("page.html", **limits, largest_upload=LARGEST_UPLOAD)

    @app.get("/internal/fonts/<name>")
    def font(name: str) -> Response:
        return send_from_directory(FONTS, name)

    app.register_error_handler(Stale, lambda error: _refusal(str(error), 409))
    for kind in (Refused, VisionError):
        app.register_error_handler(kind, lambda error: _refusal(str(error), 422))
    app.register_error_handler(
        msgspec.DecodeError, lambda error: _refusal(f"That was not understood ({error}).", 400)
    )
    app.register_error_handler(
        RequestEntityTooLarge, lambda _: _refusal("That is too large: send something smaller.", 413)
    )
    app.register_error_handler(HTTPException, lambda error: _refusal(error.description, error.code))
    return app


def _refusal(message: str, status: int) -> tuple[Response, int]:
    if request.path.startswith("/internal/"):
        return jsonify(error=message), status
    return Response(message, mimetype="text/plain"), status
