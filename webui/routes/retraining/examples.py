"""Adding, fixing, dropping and exchanging examples."""

import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
from flask import Blueprint, Response, request, send_file

from scorekeeper.errors import Refused
from scorekeeper.retraining.subject import AnySubject, Kind
from scorekeeper.retraining.tile_set import TileSet
from scorekeeper.retraining.trainable_deck import TrainableDeck
from scorekeeper.retraining.yolo.exporting import export_zip
from scorekeeper.retraining.yolo.importing import import_dataset
from scorekeeper.storage.files import disk_errors
from scorekeeper.typing_in import Typed
from scorekeeper.wording import count
from vision.arrays import Picture
from vision.cards.inputs import Lie
from vision.labels import Corners
from webui.routes.exchange import as_picture, body, file_label, uploaded_photo
from webui.routes.retraining.subjects import SUBJECT, SubjectRoutes, answer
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


def _add_photo(subject: AnySubject, picture: Picture, label: str) -> str:
    things = subject.count(subject.add_photo(picture, label).labels)
    return f"{label} shows {count(things, subject.thing)}."


def routes(services: Services) -> Blueprint:
    workshop = services.library.workshop
    routes = SubjectRoutes("examples", workshop)

    @routes.get(SUBJECT)
    def one(kind: Kind, key: str) -> Response:
        return answer(workshop, workshop.subject(kind, key))

    @routes.change("/photo")
    def add_photo(subject: AnySubject) -> str:
        return _add_photo(subject, uploaded_photo(), file_label())

    @routes.change("/camera")
    def add_from_camera(subject: AnySubject) -> str:
        status = services.camera_loop.status
        if status.picture is None:
            raise Refused(status.failure or "There is no picture: choose a camera, or add photos.")
        return _add_photo(subject, status.picture, "The picture")

    @routes.get(f"{SUBJECT}/examples/<id>")
    def picture(kind: Kind, key: str, id: str) -> Response:
        examples = workshop.subject(kind, key).examples
        with suppress(OSError, Refused):
            return as_picture(examples.path(examples.get(id)).read_bytes())
        return as_picture(None)

    @routes.change("/examples/<id>/drop")
    def drop(subject: AnySubject, id: str) -> None:
        subject.examples.drop(id)

    @routes.change("/drop-all")
    def drop_all(subject: AnySubject) -> None:
        workshop.forget_examples(subject)

    @routes.change("/examples/<id>/fix", only="tiles")
    def fix_tile(tiles: TileSet, id: str) -> None:
        asked = body(_Tile)
        tiles.fix(id, asked.square, asked.symbol)

    @routes.change("/examples/<id>/fix", only="deck")
    def fix_card(deck: TrainableDeck, id: str) -> None:
        asked = body(_Card)
        deck.fix_card(id, asked.corners, asked.lie)

    @routes.change("/examples/<id>/card", only="deck")
    def add_card(deck: TrainableDeck, id: str) -> None:
        asked = body(_Tap)
        deck.add_card(id, asked.x, asked.y)

    @routes.get(f"{SUBJECT}/dataset")
    def export(kind: Kind, key: str) -> Response:
        dataset = export_zip(workshop.subject(kind, key))
        return send_file(dataset, as_attachment=True, download_name=f"tableside-{kind}-yolo.zip")

    @routes.change("/dataset")
    def import_(subject: AnySubject) -> str:
        data = request.get_data()
        if not data.startswith(b"PK"):
            raise Refused(f"{file_label()} is not a zip: zip the dataset's whole folder.")
        with disk_errors(Path(tempfile.gettempdir())), tempfile.TemporaryDirectory() as folder:
            (path := Path(folder) / "dataset.zip").write_bytes(data)
            return str(import_dataset(subject, path, file_label()))

    return routes
