"""Starting games, and playing them."""

import msgspec
from flask import Blueprint, Response, abort, request
from werkzeug.http import generate_etag
from werkzeug.wrappers import Response as AnyResponse

from scorekeeper.errors import Refused
from scorekeeper.evening.match import Target
from scorekeeper.session.game_session import AnySession, Command
from scorekeeper.session.spec import AnySpec
from webui.access import WATCHERS, open_to, phone, visitor
from webui.routes.exchange import as_picture, body, state_of
from webui.services import Services


class _Request(msgspec.Struct):
    revision: str
    command: dict[str, object]


class _Start(msgspec.Struct):
    plays_to: Target | None = None  # beside the game's own choices


class _Rematch(msgspec.Struct):
    key: str


def routes(services: Services) -> Blueprint:
    routes, manager, camera_loop = (
        Blueprint("play", __name__),
        services.manager,
        services.camera_loop,
    )
    evening = services.evening

    def spec_of(game: str) -> AnySpec:
        return manager.specs.get(game) or abort(404, "There is no such game.")

    @routes.get("/state")
    @open_to(*WATCHERS)
    def state() -> AnyResponse:
        """A page that has it already is told only so, which spares a phone's battery."""
        response = state_of(services)
        response.set_etag(
            generate_etag(response.headers.get("Parts", "").encode() or response.data)
        )
        return response.make_conditional(request)

    @routes.post("/start/<game>")
    @open_to("remote")
    def start(game: str) -> Response:
        spec, target = spec_of(game), body(_Start).plays_to
        camera_loop.start_game(spec.settings_for(body(spec.choices)))
        if target:
            evening.match.begin(target)
            evening.outdate()
        return state_of(services)

    @routes.post("/rematch")
    @open_to("remote")
    def rematch() -> Response:
        key, now = body(_Rematch).key, manager.snapshot
        if now.session is None:
            raise Refused("Start a game first.")
        match = evening.match.standing()
        if match and match.needs_points and match.typed is None:
            raise Refused("Type in this game's points first.")
        camera_loop.start_game(now.spec.rematch(now.session), following=key)
        if match:
            evening.match.go_on(match)
            evening.outdate()
        return state_of(services)

    @routes.post("/command")
    @open_to("guest", "remote")
    def command() -> Response:
        asked, guest = body(_Request), phone()
        command: Command = msgspec.convert(asked.command, manager.snapshot.spec.any_command)

        def obeyed(session: AnySession) -> AnySession:
            if visitor().runs_the_game:
                if command.is_private(session):
                    abort(403, "That is a player's secret, so it is done on their own phone.")
                return command.on(session)
            if not command.open_to(session, seat):
                abort(403, "That is not for your seat to do just now.")
            return command.as_seat(session, seat).on(session)

        with manager.lock:  # So that the seat is still this phone's when its command is done.
            now = manager.snapshot.session
            seat = services.guests.seat_of(guest, now.standing) if guest and now else None
            manager.change(asked.revision, obeyed, command.timeless, seat)
        return state_of(services)

    @routes.post("/demo/<game>")
    def start_demo(game: str) -> Response:
        camera_loop.start_demo(spec_of(game))
        return state_of(services)

    @routes.post("/end-demo")
    def end_demo() -> Response:
        camera_loop.end_demo()
        return state_of(services)

    @routes.get("/evidence/<int(max=1000000):number>")
    @open_to(*WATCHERS)
    def evidence(number: int) -> Response:
        return as_picture(manager.evidence(number))

    return routes
