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
from vision.capture.containers import Extent, extent_of, is_playlist
from vision.capture.photos import LONGEST_SIDE, fitted
from vision.errors import VisionError

MOST_FRAME_PIXELS = 40_000_000  # 8K has 33 million
FRAME_GAP = 0.11  # seconds between the frames that are looked at; the rest are never converted
# Seconds. Some recorders store no frames while nothing moves, so the last one is repeated.
_PAUSE, _LONGEST_PAUSE = 1.0, 90.0
_TEXT_AS_VIDEO = cv2.VideoWriter.fourcc(*"ansi")  # FFmpeg will play a .txt file
# How far a video may fall short of the length that FFmpeg gives, which is often an estimate.
_SLACK_SECONDS, _SLACK_SHARE = 1.0, 0.03
_GRABS_PAST_THE_END = 300  # Damage fails one grab for each frame that it spoils.
NO_FFMPEG = (
    "This build of OpenCV has no FFmpeg, as on Windows for ARM, so it opens no video or stream:"
    " use a webcam or photos, or install Tableside again with a Python for x64."
)

# Or OpenCV opens one at a time, and a stream that is slow to answer holds up every other.
os.environ.setdefault("OPENCV_FFMPEG_IS_THREAD_SAFE", "1")


@dataclass(frozen=True, eq=False)
class Frame:
    picture: Picture
    time: float  # in seconds, from any start


class Pace:
    """Picks frames at least `gap` seconds apart. The consumer may change `gap` at any time."""

    def __init__(self) -> None:
        self.gap, self._last = FRAME_GAP, -inf

    def takes(self, time: float) -> bool:
        if 0 <= time - self._last < self.gap:
            return False
        self._last = time
        return True


def from_opencv(bgr: Array, time: float) -> Frame:
    return Frame(cv2.cvtColor(fitted(bgr, LONGEST_SIDE), cv2.COLOR_BGR2RGB), time)


def has_ffmpeg() -> bool:
    return cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG)


def video_frames(path: Path, pace: Pace | None = None, label: str = "") -> Iterator[Frame]:
    """Return a video's frames. `label` names it in messages, in place of its path.

    Raises `VisionError` at once for what is no video, and at the end for one cut short.
    """
    label, extent = label or str(path), Extent()
    if not os.path.isfile(path):  # Unlike Path.is_file, it never raises.
        raise VisionError(f"{label} does not exist: check the name and the folder.")
    with suppress(OSError), path.open("rb") as file:
        if is_playlist(file):
            raise VisionError(f"{label} is no photo or video, but a playlist: name a video.")
        extent = extent_of(file)
    if not has_ffmpeg():
        raise VisionError(f"{label} cannot be played. {NO_FFMPEG}")
    # An absolute path cannot be taken for a URL. As text, one that is not UTF-8 crashes OpenCV.
    name: Any = os.fsencode(path.resolve())
    capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 2])
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # Not every release turns phone videos unasked.
    width, height = map(capture.get, (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT))
    if width * height > MOST_FRAME_PIXELS:
        capture.release()
        limit = f"{MOST_FRAME_PIXELS // 10**6} megapixels"
        raise VisionError(f"{label} has frames of over {limit}: save it at a smaller size.")
    if not capture.grab() or capture.get(cv2.CAP_PROP_FOURCC) == _TEXT_AS_VIDEO:
        capture.release()
        cure = "copy or record it again"
        raise VisionError(f"{label} is no photo or video, or is cut short: {cure}.")
    return _frames(capture, label, extent, pace or Pace())


def _frames(capture: cv2.VideoCapture, label: str, extent: Extent, pace: Pace) -> Iterator[Frame]:
    rate = capture.get(cv2.CAP_PROP_FPS)
    rate = rate if rate > 0 else 30
    promised = min(capture.get(cv2.CAP_PROP_FRAME_COUNT) / rate, extent.seconds)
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
        if (missing := promised - time - 1 / rate) <= _SLACK_SECONDS:
            is_cut_short = extent.is_whole is False and promised <= 0
        elif extent.is_whole is None:
            is_cut_short = missing > _SLACK_SECONDS + _SLACK_SHARE * promised
        else:
            # In a whole file the sound may outlast the picture, or the clock not start at 0.
            grabs = (capture.grab() for _ in range(_GRABS_PAST_THE_END))
            is_cut_short = not extent.is_whole or any(grabs)
    finally:
        capture.release()
    if is_cut_short:
        cure = "copy or record it again"
        raise VisionError(f"{label} is cut short after {time:.0f} seconds: {cure}.")
