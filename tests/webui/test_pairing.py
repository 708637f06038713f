"""Codes, paired devices, and the HTTPS that two of them come in by."""

import os
import re
import shutil
import socket
import ssl
from collections import Counter
from contextlib import closing
from datetime import timedelta
from http.client import HTTPSConnection
from pathlib import Path
from types import SimpleNamespace

import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID

from scorekeeper.errors import Refused
from scorekeeper.session.devices import CODE_LASTS, MOST_GUESSES, Devices
from tests.webui.conftest import TOKEN, client_of
from webui import certificate, tls_listener
from webui.app import create_app
from webui.certificate import tls_context
from webui.services import open_services

FIXTURE = Path(__file__).parents[1] / "fixtures" / "devices-format-1.json"


def offer(host, role):
    return host.post("/internal/pairing", json={"role": role}).json["devices"]["codes"][role][
        "code"
    ]


def spend(client, code):
    return client.post("/internal/pair", json={"code": code})


def connect(services, home):
    """Trusting Tableside's certificate alone, and checking that it names the address."""
    context = ssl.create_default_context(cafile=home / "https.pem")
    return closing(HTTPSConnection(*services.devices.https, context=context, timeout=30))


def status_of(connection, path, cookie=""):
    connection.request("GET", path, headers={"Cookie": cookie})
    with connection.getresponse() as response:
        response.read()
        return response.status


@pytest.mark.parametrize("role", ["camera", "remote", "tv"])
def test_a_code_pairs_one_device_once_and_the_host_can_unpair_it(app, host, role):
    code, (first, second) = offer(host, role), (client_of(app, role) for _ in range(2))
    assert second.get("/tv" if role == "tv" else f"/pair?code={code}").status_code == 200
    assert [spend(client, code).status_code for client in (first, second)] == [200, 403]
    assert [client.get("/").status_code for client in (first, second)] == [200, 403]
    offer(host, role)
    assert spend(second, code).status_code == 422
    (device,) = host.get("/internal/state").json["devices"]["paired"]
    host.post("/internal/unpair", json={"id": device["id"]})
    assert first.get("/").status_code == 403


def test_a_new_camera_takes_the_place_of_the_old_but_televisions_add_up(pair):
    clients = [pair(role) for role in ("camera", "camera", "remote", *["tv"] * 5)]
    assert [c.get("/").status_code for c in clients] == [403, 200, 200, 403, 200, 200, 200, 200]


def test_a_few_wrong_guesses_spoil_a_televisions_code_and_no_other(app, host):
    code, remotes = offer(host, "tv"), offer(host, "remote")
    for _ in range(MOST_GUESSES):
        assert spend(client_of(app, "tv"), "wrong").status_code == 422
        assert spend(client_of(app, "remote"), "wrong").status_code == 422
    assert spend(client_of(app, "tv"), code).status_code == 403
    assert [*host.get("/internal/state").json["devices"]["codes"]] == ["remote"]
    assert spend(client_of(app, "remote"), remotes).status_code == 200


def test_a_code_expires_and_a_silent_device_lapses(tmp_path):
    clock = SimpleNamespace(now=0)
    devices = Devices(tmp_path / "devices.json", lambda: clock.now)
    for role in ("tv", "camera"):
        devices.offer(role)
    codes = devices.codes()
    _, secret = devices.pair(codes["camera"], True, "iPhone")
    clock.now = CODE_LASTS
    with pytest.raises(Refused, match="no longer works"):
        devices.pair(codes["tv"], False, "Browser")
    for hours, is_known in ((11, True), (22, True), (35, False)):
        clock.now = hours * 3600
        assert bool(devices.visit(secret, True)) == is_known
        devices.catch_up()
        devices = Devices(tmp_path / "devices.json", lambda: clock.now)


def test_a_saved_file_opens_and_a_newer_one_is_left_alone(tmp_path):
    path = Path(shutil.copy(FIXTURE, tmp_path))
    devices = Devices(path, lambda: 1_800_000_000)
    assert devices.https == ("192.168.1.7", 8643)
    assert devices.visit("secret", True).dropped == {"damaged": 2}
    path.write_text(newer := '{"format": 2}')
    devices = Devices(path)
    devices.offer("tv")
    devices.pair(devices.codes()["tv"], False, "Browser")
    assert (path.read_text(), "newer Tableside" in devices.news) == (newer, True)


def test_keys_are_private_and_no_file_holds_a_devices_secret(pair, home):
    cookie = pair("remote").get_cookie("tableside-device-")
    assert (cookie.secure, cookie.http_only) == (True, True)
    for name in ("https.pem", "devices.json"):
        assert cookie.value not in (home / name).read_text()
        assert os.name == "nt" or (home / name).stat().st_mode & 0o077 == 0


def test_the_certificate_suits_ios_and_is_kept_while_it_serves(tmp_path, monkeypatch):
    def kept(address):
        tls_context(path, address)
        return x509.load_pem_x509_certificate(path.read_bytes())

    path = tmp_path / "https.pem"
    first = kept("192.168.1.7")
    assert first.not_valid_after_utc - first.not_valid_before_utc <= timedelta(days=825)
    usage = first.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert [*usage] == [ExtendedKeyUsageOID.SERVER_AUTH]
    assert first == kept("192.168.1.7") != (second := kept("10.0.0.2"))
    assert kept("192.168.1.7") == second
    path.write_bytes(path.read_bytes()[:-100])  # The key is cut short.
    assert (third := kept("10.0.0.2")) != second
    monkeypatch.setattr(certificate, "_RENEWED_WITHIN", timedelta(days=900))
    assert kept("10.0.0.2") != third


def test_a_stalled_or_mistaken_handshake_holds_up_nobody(services, host, home):
    offer(host, "camera")
    with (
        socket.create_connection(services.devices.https, 30) as stalled,
        socket.create_connection(services.devices.https, 30) as plain,
        connect(services, home) as phone,
    ):
        stalled.sendall(b"\x16\x03\x01")
        plain.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert b"HTTP" not in plain.makefile("rb").read()
        assert [status_of(phone, path) for path in ("/pair", "/")] == [200, 403]
        stalled.setblocking(False)
        with pytest.raises(BlockingIOError):  # It is still being waited for.
            stalled.recv(1)


def test_browsers_that_refuse_the_certificate_or_drop_off_leave_no_mark(
    services, host, home, capfd
):
    offer(host, "camera")
    address = services.devices.https
    for _ in range(50):  # More than there are threads.
        with socket.create_connection(address, 30) as wary, pytest.raises(ssl.SSLError):
            ssl.create_default_context().wrap_socket(wary, server_hostname=address[0])
        with connect(services, home) as gone:
            gone.request("POST", "/internal/frame", b"half", {"Content-Length": "9000"})
    with connect(services, home) as phone:
        assert status_of(phone, "/pair") == 200
    assert capfd.readouterr().err == ""


def test_https_comes_back_with_the_network_and_shuts_after_the_last_device(home, monkeypatch):
    monkeypatch.setattr(tls_listener, "_LINGERS_FOR", 0)
    with open_services(home, lambda: ["127.0.0.1"]) as services:
        create_app(services, TOKEN)
        services.tls.offer("remote")
        device, secret = services.devices.pair(services.devices.codes()["remote"], True, "iPhone")
    addresses = []
    with open_services(home, lambda: addresses) as services:
        create_app(services, TOKEN)
        services.health.do_round()
        assert "pair the phone anew" in services.health.troubles(is_host=True)[0].text
        addresses.append("127.0.0.1")
        for _ in range(2):
            services.health.do_round()
            with connect(services, home) as phone:
                cookie = f"tableside-device-{services.devices.https[1]}={secret}"
                assert status_of(phone, "/internal/state", cookie) == 200
            services.tls._server.stop()  # as it does after a fault
        services.health.do_round()
        services.devices.revoke(device.id)
        services.health.do_round()
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(services.devices.https)


def test_the_host_is_told_while_another_program_has_the_paired_phones_port(home):
    with open_services(home, lambda: ["127.0.0.1"]) as services:
        create_app(services, TOKEN)
        services.tls.offer("remote")
        services.devices.pair(services.devices.codes()["remote"], True, "iPhone")
    with open_services(home, lambda: ["127.0.0.1"]) as services:
        with socket.create_server(services.devices.https):
            create_app(services, TOKEN)
            services.health.do_round()
            (trouble,) = services.health.troubles(is_host=True)
            assert "another program has the port" in trouble.text
        services.health.do_round()
        assert services.health.troubles(is_host=True) == []
        with connect(services, home) as stranger:
            assert status_of(stranger, "/internal/state") == 403


@pytest.mark.parametrize("role", ["host", "guest", "camera", "remote", "tv"])
def test_no_page_uses_an_id_twice(host, scan, pair, role):
    visitor = host if role == "host" else scan() if role == "guest" else pair(role)
    ids = Counter(re.findall(r'\sid="([^"]+)"', visitor.get("/").text))
    assert max(ids.values()) == 1, ids.most_common(3)
