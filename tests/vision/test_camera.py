"""Webcams are stood in for by a fake device, and streams are served on loopback."""

import socket
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count, islice

import numpy as np
import pytest

from vision.capture import camera
from vision.capture.camera import Camera, CameraError
from vision.capture.photos import as_jpeg


class Device:
    """Behaves until its fifth frame, and then as `fault` says."""

    def __init__(self, fault=None):
        self.fault, self.retrieved, self.released = fault, 0, threading.Event()

    def _has(self, fault):
        return self.fault == fault and self.retrieved >= 5

    def isOpened(self):
        return self.fault != "absent"

    def grab(self):
        time.sleep(3 if self._has("hangs") else 0.01)
        return self.fault != "busy" and not self._has("unplugged")

    def retrieve(self):
        self.retrieved += not self._has("freezes")
        return True, np.full((48, 64, 3), (200, 100, self.retrieved), np.uint8)

    def release(self):
        self.released.set()


def frames_of(device):
    return Camera(0, lambda _: device).frames(threading.Event())


def test_frames_come_as_rgb_and_the_device_is_freed_afterwards():
    frames = frames_of(device := Device())
    first, second = islice(frames, 2)
    frames.close()
    assert first.picture[0, 0, 1:].tolist() == [100, 200]
    assert second.time > first.time
    assert device.released.wait(5)


def test_a_device_that_never_waits_for_a_frame_is_not_asked_without_pause():
    device, grabs = Device(), count(1)
    device.grab = lambda: bool(next(grabs))
    frames = frames_of(device)
    list(islice(frames, 3))
    frames.close()
    assert next(grabs) < 100 * device.retrieved


@pytest.mark.parametrize("fault", ["absent", "busy"])
def test_a_camera_that_will_not_open(fault):
    with pytest.raises(CameraError, match="plug one in or close the app"):
        next(frames_of(Device(fault)))


@pytest.mark.parametrize("fault", ["unplugged", "freezes", "hangs"])
def test_a_camera_lost_in_play(fault, monkeypatch):
    monkeypatch.setattr(camera, "_LOST_AFTER", 1)
    frames = frames_of(Device(fault))
    next(frames)
    with pytest.raises(CameraError, match="plug it in again"):
        list(islice(frames, 20))


class Stream(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        jpeg = as_jpeg(np.full((240, 320, 3), (220, 30, 30), np.uint8))
        head = (
            f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n".encode()
        )
        try:
            while True:
                self.wfile.write(head + jpeg + b"\r\n")
                time.sleep(0.02)
        except ConnectionError:
            pass


def test_a_stream_is_read():
    with ThreadingHTTPServer(("127.0.0.1", 0), Stream) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        frames = Camera(f"http://127.0.0.1:{server.server_port}/").frames(threading.Event())
        picture = next(frames).picture
        frames.close()
        server.shutdown()
    assert picture.shape == (240, 320, 3)
    assert picture[0, 0].tolist() == pytest.approx([220, 30, 30], abs=6)


def test_a_stream_that_is_off():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        stream = Camera(f"http://127.0.0.1:{unheard.getsockname()[1]}/")
        with pytest.raises(CameraError, match="check its address"):
            next(stream.frames(threading.Event()))
