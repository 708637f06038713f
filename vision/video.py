"""Frames, and reading them from a video file."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2

from vision.arrays import Array, Picture
from vision.errors import VisionError
from vision.photos import LONGEST_SIDE, fitted

FRAME_GAP = 0.11  # seconds between the frames that are looked at; the rest are never converted
_TEXT_AS_VIDEO = cv2.VideoWriter.fourcc(*"ansi")  # FFmpeg will play a .txt file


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
    # An absolute path cannot be taken for a URL.
    capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 2])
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
