"""The stream of events, from a real server on loopback."""

import json
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner

from tableside._cli import main
from tests.guards.support import walk
from tests.webui.conftest import TOKEN
from tests.webui.support import command, play
from webui.routes.events import MOST_LISTENERS
from webui.server import Server, listen


def events(*options):
    return CliRunner().invoke(main, ["events", *options], catch_exceptions=False).stdout.strip()


@pytest.fixture
def connect(app, services):
    with ExitStack() as cleanup:
        listener = cleanup.enter_context(listen(0))
        cleanup.enter_context(closing(Server(app, listener)))
        cleanup.callback(services.is_closing.set)

        def connect(query=None):
            connection = HTTPConnection(*listener.getsockname(), timeout=20)
            cleanup.callback(connection.close)
            connection.request("GET", f"/events?{query or urlsplit(events()).query}")
            return connection.getresponse()

        yield connect


def until(stream, kind):
    heard, deadline = [], time.monotonic() + 20
    while not heard or heard[-1]["kind"] != kind:
        line = stream.readline()
        assert line
        assert time.monotonic() < deadline, heard
        heard += [json.loads(line[5:])] if line.startswith(b"data:") else []
    return heard


def test_a_listener_hears_a_move_a_foul_and_an_undo(connect, host):
    stream = connect()
    game, turn = until(stream, "turn")
    assert (game["players"], turn["player"]) == (["Ann", "Bob", "Cy"], "Ann")

    play(host, "CAT")
    *_, move, turn = until(stream, "turn")
    assert (move["kind"], move["player"], move["points"], turn["player"]) == (
        "move",
        "Ann",
        3,
        "Bob",
    )
    assert (move["tiles"][0], move["scores"]) == (
        {"row": 7, "col": 7, "letter": "C"},
        {"Ann": 3, "Bob": 0, "Cy": 0},
    )

    play(host, "Z", square=(0, 0))
    assert (foul := until(stream, "foul")[-1])["player"] == "Bob"
    command(host, "Undo")
    assert until(stream, "taken-back")[-1]["move"] == foul["move"]


def test_the_key_opens_nothing_else_and_nothing_else_opens_the_stream(app, connect):
    assert [connect(query).status for query in ("key=", f"key={TOKEN}", f"token={TOKEN}")] == [
        403
    ] * 3
    key = urlsplit(events()).query.removeprefix("key=")
    answers = walk(app, app.test_client(), query_string={"key": key, "token": key, "invite": key})
    assert {path for (_, path), a in answers.items() if a.status_code != 403} == {"/events"}


def test_revoking_ends_the_stream_and_spoils_the_key(connect):
    query, stream = urlsplit(events()).query, connect()
    until(stream, "turn")
    events("--revoke")
    assert b"data:" not in stream.read()
    assert ((refused := connect(query)).status, connect().status) == (403, 200)
    assert b"tableside events" in refused.read()


def test_listeners_are_few_and_one_that_hangs_up_makes_room(connect, eventually):
    streams = [connect() for _ in range(MOST_LISTENERS + 1)]
    assert [stream.status for stream in streams] == [200] * MOST_LISTENERS + [429]
    streams[0].fp.raw._sock.shutdown(2)
    eventually(lambda: connect().status == 200)
