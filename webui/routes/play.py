"""Starting games, and playing them."""

import msgspec
from flask import Blueprint, Response, abort, request
from werkzeug.wrappers import Response as AnyResponse

from scorekeeper.errors import Refused
from scorekeeper.kit import AnyKit
from scorekeeper.sitting import AnySitting, Command
from webui.access import for_guests, phone
from webui.room import Room
from webui.routes.exchange import as_picture, body, state_of


class _Request(msgspec.Struct):
    revision: str
    command: dict[str, object]


class _Rematch(msgspec.Struct):
    key: str


def routes(room: Room) -> Blueprint:
    routes, table, lookout = Blueprint("play", __name__), room.table, room.lookout

    def kit_of(game: str) -> AnyKit:
        return table.kits.get(game) or abort(404, "There is no such game.")

    @routes.get("/state")
    @for_guests
    def state() -> AnyResponse:
        """A page that has it already is told only so, which spares a phone's battery."""
        response = state_of(room)
        response.add_etag()
        return response.make_conditional(request)

    @routes.post("/start/<game>")
    def start(game: str) -> Response:
        kit = kit_of(game)
        lookout.start_game(kit.settings_for(body(kit.choices)))
        return state_of(room)

    @routes.post("/rematch")
    def rematch() -> Response:
        key, now = body(_Rematch).key, table.snapshot
        if now.sitting is None:
            raise Refused("Start a game first.")
        lookout.start_game(now.kit.rematch(now.sitting), following=key)
        return state_of(room)

    @routes.post("/command")
    @for_guests
    def command() -> Response:
        asked, guest = body(_Request), phone()
        command: Command = msgspec.convert(asked.command, table.snapshot.kit.any_command)

        def obeyed(sitting: AnySitting) -> AnySitting:
            if guest:
                seat = room.guests.seat_of(guest, sitting.standing)
                if not command.open_to(sitting, seat):
                    abort(403, "That is not for your seat to do just now.")
                return command.as_seat(sitting, seat).on(sitting)
            if command.is_private(sitting):
                abort(403, "That is a player's secret, so it is done on their own phone.")
            return command.on(sitting)

        table.change(asked.revision, obeyed, command.timeless)
        return state_of(room)

    @routes.post("/demo/<game>")
    def start_demo(game: str) -> Response:
        lookout.start_demo(kit_of(game))
        return state_of(room)

    @routes.post("/end-demo")
    def end_demo() -> Response:
        lookout.end_demo()
        return state_of(room)

    @routes.get("/evidence/<int(max=1000000):number>")
    @for_guests
    def evidence(number: int) -> Response:
        return as_picture(table.evidence(number))

    return routes
