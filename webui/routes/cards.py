"""The decks and pictures that card games use."""

from contextlib import suppress

from flask import Blueprint, Response

from referee.core.cards import ALL_RANKS, PACKS, Pack
from scorekeeper.cards.indexed.ranks import ranks_of
from scorekeeper.decks.packs import decks_for
from scorekeeper.decks.store import DeckStore
from scorekeeper.errors import Refused
from webui.access import WATCHERS, open_to
from webui.present import Json
from webui.routes.exchange import as_json, as_picture, state_of
from webui.services import Services


def _odd_decks(deck_store: DeckStore, pack: Pack) -> list[Json]:
    ranks = dict.fromkeys(decks_for(deck_store, pack), ALL_RANKS)
    for name in ranks:
        with suppress(Refused):  # It is still offered: starting a game says what is wrong.
            ranks[name] = ranks_of(deck_store.open(name), pack)
    return [{"name": name, "ranks": own} for name, own in ranks.items()]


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
        return as_json({pack: _odd_decks(services.library.decks, pack) for pack in PACKS})

    @routes.post("/refresh-deck")
    @open_to("remote")
    def refresh_deck() -> Response:
        """Brings edits of its deck into the game in progress."""
        now = services.manager.snapshot
        if now.session and now.spec.has_deck:
            services.manager.change(now.revision, now.spec.refreshed, timeless=True)
        return state_of(services)

    return routes
