"""Inviting phones, and seating them."""

import io

import msgspec
import segno
from flask import Blueprint, Response, abort

from referee.core.game import Seat
from scorekeeper.errors import Refused, Stale
from scorekeeper.session.guests import SEAT_IS_KEPT
from webui.access import for_guests, phone
from webui.present.state import invitation_url
from webui.routes.exchange import as_json, body, state_of
from webui.services import Services


class _Invite(msgspec.Struct):
    address: str | None = None


class _Place(msgspec.Struct):
    key: str  # of the game
    seat: Seat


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
        drawing = io.BytesIO()
        url = invitation_url(guests.invitation or abort(404, "No phones are invited."))
        segno.make_qr(url).save(drawing, kind="svg", scale=8, light="#fff")
        return Response(drawing.getvalue(), mimetype="image/svg+xml")

    @routes.post("/sit")
    @for_guests
    def sit() -> Response:
        guest = phone() or abort(403, "The shared screen has no seat.")
        guests.sit(guest, player_at(body(_Place)), kept())
        return state_of(services)

    @routes.post("/free")
    @for_guests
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
