"""Frames, and reading them from a video file."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2

from vision.arrays import Array, Picture
from vision.errors import VisionError
from vision.photos import LONGEST_SIDE, fitted

FRAME_GAP = 0.11  # seconds between the frames that are looked at; the rest are never converted
_TEXT_AS_VIDEO = cv2.VideoWriter.fourcc(*"ansi")  # FFmpeg will play a .txt file
_PLAYLIST = b"#EXTM3U"  # FFmpeg would open any file that it names


@dataclass(frozen=True, eq=False)
class Frame:
    picture: Picture
    time: float  # in seconds, from any start


def from_opencv(bgr: Array, time: float) -> Frame:
    return Frame(cv2.cvtColor(fitted(bgr, LONGEST_SIDE), cv2.COLOR_BGR2RGB), time)


def video_frames(path: Path) -> Iterator[Frame]:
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
    if not capture.grab() or capture.get(cv2.CAP_PROP_FOURCC) == _TEXT_AS_VIDEO:
        capture.release()
        raise VisionError(f"{path} is no photo or video, or is cut short: copy or record it again.")
    return _frames(capture, path)


def _frames(capture: cv2.VideoCapture, path: Path) -> Iterator[Frame]:
    rate = capture.get(cv2.CAP_PROP_FPS)
    rate = rate if rate > 0 else 30
    promised = capture.get(cv2.CAP_PROP_FRAME_COUNT) / rate
    time, due = -1.0, 0.0
    try:
        while True:
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            time = stamp if stamp > time else time + 1 / rate  # Some formats carry no times.
            if time >= due:
                decoded, bgr = capture.retrieve()
                if decoded:
                    due = time + FRAME_GAP
                    yield from_opencv(bgr, time)
            if not capture.grab():
                break
    finally:
        capture.release()
    if time + 1 / rate < 0.97 * promised - 1:
        raise VisionError(f"{path} is cut short after {time:.0f} seconds: copy or record it again.")
