"""Frames, and reading them from a video file."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.errors import VisionError
from vision.photos import LONGEST_SIDE, fitted

MOST_FRAME_PIXELS = 40_000_000  # 8K has 33 million
FRAME_GAP = 0.11  # seconds between the frames that are looked at; the rest are never converted
# Seconds. Some recorders store no frames while nothing moves, so the last one is repeated.
_PAUSE, _LONGEST_PAUSE = 1.0, 90.0
_TEXT_AS_VIDEO = cv2.VideoWriter.fourcc(*"ansi")  # FFmpeg will play a .txt file
_PLAYLIST = b"#EXTM3U"  # FFmpeg would open any file that it names


@dataclass(frozen=True, eq=False)
class Frame:
    picture: Picture
    time: float  # in seconds, from any start


class Pace:
    """Which frames are looked at. Whoever looks may change `gap` at any time."""

    def __init__(self) -> None:
        self.gap, self._last = FRAME_GAP, -inf

    def takes(self, time: float) -> bool:
        if 0 <= time - self._last < self.gap:
            return False
        self._last = time
        return True


def from_opencv(bgr: Array, time: float) -> Frame:
    return Frame(cv2.cvtColor(fitted(bgr, LONGEST_SIDE), cv2.COLOR_BGR2RGB), time)


def video_frames(path: Path, pace: Pace | None = None) -> Iterator[Frame]:
    """Raises `VisionError` at once for what is no video, and at the end for one cut short."""
    if not os.path.isfile(path):  # Unlike Path.is_file, it never raises.
        raise VisionError(f"{path} does not exist: check the name and the folder.")
    with suppress(OSError), path.open("rb") as file:
        if file.read(len(_PLAYLIST)) == _PLAYLIST:
            raise VisionError(f"{path} is no photo or video, but a playlist: name a video.")
    # An absolute path cannot be taken for a URL. As text, one that is not UTF-8 crashes OpenCV.
    name: Any = os.fsencode(path.resolve())
    capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 2])
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # Not every release turns phone videos unasked.
    width, height = map(capture.get, (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT))
    if width * height > MOST_FRAME_PIXELS:
        capture.release()
        limit = f"{MOST_FRAME_PIXELS // 10**6} megapixels"
        raise VisionError(f"{path} has frames of over {limit}: save it at a smaller size.")
    if not capture.grab() or capture.get(cv2.CAP_PROP_FOURCC) == _TEXT_AS_VIDEO:
        capture.release()
        raise VisionError(f"{path} is no photo or video, or is cut short: copy or record it again.")
    return _frames(capture, path, pace or Pace())


def _frames(capture: cv2.VideoCapture, path: Path, pace: Pace) -> Iterator[Frame]:
    rate = capture.get(cv2.CAP_PROP_FPS)
    rate = rate if rate > 0 else 30
    promised = capture.get(cv2.CAP_PROP_FRAME_COUNT) / rate
    time, last, pauses = -1.0, None, False
    try:
        while True:
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            if last and stamp - time > _PAUSE:
                pauses = True  # From now on, any frame may be the one that stays on show.
                moments = np.arange(time, min(stamp, time + _LONGEST_PAUSE), 1 / 30)[1:]
                yield from (Frame(last.picture, at) for at in moments.tolist() if pace.takes(at))
            time = stamp if stamp > time else time + 1 / rate  # Some formats carry no times.
            if (is_due := time >= 0 and pace.takes(time)) or pauses:
                decoded, bgr = capture.retrieve()
                last = from_opencv(bgr, time) if decoded else None
                if last and is_due:
                    yield last
            if not capture.grab():
                break
    finally:
        capture.release()
    if time + 1 / rate < 0.97 * promised - 1:
        raise VisionError(f"{path} is cut short after {time:.0f} seconds: copy or record it again.")
