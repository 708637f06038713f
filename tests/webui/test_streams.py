"""Streams and videos at an address. Every server here is the test's own, on loopback."""

import base64
import socket
import socketserver
import ssl
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from http.client import parse_headers
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from shutil import which

import cv2
import numpy as np
import pytest

from tests.support import tableside
from vision.capture import camera
from vision.capture.photos import as_jpeg

VIDEO = Path(__file__).parents[1] / "fixtures" / "videos" / "portrait.mp4"
NAME, PASSWORD = "ann", "hunter2"
BASIC = f"Basic {base64.b64encode(f'{NAME}:{PASSWORD}'.encode()).decode()}"


class WebCamera(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.partition("?")[0]
        if path == "/locked" and self.headers["Authorization"] != BASIC:
            self.reply(401, {"WWW-Authenticate": 'Basic realm="camera"'}, b"")
        elif path in ("/locked", "/open", "/live.mp4", "/slow"):
            self.stream(delay=1.5 * (path == "/slow"))
        elif path in ("/game.mp4", "/download"):
            self.reply(200, {"Content-Type": "video/mp4"}, VIDEO.read_bytes())
        elif path == "/list.mp4":
            self.reply(200, {}, b"ffconcat version 1.0\nfile game.mp4\n")
        else:
            self.reply(404, {}, b"")

    def reply(self, status, headers, body=None):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        if body is not None:
            self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write(body or b"")

    def stream(self, delay):
        time.sleep(delay)
        self.reply(200, {"Content-Type": "multipart/x-mixed-replace; boundary=frame"})
        jpeg = as_jpeg(np.full((240, 320, 3), 120, np.uint8))
        head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
        with suppress(OSError):
            while True:
                self.wfile.write(head.encode() + jpeg + b"\r\n")
                time.sleep(0.02)

    def log_message(self, *_):
        pass


class RtspCamera(socketserver.StreamRequestHandler):
    """Refuses every login at /locked, and has no other stream."""

    def handle(self):
        while line := self.rfile.readline().decode():
            headers = parse_headers(self.rfile)
            status = "401 Unauthorized" if "/locked" in line else "404 Not Found"
            challenge = 'WWW-Authenticate: Digest realm="camera", nonce="once"'
            reply = f"RTSP/1.0 {status}\r\nCSeq: {headers['CSeq']}\r\n{challenge}\r\n\r\n"
            self.wfile.write(reply.encode())


@contextmanager
def serving(handler, tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def web():
    with serving(WebCamera) as place:
        yield place


@pytest.fixture
def unheard():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{closed.getsockname()[1]}"


def use(host, source):
    return host.post("/internal/camera", json={"source": source})


def seen(host):
    return host.get("/internal/state").json["camera"]


@pytest.mark.parametrize(
    "address",
    [
        "http://ann:hunter2@{}/locked",
        "RTSP://ann:hunter2@{}/a",
        "rtsp://ann:x@hunter2@{}/a",
        "http://hunter2@{}/open",
        "http://{}/open?user=ann&pwd=hunter2",
        "rtsp://{}/user=ann&password=hunter2&channel=1",
        "rtmp://{}/live/hunter2hunter2hunter2",
        "rstp://ann:hunter2@{}/a",
        "ann:hunter2@{}/a",
    ],
)
def test_no_password_reaches_the_page(host, unheard, eventually, address, capfd, caplog):
    reply = use(host, address.format(unheard))
    if reply.status_code == 200:
        eventually(lambda: seen(host)["problem"])
    said = reply.text, host.get("/internal/state").text, *capfd.readouterr(), caplog.text
    assert PASSWORD not in "".join(said)


def test_a_masked_address_can_be_used_again_or_edited(host, web, unheard, eventually):
    masked = use(host, f"http://{NAME}:{PASSWORD}@{web}/lokced").json["camera"]["source"]
    assert masked == f"http://{NAME}:***@{web}/lokced"
    assert "type the password" in use(host, masked.replace(web, unheard)).json["error"]
    for _ in range(2):
        use(host, masked.replace("lokced", "locked"))
        eventually(lambda: seen(host)["picture"])


@pytest.mark.parametrize("address", ["http://ann:hunter2@{}/no", "htp://ann:hunter2@{}/"])
def test_no_password_reaches_the_terminal(web, address):
    address = address.format(web)
    for command in (("doctor", "--camera"), ("score",)):
        run = tableside(*command, address)
        assert run.returncode != 0
        assert PASSWORD not in run.stdout + run.stderr


@pytest.mark.parametrize(
    ("address", "says"),
    [
        ("http://ann:wrong@{web}/locked", "refused the name or the password"),
        ("http://{web}/locked", "wants a name and a password"),
        ("http://{web}/elsewhere", "no stream at that address"),
        ("http://{web}/list.mp4", "but a playlist"),
        ("http://{unheard}/", "does not answer"),
        ("rtsp://ann:wrong@{rtsp}/locked", "refused the name or the password"),
        ("rtsp://ann:hunter2@{rtsp}/a", "no stream at that address"),
    ],
)
def test_each_failure_has_its_own_message(host, web, unheard, eventually, address, says):
    with serving(RtspCamera) as rtsp:
        use(host, address.format(web=web, unheard=unheard, rtsp=rtsp))
        assert says in eventually(lambda: seen(host)["problem"])


@pytest.mark.skipif(not which("openssl"), reason="needs openssl, to make a certificate")
@pytest.mark.parametrize("scheme", ["https", "rtsps"])
def test_a_self_signed_stream_is_said_to_be(host, eventually, tmp_path, scheme):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=camera"
    files = "-keyout", key, "-out", certificate
    subprocess.run([*request.split(), *files], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with serving(WebCamera if scheme == "https" else RtspCamera, tls) as place:
        use(host, f"{scheme}://{place}/open")
        assert "self-signed" in eventually(lambda: seen(host)["problem"])


@pytest.mark.parametrize("path", ["game.mp4", "download?id=7"])
def test_a_video_at_an_address_waits_for_a_game_and_plays_once(
    host, services, web, eventually, path
):
    settings = services.manager.snapshot.session.log.state.settings
    services.manager.delete(services.manager.snapshot.game_id)
    use(host, f"http://{web}/{path}")
    first = eventually(lambda: seen(host)["picture"])
    eventually(lambda: seen(host)["picture"] > first + 12)
    assert services.camera_loop.status.picture[40, 40, 1] == pytest.approx(40, abs=3)
    services.camera_loop.start_game(settings)
    eventually(
        lambda: (now := services.camera_loop.status.picture) is not None and now[40, 40, 1] > 45
    )


def test_a_live_stream_is_live_whatever_its_name(host, web, eventually):
    use(host, f"http://{web}/live.mp4")
    eventually(lambda: seen(host)["picture"])
    assert seen(host)["notice"] is None


def test_a_stream_that_is_slow_to_open_says_so_and_connects(host, web, eventually, monkeypatch):
    monkeypatch.setattr(camera, "_SLOW_AFTER", 0.2)
    use(host, f"http://{web}/slow")
    eventually(lambda: seen(host)["notice"] == camera.SLOW_TO_OPEN)
    eventually(lambda: seen(host)["picture"])


def test_without_ffmpeg_a_video_or_stream_says_so(host, unheard, monkeypatch):
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda _: False)
    for source in (str(VIDEO), f"rtsp://{unheard}/a"):
        assert "no FFmpeg" in use(host, source).json["error"]
