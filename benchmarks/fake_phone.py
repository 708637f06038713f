"""Chromium as a phone, with a film in place of its camera."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

import cv2

from vision.arrays import Picture

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def chromium_path() -> str | None:
    # The shell is Chromium without its own windows and toolbars, and so much cheaper.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def filming(path: Path, pictures: Iterable[Picture], rate: int) -> list[str]:
    """Write a film, and return the switches that make it Chromium's camera. It plays in a loop."""
    with path.open("wb") as file:
        for picture in pictures:
            if not file.tell():
                height, width = picture.shape[:2]
                file.write(f"YUV4MPEG2 W{width} H{height} F{rate}:1 Ip A1:1 C420jpeg\n".encode())
            file.write(b"FRAME\n" + cv2.cvtColor(picture, cv2.COLOR_RGB2YUV_I420).tobytes())
    return [
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={path}",
    ]
