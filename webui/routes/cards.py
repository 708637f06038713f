"""The decks and pictures that card games use."""

from flask import Blueprint, Response

from referee.core.cards import PACKS
from scorekeeper.decks.packs import decks_for
from webui.access import WATCHERS, open_to
from webui.routes.exchange import as_json, as_picture, state_of
from webui.services import Services


def routes(services: Services) -> Blueprint:
    routes = Blueprint("cards", __name__)

    @routes.get("/album/<digest>")
    @open_to(*WATCHERS)
    def picture(digest: str) -> Response:
        response = as_picture(services.library.album.picture(digest))
        response.headers["Cache-Control"] = "private, max-age=86400, immutable"
        return response

    @routes.get("/odd-decks")
    @open_to("remote")
    def odd_decks() -> Response:
        """The taught decks that can stand in for each pack."""
        return as_json({pack: decks_for(services.library.decks, pack) for pack in PACKS})

    @routes.post("/refresh-deck")
    @open_to("remote")
    def refresh_deck() -> Response:
        """Brings edits of its deck into the game in progress."""
        now = services.manager.snapshot
        if now.session and now.spec.has_deck:
            services.manager.change(now.revision, now.spec.refreshed, timeless=True)
        return state_of(services)

    return routes
