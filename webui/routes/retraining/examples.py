"""Adding, fixing, dropping and exchanging examples."""

import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
from flask import Blueprint, Response, request, send_file

from scorekeeper.errors import Refused
from scorekeeper.retraining.subject import Kind
from scorekeeper.retraining.yolo.exporting import export_zip
from scorekeeper.retraining.yolo.importing import import_dataset
from scorekeeper.storage.files import disk_errors
from scorekeeper.typing_in import Typed
from scorekeeper.wording import count
from vision.arrays import Picture
from vision.cards.inputs import Lie
from vision.labels import Corners
from webui.routes.exchange import as_picture, body, file_label, uploaded_photo
from webui.routes.retraining.subjects import SUBJECT, answer
from webui.services import Services

_Share = Annotated[float, msgspec.Meta(ge=0, le=1)]


class _Tile(msgspec.Struct):
    square: tuple[int, int]
    symbol: Typed


class _Card(msgspec.Struct):
    corners: Corners
    lie: Lie | None


class _Tap(msgspec.Struct):
    x: _Share
    y: _Share


def routes(services: Services) -> Blueprint:
    routes, workshop = Blueprint("examples", __name__), services.library.workshop

    def added(kind: Kind, key: str, picture: Picture, label: str) -> Response:
        subject = workshop.subject(kind, key)
        things = subject.count(subject.add_photo(picture, label).labels)
        return answer(services, subject, f"{label} shows {count(things, subject.thing)}.")

    @routes.get(SUBJECT)
    def one(kind: Kind, key: str) -> Response:
        return answer(services, workshop.subject(kind, key))

    @routes.post(f"{SUBJECT}/photo")
    def add_photo(kind: Kind, key: str) -> Response:
        return added(kind, key, uploaded_photo(), file_label())

    @routes.post(f"{SUBJECT}/camera")
    def add_from_camera(kind: Kind, key: str) -> Response:
        status = services.camera_loop.status
        if status.picture is None:
            raise Refused(status.failure or "There is no picture: choose a camera, or add photos.")
        return added(kind, key, status.picture, "The picture")

    @routes.get(f"{SUBJECT}/examples/<id>")
    def picture(kind: Kind, key: str, id: str) -> Response:
        examples = workshop.subject(kind, key).examples
        with suppress(OSError, Refused):
            return as_picture(examples.path(examples.get(id)).read_bytes())
        return as_picture(None)

    @routes.post(f"{SUBJECT}/examples/<id>/drop")
    def drop(kind: Kind, key: str, id: str) -> Response:
        subject = workshop.subject(kind, key)
        subject.examples.drop(id)
        return answer(services, subject)

    @routes.post(f"{SUBJECT}/drop-all")
    def drop_all(kind: Kind, key: str) -> Response:
        subject = workshop.subject(kind, key)
        workshop.forget_examples(subject)
        return answer(services, subject)

    @routes.post("/tiles/<key>/examples/<id>/fix")
    def fix_tile(key: str, id: str) -> Response:
        tiles, asked = workshop.tile_sets.open(key), body(_Tile)
        tiles.fix(id, asked.square, asked.symbol)
        return answer(services, tiles)

    @routes.post("/deck/<key>/examples/<id>/fix")
    def fix_card(key: str, id: str) -> Response:
        deck, asked = workshop.deck(key), body(_Card)
        deck.fix_card(id, asked.corners, asked.lie)
        return answer(services, deck)

    @routes.post("/deck/<key>/examples/<id>/card")
    def add_card(key: str, id: str) -> Response:
        deck, asked = workshop.deck(key), body(_Tap)
        deck.add_card(id, asked.x, asked.y)
        return answer(services, deck)

    @routes.get(f"{SUBJECT}/dataset")
    def export(kind: Kind, key: str) -> Response:
        dataset = export_zip(workshop.subject(kind, key))
        return send_file(dataset, as_attachment=True, download_name=f"tableside-{kind}-yolo.zip")

    @routes.post(f"{SUBJECT}/dataset")
    def import_(kind: Kind, key: str) -> Response:
        subject, data = workshop.subject(kind, key), request.get_data()
        if not data.startswith(b"PK"):
            raise Refused(f"{file_label()} is not a zip: zip the dataset's whole folder.")
        with disk_errors(Path(tempfile.gettempdir())), tempfile.TemporaryDirectory() as folder:
            (path := Path(folder) / "dataset.zip").write_bytes(data)
            imported = import_dataset(subject, path, file_label())
        return answer(services, subject, str(imported))

    return routes
