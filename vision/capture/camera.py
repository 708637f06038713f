"""Live frames from a webcam or a network stream."""

import sys
import threading
import time
from collections.abc import Callable, Generator
from contextlib import suppress
from queue import Empty, Queue

import cv2
import numpy as np

from vision.arrays import Array
from vision.capture.streams import OPENING_LIMIT, why_it_failed
from vision.capture.video import Frame, Pace, from_opencv
from vision.capture.webcams import find_webcam
from vision.errors import VisionError

_SIZE = (1920, 1080)  # asked for; a camera gives the nearest that it has
_LOST_AFTER = 4.0  # seconds of failed, hung or frozen reads
_SLOW_AFTER = 8.0  # seconds of opening, after which the players are told that it goes on
_TIMED_OUT_AFTER = 2.0  # seconds: a driver that fails a read so late was waiting for the sensor
SLOW_TO_OPEN = "The camera is slow to open: still trying."
_POLL = 0.2
_BREATH = 0.005  # DirectShow's grab waits for no frame, so without it a whole core would spin
_JPEGS = cv2.VideoWriter.fourcc(*"MJPG")


class CameraError(VisionError):
    pass


class Camera:
    """A source of live frames. `address` is a webcam's number or a stream's URL."""

    def __init__(
        self,
        address: int | str,
        connect: Callable[[int | str], cv2.VideoCapture] | None = None,
        pace: Pace | None = None,
    ) -> None:
        self._address, self._connect = address, connect or _connect
        self._pace = pace or Pace()
        self._is_webcam = isinstance(address, int)
        self._opening_limit = float(OPENING_LIMIT)
        self.notice: str | None = None

    def frames(self, stop: threading.Event) -> Generator[Frame, None, None]:
        """Yield the newest frame until `stop`. After a `CameraError`, call again to reopen."""
        newest: Queue[Frame | CameraError] = Queue()
        finished = threading.Event()
        # A read can hang for good, so it gets a thread that can be left behind.
        reader = threading.Thread(target=self._read, args=(newest, finished), daemon=True)
        reader.start()
        # Counted in polls and not by the clock, so that a laptop's sleep is no lost camera.
        waited, is_open = 0.0, False
        try:
            while not stop.is_set():
                try:
                    item = newest.get(timeout=_POLL)
                except Empty:
                    waited += _POLL
                    if not is_open:
                        self._still_opening(waited)
                    elif waited >= _LOST_AFTER:
                        raise self._lost() from None
                    continue
                if isinstance(item, CameraError):
                    raise item
                waited, is_open, self.notice = 0.0, True, None
                yield item
        finally:
            self.notice = None
            finished.set()
            reader.join(timeout=1)  # so that the device is free to be opened again

    def _still_opening(self, waited: float) -> None:
        if waited >= self._opening_limit:
            self._opening_limit *= 2  # So that it connects in the end, however slow it is.
            raise CameraError(
                "The camera does not open: switch it off and on, or plug it in again."
            )
        self.notice = SLOW_TO_OPEN if waited >= _SLOW_AFTER else None

    def _read(self, newest: Queue[Frame | CameraError], finished: threading.Event) -> None:
        capture = self._connect(self._address)
        try:
            if not (capture.isOpened() and _first_grab(capture, finished)):
                newest.put(self._missing())
                return
            previous: Array = np.zeros(0)
            while not finished.is_set():
                # Grabbing every frame keeps the driver's buffer from going stale.
                if not capture.grab():
                    finished.wait(_POLL)
                elif self._pace.takes(now := time.monotonic()):
                    decoded, bgr = _retrieved(capture)
                    # A sensor always has noise, but an unplugged one can repeat its last frame.
                    frozen = decoded and self._is_webcam and _same(bgr, previous)
                    if decoded and not (frozen and bgr.max() > 16):  # A covered lens is all black.
                        previous = bgr
                        with suppress(Empty):
                            newest.get_nowait()
                        newest.put(from_opencv(bgr, now))
                elif self._is_webcam:
                    finished.wait(_BREATH)
        except cv2.error:
            newest.put(self._lost())
        finally:
            capture.release()

    def _missing(self) -> CameraError:
        if isinstance(self._address, str):
            return CameraError(why_it_failed(self._address))
        allow = {
            "darwin": ", and allow it in System Settings, Privacy & Security, Camera",
            "win32": ", and allow it in Settings, Privacy & security, Camera",
        }.get(sys.platform, "")
        return CameraError(
            f"No camera answers: plug one in or close the app that is using it{allow}."
        )

    def _lost(self) -> CameraError:
        cure = "plug it in again" if self._is_webcam else "check that the stream is still on"
        return CameraError(f"The camera stopped sending pictures: {cure}, and the game will go on.")


def named_webcam(source: str, pace: Pace, size: tuple[int, int] = _SIZE) -> Camera:
    """Return a webcam that is looked up each time it is opened, so any port will do for it."""

    def connect(_: int | str) -> cv2.VideoCapture:
        webcam, capture = find_webcam(source), cv2.VideoCapture()
        for number in webcam.numbers if webcam else ():
            if (capture := _connect(number, size)).isOpened():
                break
        return capture

    return Camera(0, connect, pace)


def _first_grab(capture: cv2.VideoCapture, finished: threading.Event) -> bool:
    """Return whether a frame came. Opening again would only start a slow camera's wait afresh."""
    while not finished.is_set():
        began = time.monotonic()
        if capture.grab():
            return True
        if time.monotonic() - began < _TIMED_OUT_AFTER:
            break
    return False


def _same(one: Array, other: Array) -> bool:
    """Return whether two frames are equal, trying first one row, which nearly always differs."""
    middle = slice(len(one) // 2, len(one) // 2 + 1)
    return np.array_equal(one[middle], other[middle]) and np.array_equal(one, other)


def _retrieved(capture: cv2.VideoCapture) -> tuple[bool, Array]:
    got, data = capture.retrieve()
    if not got or data.ndim == 3:
        return got, data
    bgr = cv2.imdecode(data, cv2.IMREAD_COLOR) if data.size else None
    return (False, data) if bgr is None else (True, bgr)


def _connect(address: int | str, size: tuple[int, int] = _SIZE) -> cv2.VideoCapture:
    if isinstance(address, str):
        limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 1000 * OPENING_LIMIT]
        limits += [cv2.CAP_PROP_READ_TIMEOUT_MSEC, round(1000 * _LOST_AFTER)]
        capture = cv2.VideoCapture(address, cv2.CAP_FFMPEG, limits)
        if capture.get(cv2.CAP_PROP_FOURCC) == _JPEGS:
            capture.set(cv2.CAP_PROP_FORMAT, -1)  # Or FFmpeg decodes even the frames skipped.
        return capture
    capture = cv2.VideoCapture(address)
    if sys.platform == "win32" and not (capture.isOpened() and capture.grab()):
        capture.release()
        capture = cv2.VideoCapture(address, cv2.CAP_DSHOW)
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
    # Uncompressed, this size crawls over USB 2.
    capture.set(cv2.CAP_PROP_FOURCC, _JPEGS)
    return capture


def ask_for_camera() -> None:
    """Have macOS ask for camera permission. Call it on the main thread, or no prompt shows."""
    if sys.platform == "darwin":
        cv2.VideoCapture(0).release()
