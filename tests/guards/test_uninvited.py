"""Every route, as each kind of visitor. A new route is walked without being named here."""

import os
import re
import socket
from itertools import product

import pytest

from tests.guards.support import Endless, every_route, statuses, walk
from tests.webui.conftest import TOKEN
from tests.webui.support import play
from webui.access import host_token

GAME = ("state", "command", "evidence/1", "photo", "sit", "free", "fonts/1", "album/1")
GAME += ("name", "games.css")
FOR_GUESTS = {"/", "/static/1", *(f"/internal/{route}" for route in GAME)}
SECRETS = (TOKEN, "invite=", "theme 0", "theme 1", "theme 4", "source")


def kept(host, home):
    files = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    return host.get("/internal/state").json, files


def test_every_route_as_a_stranger_a_guest_another_seat_and_the_host(app, host, home, scan):
    scan(0), scan(1)
    onlooker, cy, before = scan(), scan(2), kept(host, home)
    game = before[0]["game"]
    # What Ann, whose turn it is, or the host might send to any of them.
    anns = {"revision": game["revision"], "command": {"do": "PassTurn"}, "key": game["key"]}
    anns |= {"seat": 0, "source": "7", "name": "Ann", "paused": True}

    assert statuses(app, app.test_client(), json=anns) == {403}
    for guest in (onlooker, cy):
        answers = walk(app, guest, json=anns)
        assert {path for (_, path), a in answers.items() if a.status_code != 403} == FOR_GUESTS
        assert not any(a.status_code == 200 for (how, _), a in answers.items() if how == "POST")
        told = " ".join(a.text for (_, path), a in answers.items() if path != "/")
        assert [secret for secret in SECRETS if secret in told] == []
        assert TOKEN not in answers["GET", "/"].text
    assert kept(host, home) == before

    answers = walk(app, host, key="no deck", json={})
    # The shared screen is no listener or camera, and has no seat.
    assert [route for route, a in answers.items() if a.status_code in (403, 429, 500)] == [
        ("GET", "/events"),
        ("HEAD", "/events"),
        *(("POST", f"/internal/{route}") for route in ("frame", "sit", "name")),
    ]


def test_looking_changes_nothing(app, host, home):
    """A link or a picture on another site can make a browser send a GET."""
    play(host, "CAT")
    before = kept(host, home)
    assert all(host.get(path).status_code < 500 for how, path in every_route(app) if how == "GET")
    assert kept(host, home) == before


def test_a_wrong_token_is_no_token(app, invitation):
    stranger = app.test_client()
    for wrong in ("", "é", TOKEN[:-1], TOKEN + "x", invitation.query.partition("=")[2][:-1]):
        for name in ("tableside-", "tableside-guest-"):
            stranger.set_cookie(name, wrong)
        assert stranger.get("/", query_string={"token": wrong, "invite": wrong}).status_code == 403


def test_an_invitation_is_not_the_hosts_token(app, invitation):
    guest, token = app.test_client(), invitation.query.partition("=")[2]
    guest.set_cookie("tableside-", token)
    assert statuses(app, guest, query_string={"token": token}) == {403}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.example"},
        {"Host": "localhost.evil.example"},
        {"Host": "evil.example", "Origin": "http://evil.example", "X-Forwarded-Host": "localhost"},
        {"Origin": "http://evil.example"},
        {"Origin": "http://localhost:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "image"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"},
    ],
)
def test_another_site_gets_nothing_even_with_the_token(app, host, headers):
    assert statuses(app, host, headers=headers, query_string={"token": TOKEN}) == {403}


def test_another_site_may_link_to_the_pages_and_to_nothing_else(app, host):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    answers = walk(app, host, headers=link)
    reached = {path for (_, path), answer in answers.items() if answer.status_code != 403}
    assert reached == {"/", "/pair", "/tv", "/overlay"}


def test_every_answer_carries_the_policy(app, host):
    for answer in (
        *walk(app, host, key="no deck").values(),
        *walk(app, app.test_client()).values(),
    ):
        rules = answer.headers["Content-Security-Policy"].split(";")
        policy = dict(rule.split(None, 1) for rule in rules)
        assert policy.pop("default-src") == "'self'"
        assert set(policy.values()) == {"'none'"}
        assert set(policy) >= {"object-src", "base-uri", "form-action", "frame-ancestors"}
        assert answer.headers["Cross-Origin-Resource-Policy"] == "same-origin"
        assert answer.headers["Cross-Origin-Opener-Policy"] == "same-origin"
        assert answer.headers["X-Content-Type-Options"] == "nosniff"
        assert "Access-Control-Allow-Origin" not in answer.headers


def test_cookies_are_out_of_reach_of_scripts_and_other_sites(host, scan):
    cookies = host.get_cookie("tableside-"), scan().get_cookie("tableside-guest-")
    assert [(c.http_only, c.same_site) for c in cookies] == [(True, "Strict"), (True, "Lax")]


def test_tokens_hold_128_bits_or_more_and_never_repeat(services, scan, tmp_path_factory):
    tokens = [scan().get_cookie("tableside-guest-").value.partition(".")[2] for _ in range(3)]
    for _ in range(3):
        services.guests.withdraw()
        services.guests.invite("127.0.0.1", 1)
        tokens += services.guests.invitation.token, host_token(tmp_path_factory.mktemp("home"))
    assert len({token[:8] for token in tokens}) == len(tokens)
    assert all(re.fullmatch(r"[\w-]{22,}", token) for token in tokens)


def test_the_hosts_token_is_private_and_outlasts_a_restart(tmp_path):
    assert host_token(tmp_path) == host_token(tmp_path)
    assert os.name == "nt" or (tmp_path / "host-token").stat().st_mode & 0o077 == 0


def test_a_withdrawn_invitation_shuts_the_door_and_never_works_again(app, host, scan, invitation):
    phone, lan = scan(0), (invitation.hostname, invitation.port)
    with socket.create_connection(lan, timeout=30) as open_connection:
        open_connection.sendall(b"GET /internal/state HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert b" 403 " in open_connection.recv(4096)
        host.post("/internal/withdraw")
        open_connection.makefile("rb").read()  # This ends only when the other side hangs up.
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(lan)
    assert statuses(app, phone) == {403}
    host.post("/internal/invite", json={})
    assert statuses(app, phone, query_string=invitation.query) == {403}


def test_only_the_host_chooses_a_camera_or_a_stream(host, scan, monkeypatch):
    opened, stream = [], {"source": "rtsp://ann:password@camera.invalid/"}

    class Dark:
        notice = None

        def __init__(self, address, **_):
            opened.append(address)

        def frames(self, stop):
            return iter(())

    monkeypatch.setattr("scorekeeper.session.sources.Camera", Dark)
    phone = scan(0)
    assert (phone.post("/internal/camera", json=stream).status_code, opened) == (403, [])
    assert host.post("/internal/camera", json=stream).status_code == 200
    assert opened == [stream["source"]]
    assert "password" not in phone.get("/internal/state").text


def test_nothing_that_a_stranger_sends_is_read(app):
    body = Endless()
    assert statuses(app, app.test_client(), **body.claiming(10**6)) == {403}
    assert body.taken == 0


def test_no_path_leads_out_of_its_folder(scan):
    phone, folders = scan(), ("static", "internal/fonts", "internal/album")
    files = (1, "app.py"), (2, "pyproject.toml"), (1, "invitation.json")
    for folder, up, (depth, name) in product(folders, ("../", "..%2f", "%2e%2e/", "..%5c"), files):
        assert phone.get(f"/{folder}/{up * depth}{name}").status_code in (403, 404)
