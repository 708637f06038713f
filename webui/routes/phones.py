"""Inviting phones, and seating them."""

import msgspec
from flask import Blueprint, Response, abort

from referee.core.game import Seat
from scorekeeper.errors import Refused, Stale
from scorekeeper.session.guests import SEAT_IS_KEPT
from scorekeeper.session.names import tidy_names
from webui.access import open_to, phone
from webui.present.state import invitation_url
from webui.routes.exchange import as_json, as_qr_code, body, state_of
from webui.services import Services


class _Invite(msgspec.Struct):
    address: str | None = None


class _Place(msgspec.Struct):
    key: str  # of the game
    seat: Seat


class _Name(msgspec.Struct):
    name: str


def routes(services: Services) -> Blueprint:
    routes, guests = Blueprint("phones", __name__), services.guests

    def player_at(place: _Place) -> str:
        now = services.manager.snapshot
        if now.session is None or place.key != now.key:
            raise Stale
        if now.is_demo:
            raise Refused("The demo plays itself, so it has no seats.")
        if place.seat not in now.session.standing.seated:
            raise Refused("There is no such player at the table.")
        return now.session.standing.players[place.seat]

    def kept() -> list[str]:
        """A phone that could leave its seat could look into an empty one and go back unnoticed."""
        now = services.manager.snapshot
        if now.session is None or not now.spec.secret_seats:
            return []
        standing = now.session.standing
        return [standing.players[seat] for seat in standing.seated]

    @routes.post("/invite")
    def invite() -> Response:
        services.lan.open(body(_Invite).address)
        return state_of(services)

    @routes.post("/withdraw")
    def withdraw() -> Response:
        services.lan.withdraw()
        return state_of(services)

    @routes.get("/addresses")
    def addresses() -> Response:
        return as_json(services.lan.addresses())

    @routes.get("/invitation.svg")
    def code() -> Response:
        invitation = guests.invitation or abort(404, "No phones are invited.")
        return as_qr_code(invitation_url(invitation))

    @routes.post("/sit")
    @open_to("guest")
    def sit() -> Response:
        guest = phone() or abort(403, "The shared screen has no seat.")
        guests.sit(guest, player_at(body(_Place)), kept())
        return state_of(services)

    @routes.post("/name")
    @open_to("guest")
    def give_name() -> Response:
        """Let a phone join the lobby, with or without a game."""
        guest = phone() or abort(403, "The shared screen has no seat.")
        names = tidy_names([body(_Name).name])
        if not names:
            raise Refused("Type your name first.")
        if services.manager.snapshot.is_demo:  # The real game's seats may hold secrets.
            raise Refused("Wait until the demo is over.")
        guests.sit(guest, names[0], kept())
        return state_of(services)

    @routes.post("/dismiss")
    def dismiss() -> Response:
        guests.free(body(_Name).name)
        return state_of(services)

    @routes.post("/free")
    @open_to("guest")
    def free() -> Response:
        place, guest = body(_Place), phone()
        player, session = player_at(place), services.manager.snapshot.session
        if guest and session and guests.seat_of(guest, session.standing) != place.seat:
            abort(403, "Only the host can free another's seat.")
        if guest and player in kept():
            abort(403, SEAT_IS_KEPT)
        guests.free(player)
        return state_of(services)

    return routes
