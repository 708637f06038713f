"""Where a live game's frames come from."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import Protocol

from vision.camera import Camera
from vision.errors import VisionError
from vision.video import FRAME_GAP, Frame, Pace, video_frames

_STREAM_SCHEMES = ("http://", "https://", "rtsp://", "rtsps://", "rtmp://")


class Source(Protocol):
    @property
    def notice(self) -> str | None:
        """Something to tell the players while frames are still coming."""

    def frames(self, stop: threading.Event) -> Iterator[Frame]:
        """Until `stop`. May raise `VisionError`, and be called again."""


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


def open_source(name: str, may_begin: Callable[[], bool], pace: Pace) -> Source:
    """`name` is a webcam's number, a stream's URL or a video file."""
    if name.isdecimal() and len(name) < 4:
        return Camera(int(name), pace=pace)
    if name.lower().startswith(_STREAM_SCHEMES):
        return Camera(name, pace=pace)
    return Replay(video_frames(Path(os.path.expanduser(name)), pace), may_begin, "video")
