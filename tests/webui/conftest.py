import pytest

from referee.lingo.settings import Settings
from webui.app import create_app
from webui.room import open_room

TOKEN = "the-hosts-token"


@pytest.fixture
def room(home):
    """Ann, Bob and Cy are at the table, and loopback stands in for the home network."""
    with open_room(home, addresses=lambda: ["127.0.0.1"]) as room:
        room.table.start(Settings(("Ann", "Bob", "Cy"), tuple(f"theme {n}" for n in range(12))))
        yield room


@pytest.fixture
def app(room):
    return create_app(room, TOKEN)


@pytest.fixture
def host(app):
    client = app.test_client()
    assert client.get(f"/?token={TOKEN}").status_code == 200
    return client
