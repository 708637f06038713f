"""How the host has chosen to show Tableside the table, kept from one run to the next."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

from scorekeeper.session.camera_loop import CameraLoop
from scorekeeper.session.sources import is_webcam
from scorekeeper.storage.versioned import VersionedFile
from vision.capture.phone import PHONE

Way: TypeAlias = Literal["phone", "webcam", "photos", "none"]

FORMAT_VERSION = 1
_FIRST_WEBCAM = "0"


@dataclass(frozen=True)
class _Saved:
    way: Way
    webcam: str = _FIRST_WEBCAM  # its name as a source
    format: int = FORMAT_VERSION


class CameraChoice:
    def __init__(self, path: Path, camera_loop: CameraLoop) -> None:
        self._file, self._camera_loop = VersionedFile(path, _Saved, FORMAT_VERSION), camera_loop
        self._saved, self.pending = self._file.read(), self._file.pending
        self.way: Way | None = None  # None with a stream or a video, and until one is in force
        self.is_asking = False  # whether the page is to ask

    def ask_if_new(self) -> None:
        self.is_asking = self._saved is None

    def resume(self) -> None:
        """See the table as last time. Until the host has chosen, that is by the first webcam."""
        self.ask_if_new()
        if self._saved:
            self._apply(self._saved)
        else:
            self._camera_loop.use_camera(_FIRST_WEBCAM)

    def choose(self, way: Way, webcam: str = _FIRST_WEBCAM) -> None:
        self._apply(chosen := _Saved(way, webcam))
        self._saved, self.is_asking = chosen, False
        self._file.write(chosen)

    def choose_source(self, name: str) -> None:
        """Switch to a source. A stream or a video is not kept: an address may hold a password."""
        if (name := name.strip()) == PHONE:
            self.choose("phone")
        elif is_webcam(name):
            self.choose("webcam", name)
        else:
            self._camera_loop.use_camera(name)
            self.way, self.is_asking = None, False

    def _apply(self, chosen: _Saved) -> None:
        if chosen.way == "phone":
            self._camera_loop.use_camera(PHONE)
        elif chosen.way == "webcam":
            self._camera_loop.use_camera(
                chosen.webcam if is_webcam(chosen.webcam) else _FIRST_WEBCAM
            )
        else:
            self._camera_loop.switch_off()
        self.way = chosen.way
