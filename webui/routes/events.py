"""The public stream of events, as server-sent events."""

import threading
from collections.abc import Callable, Iterator

import msgspec
from flask import Blueprint, Response, abort

from scorekeeper.session.events import Reporter
from webui.access import open_to, visitor
from webui.services import Services

MOST_LISTENERS = 3  # Each holds one of the server's threads.
_LOOKS_EVERY = 0.1  # seconds
_LOOKS_A_BEAT = 10  # Only a write shows that a listener has gone.


def routes(services: Services) -> Blueprint:
    routes, places = Blueprint("events", __name__), threading.BoundedSemaphore(MOST_LISTENERS)

    def stream(is_admitted: Callable[[], bool]) -> Iterator[bytes]:
        reporter = Reporter()
        while is_admitted():
            yield b":\n\n"
            for _ in range(_LOOKS_A_BEAT):
                for event in reporter.news(services.manager.snapshot):
                    yield b"data: %b\n\n" % msgspec.json.encode(event)
                if services.is_closing.wait(_LOOKS_EVERY):
                    return

    @routes.get("/events")
    @open_to("listener")
    def events() -> Response:
        if (listener := visitor()).role != "listener":
            abort(403, "Events need their own token, which `tableside events` prints.")
        if not places.acquire(blocking=False):
            abort(429, f"At most {MOST_LISTENERS} programs can listen at once.")
        lines = stream(lambda: services.event_token.admits(listener.id))
        response = Response(lines, mimetype="text/event-stream")
        response.call_on_close(places.release)
        return response

    return routes
