"""Inviting phones, and seating them."""

import io

import msgspec
import segno
from flask import Blueprint, Response, abort

from referee.game import Seat
from scorekeeper.errors import Refused, Stale
from scorekeeper.guests import SEAT_IS_KEPT
from webui.access import for_guests, phone
from webui.present.state import invitation_url
from webui.room import Room
from webui.routes.exchange import as_json, body, state_of


class _Invite(msgspec.Struct):
    address: str | None = None


class _Place(msgspec.Struct):
    key: str  # of the game
    seat: Seat


def routes(room: Room) -> Blueprint:
    routes, guests = Blueprint("phones", __name__), room.guests

    def player_at(place: _Place) -> str:
        now = room.table.snapshot
        if now.sitting is None or place.key != now.key:
            raise Stale
        if now.is_demo:
            raise Refused("The demo plays itself, so it has no seats.")
        if place.seat not in now.sitting.standing.seated:
            raise Refused("There is no such player at the table.")
        return now.sitting.standing.players[place.seat]

    def kept() -> list[str]:
        """A phone that could leave its seat could look into an empty one and go back unnoticed."""
        now = room.table.snapshot
        if now.sitting is None or not now.kit.secret_seats:
            return []
        standing = now.sitting.standing
        return [standing.players[seat] for seat in standing.seated]

    @routes.post("/invite")
    def invite() -> Response:
        room.door.open(body(_Invite).address)
        return state_of(room)

    @routes.post("/withdraw")
    def withdraw() -> Response:
        room.door.withdraw()
        return state_of(room)

    @routes.get("/addresses")
    def addresses() -> Response:
        return as_json(room.door.addresses())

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
        return state_of(room)

    @routes.post("/free")
    @for_guests
    def free() -> Response:
        place, guest = body(_Place), phone()
        player, sitting = player_at(place), room.table.snapshot.sitting
        if guest and sitting and guests.seat_of(guest, sitting.standing) != place.seat:
            abort(403, "Only the host can free another's seat.")
        if guest and player in kept():
            abort(403, SEAT_IS_KEPT)
        guests.free(player)
        return state_of(room)

    return routes
