"""The app factory."""

import mimetypes

import msgspec
from flask import Flask, Response, jsonify, render_template, request, send_from_directory
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from scorekeeper import game_archive
from scorekeeper.errors import Question, Refused, Stale
from scorekeeper.names import LONGEST_NAME
from vision.assets import FONTS
from vision.errors import VisionError
from webui.access import for_guests, guard, phone
from webui.present import FOLDERS, PAGES
from webui.room import Room
from webui.routes import BLUEPRINTS
from webui.server import LARGEST_UPLOAD
from webui.thrift import spare_the_wifi

# Python takes these from the Windows registry. Some say text/plain, which a browser will not use.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")


def create_app(room: Room, token: str) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_UPLOAD
    guard(app, token, room.guests)
    spare_the_wifi(app)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint(room), url_prefix="/internal")

    @app.get("/")
    @for_guests
    def page() -> str:
        return render_template(
            "page.html",
            role="guest" if phone() else "host",
            kits=room.table.kits,
            folders=FOLDERS,
            limits={name: page.LIMITS for name, page in PAGES.items()},
            longest_name=LONGEST_NAME,
            largest_upload=LARGEST_UPLOAD,
            largest_game=game_archive.MOST_BYTES,
        )

    @app.get("/internal/fonts/<name>")
    @for_guests
    def font(name: str) -> Response:
        return send_from_directory(FONTS, name)

    app.register_error_handler(Stale, lambda error: _refusal(str(error), 409))
    app.register_error_handler(Question, lambda question: _asking(question, room))
    for kind in (Refused, VisionError):
        app.register_error_handler(kind, lambda error: _refusal(str(error), 422))
    app.register_error_handler(
        msgspec.DecodeError, lambda error: _refusal(f"That was not understood ({error}).", 400)
    )
    app.register_error_handler(RequestEntityTooLarge, _too_large)
    app.register_error_handler(HTTPException, lambda error: _refusal(error.description, error.code))
    room.door.lead_to(app)
    return app


def _asking(question: Question, room: Room) -> tuple[Response, int]:
    revision = room.table.snapshot.revision  # An answer is stale once the game has moved on.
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
