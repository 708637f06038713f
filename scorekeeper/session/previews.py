"""Small live pictures from the webcams that are not in use, to choose one by."""

import threading
import time
from contextlib import closing, suppress
from dataclasses import dataclass, field

from vision.arrays import Picture
from vision.capture.camera import CameraError, named_webcam
from vision.capture.video import Pace

_SIZE = (640, 480)  # Several at their full size would not fit through one USB controller.
# In seconds.
_GAP, _RETRY_AFTER = 0.2, 1.0
_WANTED_FOR = 3.0  # after the last request, and then the camera's light goes out


@dataclass
class _Preview:
    asked_at: float
    picture: Picture | None = None
    stop: threading.Event = field(default_factory=threading.Event)
    thread: threading.Thread | None = None

    @property
    def is_wanted(self) -> bool:
        return time.monotonic() - self.asked_at < _WANTED_FOR


class Previews:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._previews: dict[str, _Preview] = {}

    @property
    def is_wanted(self) -> bool:
        with self._lock:
            return any(preview.is_wanted for preview in self._previews.values())

    def picture(self, source: str) -> Picture | None:
        """Return a webcam's latest picture, if it has given one. It stays open while asked."""
        with self._lock:
            preview = self._previews.get(source)
            if not (preview and preview.thread and preview.thread.is_alive()):
                preview = self._previews[source] = _Preview(time.monotonic())
                preview.thread = threading.Thread(target=_run, args=(source, preview), daemon=True)
                preview.thread.start()
            preview.asked_at = time.monotonic()
            return preview.picture

    def close(self) -> None:
        """Let go of every webcam, since most can be opened only once."""
        with self._lock:
            for preview in self._previews.values():
                preview.stop.set()
            for preview in self._previews.values():
                if preview.thread:
                    preview.thread.join()
            self._previews.clear()


def _run(source: str, preview: _Preview) -> None:
    pace = Pace()
    pace.gap = _GAP
    camera = named_webcam(source, pace, _SIZE)
    while preview.is_wanted and not preview.stop.is_set():
        with suppress(CameraError), closing(camera.frames(preview.stop)) as frames:
            for frame in frames:
                preview.picture = frame.picture
                if not preview.is_wanted:
                    return
        preview.picture = None
        preview.stop.wait(_RETRY_AFTER)
