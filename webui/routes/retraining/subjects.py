"""Naming a deck or a tile set in a route, and answering with all of it."""

from flask import Response

from scorekeeper.retraining.subject import AnySubject
from webui.present.retraining import present_subject
from webui.room import Room
from webui.routes.exchange import as_json

SUBJECT = "/<any(deck, tiles):kind>/<key>"


def answer(room: Room, subject: AnySubject, said: str | None = None) -> Response:
    return as_json({**present_subject(room.shelf.workshop.run(subject)), "said": said})
