"""Where a live game's frames come from."""

import os
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol

from vision.capture.addresses import is_stream, may_be_an_address
from vision.capture.camera import Camera, named_webcam
from vision.capture.streams import download_recording
from vision.capture.video import FRAME_GAP, NO_FFMPEG, Frame, Pace, has_ffmpeg, video_frames
from vision.capture.webcams import PREFIX
from vision.errors import VisionError

_POLL = 0.05  # seconds


class Source(Protocol):
    @property
    def notice(self) -> str | None:
        """Something to tell the players while frames are still coming."""

    def frames(self, stop: threading.Event) -> Iterator[Frame]:
        """Yield frames until `stop`. It may raise `VisionError`, and be called again."""


class Replay:
    """Plays a recording at its own pace, like a camera.

    It rests on its first frame until there is a game to score, and on its last for good.
    """

    def __init__(
        self, recording: Iterator[Frame], may_begin: Callable[[], bool], name: str
    ) -> None:
        self._recording, self._may_begin, self._name = recording, may_begin, name
        self.notice: str | None = None

    def frames(self, stop: threading.Event) -> Iterator[Frame]:
        began = time.monotonic()
        for frame in self._unpaced():
            if stop.wait(max(0, began + frame.time - time.monotonic())):
                return
            began = max(began, time.monotonic() - frame.time - 1)  # Never race to catch up.
            yield frame

    def _unpaced(self) -> Iterator[Frame]:
        last = next(self._recording, None)
        if last is None:
            raise VisionError(f"The {self._name} has no pictures: choose another.")
        waited = 0.0
        while not self._may_begin():
            yield Frame(last.picture, waited)
            waited += FRAME_GAP
        yield (last := Frame(last.picture, waited))
        try:
            for frame in self._recording:
                yield (last := Frame(frame.picture, waited + frame.time))
            self.notice = f"The {self._name} has ended."
        except VisionError as error:
            self.notice = str(error)
        yield from (Frame(last.picture, last.time + n * FRAME_GAP) for n in count(1))


class WebSource:
    """An HTTP address, which turns out to be either a live stream or a video file."""

    def __init__(self, address: str, may_begin: Callable[[], bool], pace: Pace) -> None:
        self._address, self._may_begin, self._pace = address, may_begin, pace
        self._source: Source | None = None
        self._is_known = False  # whether its server has said which it is
        self._folder = TemporaryDirectory(prefix="tableside-", ignore_cleanup_errors=True)
        weakref.finalize(self, self._folder.cleanup)

    @property
    def notice(self) -> str | None:
        return self._source.notice if self._source else "Opening that address."

    @property
    def is_recording(self) -> bool:
        return isinstance(self._source, Replay)

    def frames(self, stop: threading.Event) -> Iterator[Frame]:
        if not self._is_known:
            path = Path(self._folder.name, "video")
            download = partial(download_recording, self._address, path, stop)
            if is_file := _unless_stopped(download, stop):
                recording = video_frames(path, self._pace, "The file at that address")
                self._source = Replay(recording, self._may_begin, "video")
            else:
                self._source = Camera(self._address, pace=self._pace)
            self._is_known = is_file is not None
        if self._source and not stop.is_set():
            for frame in self._source.frames(stop):
                self._is_known = True
                yield frame


def _unless_stopped(work: Callable[[], bool | None], stop: threading.Event) -> bool | None:
    """Return the work's result, or None at `stop`. It runs on a thread that can be left behind."""
    outcome: Future[bool | None] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    while not (outcome.done() or stop.wait(_POLL)):
        pass
    return None if stop.is_set() else outcome.result()


def is_recording(source: Source | None) -> bool:
    return isinstance(source, Replay) or (isinstance(source, WebSource) and source.is_recording)


def is_webcam(name: str) -> bool:
    return name.startswith(PREFIX) or (name.isdecimal() and len(name) < 4)


def open_source(name: str, may_begin: Callable[[], bool], pace: Pace) -> Source:
    """Return the source that a webcam's name or number, a URL or a video's path stands for."""
    if is_webcam(name):
        return Camera(int(name), pace=pace) if name.isdecimal() else named_webcam(name, pace)
    if is_stream(name):
        if not has_ffmpeg():
            raise VisionError(NO_FFMPEG)
        scheme, _, rest = name.partition(":")
        address = f"{scheme.lower()}:{rest}"  # FFmpeg knows its protocols in lower case only.
        is_web = address.startswith("http")
        return WebSource(address, may_begin, pace) if is_web else Camera(address, pace=pace)
    path = Path(os.path.expanduser(name))
    if may_be_an_address(name) and not os.path.isfile(path):
        raise VisionError(
            "There is no such file. A stream's address starts with"
            " http://, https://, rtsp://, rtsps:// or rtmp://."
        )
    return Replay(video_frames(path, pace), may_begin, "video")
