"""Proposed people counts. Nothing is saved until the user confirms it."""

from flask import Blueprint, Response

from scorekeeper.decks.counter import PeopleCounter
from scorekeeper.decks.stills import Stills
from webui.routes.exchange import as_json
from webui.services import Services


def routes(services: Services, stills: Stills) -> Blueprint:
    routes, counter = Blueprint("people", __name__), PeopleCounter()
    deck_store = services.library.decks

    @routes.get("/people-counter")
    def status() -> Response:
        return as_json(counter.status)

    @routes.post("/people-counter")
    def fetch() -> Response:
        counter.fetch()
        return status()

    @routes.get("/decks/<key>/pictures/<int:id>/people")
    def in_picture(key: str, id: int) -> Response:
        return as_json({"figures": counter.figures(deck_store.open(key).picture(id).snapshots[0])})

    @routes.get("/stills/<still>/unknown/<int:place>/people")
    def in_unknown(still: str, place: int) -> Response:
        return as_json({"figures": counter.figures(stills.find(still).snapshot_of(place))})

    return routes
