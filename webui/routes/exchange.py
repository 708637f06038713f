"""Reading a request, and answering it."""

from typing import TypeVar

import msgspec
from flask import Response, abort, request

from webui.access import phone
from webui.present.state import present_state
from webui.room import Room

_Body = TypeVar("_Body")
_LARGEST_COMMAND = 2**16


def body(kind: type[_Body]) -> _Body:
    request.max_content_length = _LARGEST_COMMAND
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (UnicodeDecodeError, RecursionError) as error:
        raise msgspec.DecodeError("not plain JSON") from error


def as_json(value: object) -> Response:
    return Response(msgspec.json.encode(value), mimetype="application/json")


def as_picture(jpeg: bytes | None) -> Response:
    return Response(jpeg or abort(404, "There is no such picture."), mimetype="image/jpeg")


def state_of(room: Room) -> Response:
    return as_json(present_state(room, phone()))
