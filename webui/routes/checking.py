"""The Check cards screen, for the host alone. No game sees any of it."""

import operator
from functools import reduce
from typing import Any

import msgspec
from flask import Blueprint, Response

from scorekeeper.cards.indexed.checking import Check
from scorekeeper.cards.indexed.evidence import card_of
from scorekeeper.cards.indexed.readers import face_reader
from scorekeeper.decks.stills import Stills
from scorekeeper.layouts.melds import in_order
from vision.cards.indexed.names import Pack
from webui.present.decks import outline
from webui.routes.exchange import as_json, body
from webui.services import Services


class _Read(msgspec.Struct):
    still: str
    pack: Pack
    deck: str = ""  # a taught one, to read in place of an ordinary one


class _Rule(msgspec.Struct):
    check: dict[str, object]


def routes(services: Services, stills: Stills) -> Blueprint:
    routes = Blueprint("checking", __name__, url_prefix="/check")
    checks = (spec.check for spec in services.manager.specs.values() if spec.check)
    any_check: Any = reduce(operator.or_, checks)

    @routes.post("/read")
    def read() -> Response:
        asked = body(_Read)
        still = stills.find(asked.still)
        reader = face_reader(services.library.decks, asked.pack, asked.deck or None)
        faces = in_order(reader(still.picture))
        return as_json(
            {
                "cards": [{"card": card_of(face), "guess": face.guess} for face in faces],
                "outlines": {
                    "cards": [outline(face.outline, still) for face in faces if face.sure],
                    "unknown": [outline(face.outline, still) for face in faces if not face.sure],
                },
            }
        )

    @routes.post("/rule")
    def rule() -> Response:
        check: Check = msgspec.convert(body(_Rule).check, any_check)
        return as_json(check.finding())

    return routes
