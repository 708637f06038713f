"""Webcams to plug in, as the system lists them and as OpenCV opens them."""

import time
from types import SimpleNamespace

import cv2
import numpy as np


class Ports:
    """`plugged` has the name and the picture of the webcam at each number."""

    def __init__(self, monkeypatch):
        self.plugged, self.open = {}, []
        monkeypatch.setattr("cv2_enumerate_cameras.enumerate_cameras", self._listed)
        monkeypatch.setattr("vision.capture.camera._connect", lambda n, *_: _Capture(self, n % 100))

    def _listed(self):
        return [
            SimpleNamespace(index=backend + number, name=name, path=f"/dev/video{number}")
            for backend in (cv2.CAP_GSTREAMER, cv2.CAP_V4L2)
            for number, (name, _) in self.plugged.items()
        ]


class _Capture:
    """A webcam can be opened only once, and its pictures always have some noise."""

    def __init__(self, ports, number):
        self._ports, self._number = ports, number
        self._webcam = None if number in ports.open else ports.plugged.get(number)
        if self._webcam:
            ports.open.append(number)

    def grab(self):
        time.sleep(0.02)
        return self.isOpened()

    def isOpened(self):
        return self._webcam is not None and self._ports.plugged.get(self._number) is self._webcam

    def retrieve(self):
        picture = self._webcam[1]
        noise = np.random.default_rng().integers(0, 3, picture.shape, np.uint8)
        return True, cv2.add(picture[..., ::-1].copy(), noise)

    def release(self):
        if self._webcam:
            self._ports.open.remove(self._number)


def plain(level):
    return np.full((48, 64, 3), level, np.uint8)
