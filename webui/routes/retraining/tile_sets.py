"""Listing what can be trained, and making, changing and deleting tile sets."""

import msgspec
from flask import Blueprint, Response

from scorekeeper.retraining.tile_set import TileSet
from webui.access import open_to
from webui.present.retraining import present_subjects
from webui.routes.exchange import as_json, body
from webui.routes.retraining.subjects import SubjectRoutes, answer
from webui.services import Services


class _Alphabet(msgspec.Struct):
    alphabet: str


class _NewSet(_Alphabet):
    name: str


def routes(services: Services) -> Blueprint:
    workshop = services.library.workshop
    routes = SubjectRoutes("tile_sets", workshop)

    @routes.get("")
    def subjects() -> Response:
        return as_json(present_subjects(workshop))

    @routes.get("/tile-sets")
    @open_to("remote")
    def listed() -> Response:
        now = services.manager.snapshot
        last = (
            now.session.log.state.settings.tile_set if now.session and now.spec.on_board else None
        )
        sets = [{"key": one.key, "name": one.name} for one in workshop.tile_sets.all()]
        return as_json({"sets": sets, "last": last})

    @routes.post("/tile-sets")
    def create() -> Response:
        asked = body(_NewSet)
        return answer(workshop, workshop.tile_sets.create(asked.name, asked.alphabet))

    @routes.change("/alphabet", only="tiles")
    def set_alphabet(tile_set: TileSet) -> None:
        tile_set.set_alphabet(body(_Alphabet).alphabet)

    @routes.post("/tiles/<key>/delete")
    def delete(key: str) -> Response:
        workshop.delete_tile_set(key)
        return as_json({})

    return routes
