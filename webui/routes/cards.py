"""The decks and pictures that card games use."""

from flask import Blueprint, Response

from referee.house.cards import PACKS
from scorekeeper.decks.packs import decks_for
from scorekeeper.loonacy.kit import CardKit
from webui.access import for_guests
from webui.room import Room
from webui.routes.exchange import as_json, as_picture, state_of


def routes(room: Room) -> Blueprint:
    routes = Blueprint("cards", __name__)

    @routes.get("/album/<digest>")
    @for_guests
    def picture(digest: str) -> Response:
        response = as_picture(room.shelf.album.picture(digest))
        response.headers["Cache-Control"] = "private, max-age=86400, immutable"
        return response

    @routes.get("/odd-decks")
    def odd_decks() -> Response:
        """The taught decks that can stand in for each pack."""
        return as_json({pack: decks_for(room.shelf.decks, pack) for pack in PACKS})

    @routes.post("/refresh-deck")
    def refresh_deck() -> Response:
        """Brings edits of its deck into the game in progress."""
        now = room.table.snapshot
        if now.sitting and isinstance(now.kit, CardKit):
            room.table.change(now.revision, now.kit.refreshed, timeless=True)
        return state_of(room)

    return routes
