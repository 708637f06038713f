"""Naming a deck or a tile set in a route, and answering with all of it."""

from flask import Response

from scorekeeper.retraining.subject import AnySubject
from webui.present.retraining import present_subject
from webui.routes.exchange import as_json
from webui.services import Services

SUBJECT = "/<any(deck, tiles):kind>/<key>"


def answer(services: Services, subject: AnySubject, said: str | None = None) -> Response:
    return as_json({**present_subject(services.library.workshop.run(subject)), "said": said})
