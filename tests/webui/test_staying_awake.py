from contextlib import contextmanager

import pytest

from tests.webui.support import command, play
from webui import awake


@pytest.fixture(autouse=True)
def holds(monkeypatch):
    """Stands in for the system's power manager, and lists the requests that are in force."""
    holds = []

    @contextmanager
    def presenting(**options):
        holds.append(options)
        yield
        holds.pop()

    monkeypatch.setattr(awake.keep, "presenting", presenting)
    monkeypatch.setattr(awake, "_CHECK_EVERY", 0.02)
    yield holds
    assert holds == []  # Tableside has closed by now.


def test_the_laptop_stays_awake_until_the_game_is_over(host, holds, eventually):
    eventually(lambda: holds)
    command(host, "Stop")
    assert command(host, "Finish").json["game"]["winners"] is not None
    eventually(lambda: not holds)
    host.post("/internal/rematch", json={"key": host.get("/internal/state").json["game"]["key"]})
    eventually(lambda: len(holds) == 1)


def test_a_deleted_game_lets_it_sleep(host, holds, eventually):
    eventually(lambda: holds)
    host.post(f"/internal/games/{host.get('/internal/state').json['game']['id']}/delete")
    eventually(lambda: not holds)


def test_an_abandoned_game_lets_it_sleep_until_the_next_move(host, holds, eventually, monkeypatch):
    eventually(lambda: holds)
    now = awake.monotonic()
    monkeypatch.setattr(awake, "monotonic", lambda: now + 2 * 3600)
    eventually(lambda: not holds)
    play(host, "CAT")
    eventually(lambda: holds)
