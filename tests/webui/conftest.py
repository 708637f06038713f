from functools import partial
from urllib.parse import urlsplit

import pytest

from referee.games.lingo.settings import Settings
from webui.app import create_app
from webui.services import open_services

TOKEN = "the-hosts-token"


@pytest.fixture
def services(home):
    """Ann, Bob and Cy are at the table, and loopback stands in for the home network."""
    with open_services(home, addresses=lambda: ["127.0.0.1"]) as services:
        services.manager.start(
            Settings(("Ann", "Bob", "Cy"), tuple(f"theme {n}" for n in range(12)))
        )
        yield services


@pytest.fixture
def app(services):
    return create_app(services, TOKEN)


@pytest.fixture
def host(app):
    client = app.test_client()
    assert client.get(f"/?token={TOKEN}").status_code == 200
    return client


@pytest.fixture
def invitation(host):
    return urlsplit(host.post("/internal/invite", json={}).json["invitation"]["url"])


@pytest.fixture
def scan(app, invitation):
    def scan(seat=None, address="127.0.0.1"):
        phone = app.test_client()
        phone.environ_base["REMOTE_ADDR"] = address  # only what the app is told; no socket opens
        assert phone.get(f"/?{invitation.query}").status_code == 200
        if seat is not None:
            place = {"key": phone.get("/internal/state").json["game"]["key"], "seat": seat}
            assert phone.post("/internal/sit", json=place).status_code == 200
        return phone

    return scan


def client_of(app, role):
    """A browser that comes the way that this role does: a television's is plain HTTP."""
    client, scheme = app.test_client(), "http" if role == "tv" else "https"
    client.open = partial(client.open, base_url=f"{scheme}://localhost")
    return client


@pytest.fixture
def pair(app, host):
    def pair(role):
        codes = host.post("/internal/pairing", json={"role": role}).json["devices"]["codes"]
        device = client_of(app, role)
        assert device.post("/internal/pair", json={"code": codes[role]["code"]}).status_code == 200
        return device

    return pair
