"""This computer's webcams, by names that outlast replugging. Their numbers do not."""

from collections import Counter
from dataclasses import dataclass

import cv2

PREFIX = "webcam:"  # of a source that names one
_NUMBERS_TRIED = 3  # where the system cannot list them
_BACKEND_STEP = 100  # OpenCV takes a backend's id plus an index as one number


@dataclass(frozen=True)
class Webcam:
    name: str
    source: str  # what `--camera` takes
    numbers: tuple[int, ...]  # for OpenCV, one for each backend that has it, the best first


def list_webcams() -> list[Webcam]:
    """Return the webcams that are plugged in. Like ones are numbered, by their ports."""
    try:
        from cv2_enumerate_cameras import enumerate_cameras

        listed = enumerate_cameras()
    except (ImportError, OSError, RuntimeError):  # Its wheel for Windows on ARM cannot list them.
        return [Webcam(f"Camera {n}", str(n), (n,)) for n in range(_NUMBERS_TRIED)]
    numbers: dict[str, list[int]] = {}
    alike: Counter[tuple[int, str]] = Counter()
    for info in sorted(listed, key=lambda one: (-_backend(one.index), str(one.path))):
        backend, name = _backend(info.index), " ".join((info.name or "Camera").split())
        if backend != cv2.CAP_GSTREAMER:  # On Linux it repeats V4L2, and the wheels lack it.
            alike[backend, name] += 1
            name += f" ({alike[backend, name]})" * (alike[backend, name] > 1)
            numbers.setdefault(name, []).append(info.index)
    return [Webcam(name, PREFIX + name, tuple(its)) for name, its in numbers.items()]


def find_webcam(source: str) -> Webcam | None:
    """Return the webcam that a source names, by its name or its present number."""
    for webcam in list_webcams():
        if source in (webcam.source, str(webcam.numbers[0] % _BACKEND_STEP)):
            return webcam
    return None


def _backend(number: int) -> int:
    return number - number % _BACKEND_STEP
