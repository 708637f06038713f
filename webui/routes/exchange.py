"""Reading a request, and answering it."""

import io
import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TypeVar

import msgspec
import segno
from flask import Response, abort, request

from scorekeeper.storage.files import disk_errors
from vision.arrays import Picture
from vision.capture.photos import open_photo
from webui.access import Visitor, visitor
from webui.parts import unknown_parts
from webui.present.state import present_state
from webui.services import Services

_Body = TypeVar("_Body")
LARGEST_COMMAND = 2**16
_decoding = threading.Lock()  # The largest photo takes half a gigabyte, so there is one at a time.


def body(kind: type[_Body]) -> _Body:
    try:
        return msgspec.json.decode(upload(LARGEST_COMMAND), type=kind)
    except (UnicodeDecodeError, RecursionError) as error:
        raise msgspec.DecodeError("not plain JSON") from error


def upload(most_bytes: int) -> bytes:
    """A larger one is refused by its length, unread."""
    request.max_content_length = most_bytes
    return request.get_data()


@contextmanager
def spooled_upload(most_bytes: int) -> Iterator[IO[bytes]]:
    """Yield the request's body as a temporary file. A larger one is refused unread."""
    request.max_content_length = most_bytes
    with disk_errors(Path(tempfile.gettempdir())), tempfile.TemporaryFile() as file:
        shutil.copyfileobj(request.stream, file)
        file.flush()
        yield file


def file_label() -> str:
    """What to call the uploaded file, if it is refused."""
    return " ".join(request.args.get("label", "").split())[:200] or "That file"


def uploaded_photo(label: str = "") -> Picture:
    with _decoding:
        return open_photo(io.BytesIO(request.get_data(cache=False)), label or file_label())


def as_json(value: object) -> Response:
    return Response(msgspec.json.encode(value), mimetype="application/json")


def as_picture(jpeg: bytes | None) -> Response:
    return Response(jpeg or abort(404, "There is no such picture."), mimetype="image/jpeg")


def as_qr_code(url: str) -> Response:
    drawing = io.BytesIO()
    segno.make_qr(url).save(drawing, kind="svg", scale=8, light="#fff")
    return Response(drawing.getvalue(), mimetype="image/svg+xml")


def state_of(services: Services) -> Response:
    """Answer with the state, or what a poll lacks of it. The host can ask for a television's."""
    asking = Visitor("tv") if "As-Television" in request.headers else visitor()
    state = present_state(services, asking, "Whole-History" in request.headers)
    if (known := request.headers.get("Known-Parts")) is None:
        response = as_json(state)
    else:
        unknown, tags = unknown_parts(state, known.split())
        (response := as_json(unknown)).headers["Parts"] = tags
    # In the state itself, it would make every answer a new one.
    response.headers["Clock-Time"] = f"{services.evening.clock.now():.3f}"
    return response
