"""Phones that vanish, and phones with no disk behind them. `benchmarks.crowd` times a crowd."""

import gzip
import json
import socket
import ssl
import tempfile
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import urlsplit

import pytest

from scorekeeper.errors import StoreError
from scorekeeper.session.guests import Guests
from scorekeeper.storage import pending_writes as pending
from scorekeeper.storage.database import Database
from tests.webui.conftest import TOKEN
from tests.webui.support import play
from webui.app import create_app
from webui.server import MOST_CONNECTIONS, Server, listen


@pytest.fixture
def served(app):
    with listen(0) as listener, closing(Server(app, listener)):
        yield listener.getsockname()


def ask(connection, route, body=None):
    connection.request("POST" if body else "GET", f"/internal/{route}?token={TOKEN}", body)
    response = connection.getresponse()
    return response.status, response.read()


def test_phones_that_never_hang_up_keep_nobody_out(served):
    with ExitStack() as cleanup:
        steady = cleanup.enter_context(closing(HTTPConnection(*served, timeout=20)))
        for number in range(2 * MOST_CONNECTIONS):
            vanished = cleanup.enter_context(socket.create_connection(served))
            vanished.sendall(b"GET /internal/sta" if number % 2 else b"")
            if number % 20 == 0:
                with closing(HTTPConnection(*served, timeout=20)) as newcomer:
                    assert ask(newcomer, "state")[0] == ask(steady, "state")[0] == 200


def test_the_cameras_phone_outlasts_a_kill_and_holds_up_no_stop(start, home):
    def post(route, body=b"", cookie=""):
        phone.request("POST", f"/internal/{route}", body, {"Cookie": cookie})
        with phone.getresponse() as response:
            assert response.status == 200, response.read()
            return response.read() and response.headers

    program = start()
    code = program.ask("pairing", {"role": "camera"})["devices"]["codes"]["camera"]
    context = ssl.create_default_context(cafile=home / "https.pem")
    where = urlsplit(code["url"]).netloc
    with closing(HTTPSConnection(where, context=context, timeout=30)) as phone:
        cookie = post("pair", json.dumps({"code": code["code"]}))["Set-Cookie"].partition(";")[0]
    program.kill()
    program = start()
    with closing(HTTPSConnection(where, context=context, timeout=30)) as phone:
        post("frame", cookie=cookie)
        phone.request(
            "POST", "/internal/frame", b"half", {"Cookie": cookie, "Content-Length": "99"}
        )
        program.process.terminate()
        program.process.join(60)
    assert program.process.exitcode == 0


def test_a_large_photo_is_read_with_nowhere_to_put_it(served, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    with closing(HTTPConnection(*served, timeout=20)) as connection:
        status, answer = ask(connection, "photo", bytes(5 * 2**20))
    assert (status, b"That file" in answer) == (422, True)


def test_phones_are_seated_on_a_full_disk_and_told_no_paths(app, services, host, home, monkeypatch):
    def refuse(*_, **__):
        raise StoreError(f"{home} is full.")

    with monkeypatch.context() as full:
        full.setattr(pending, "write_whole", refuse)
        full.setattr(Database, "write", refuse)
        url = host.post("/internal/invite", json={}).json["invitation"]["url"]
        phone = app.test_client()
        phone.get("/?" + url.partition("?")[2])
        phone.post("/internal/sit", json={"key": services.manager.snapshot.key, "seat": 0})
        play(phone, "CAT")
        (trouble,) = phone.get("/internal/state").json["troubles"]
        assert trouble["text"].endswith("not being saved. The shared screen says why.")
    services.health.do_round()
    assert phone.get("/internal/state").json["troubles"] == []
    assert list(Guests(home / "invitation.json").invitation.names.values()) == ["ann"]


def test_a_withdrawal_that_is_not_on_the_disk_yet_is_pointed_out(services, host, home):
    host.post("/internal/invite", json={})
    (home / "invitation.json").unlink()
    (home / "invitation.json").mkdir()  # Nobody can unlink this.
    now = host.post("/internal/withdraw").json
    assert now["invitation"] is None
    assert "withdraw it again" in now["troubles"][0]["text"]


def test_a_phone_keeps_files_only_until_the_next_run_and_gets_the_state_packed(services, host):
    url = host.post("/internal/invite", json={}).json["invitation"]["url"]
    play(host, "CATALOG")
    services.lan.close()
    cookies = set()
    for _ in range(2):
        phone = create_app(services, TOKEN).test_client()
        services.lan.close()
        phone.get("/?" + url.partition("?")[2])
        cookies.add(phone.get_cookie("tableside-run").value)
    with phone.get("/static/js/main.js") as script:
        assert (script.cache_control.immutable, [*script.vary], len(cookies)) == (
            True,
            ["Cookie"],
            2,
        )
    packed = phone.get("/internal/state", headers={"Accept-Encoding": "gzip, deflate"})
    assert gzip.decompress(packed.data) == phone.get("/internal/state").data
    assert packed.cache_control.no_store
