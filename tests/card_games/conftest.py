import sqlite3
from contextlib import closing

import pytest

from tests.card_games.support import Players


@pytest.fixture
def players(home):
    players = Players(home)
    yield players
    players.table.close()


@pytest.fixture
def saved(home, request):
    """The games in the test module's FIXTURE. Their deck is not on this shelf."""
    home.mkdir()
    with closing(sqlite3.connect(home / "games.sqlite")) as db:
        db.executescript(request.module.FIXTURE.read_text("utf-8"))
    return request.getfixturevalue("players")
