"""Proposed people counts. Nothing is saved until the user confirms it."""

from flask import Blueprint, Response

from scorekeeper.decks.stills import Stills
from vision.people import find_people
from webui.routes.exchange import as_json
from webui.services import Services


def routes(services: Services, stills: Stills) -> Blueprint:
    routes = Blueprint("people", __name__)
    deck_store = services.library.decks

    @routes.get("/decks/<key>/pictures/<int:id>/people")
    def in_picture(key: str, id: int) -> Response:
        snapshot = deck_store.open(key).picture(id).snapshots[0]
        return as_json({"figures": find_people(snapshot.picture)})

    @routes.get("/stills/<still>/unknown/<int:place>/people")
    def in_unknown(still: str, place: int) -> Response:
        return as_json({"figures": find_people(stills.find(still).snapshot_of(place).picture)})

    return routes
