"""Proposing how many people a picture shows, with a model that is fetched only when asked for."""

import threading
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from vision.cards.taught.naming import Snapshot
from vision.errors import VisionError
from vision.people import Figure, find_people
from vision.people.download import MODEL, download, needs_download


@dataclass(frozen=True)
class Status:
    stage: Literal["missing", "downloading", "here"]
    progress: float = 0.0
    problem: str | None = None  # with the last download
    megabytes: int = MODEL.megabytes


class PeopleCounter:
    def __init__(self) -> None:
        self._fetching, self._counting = threading.Lock(), threading.Lock()
        self._progress = 0.0
        self._problem: str | None = None
        self._found = lru_cache(maxsize=512)(lambda jpeg: find_people(Snapshot(jpeg).picture))

    @property
    def status(self) -> Status:
        if self._fetching.locked():
            return Status("downloading", self._progress)
        return Status("missing", problem=self._problem) if needs_download() else Status("here")

    def fetch(self) -> None:
        """Start the download in the background, so that the user can count by hand meanwhile."""
        if self._fetching.acquire(blocking=False):
            self._progress, self._problem = 0.0, None
            threading.Thread(target=self._download, name="people counter", daemon=True).start()

    def figures(self, snapshot: Snapshot) -> tuple[Figure, ...]:
        """Find the people in a snapshot. Calls queue, since each takes seconds of every core."""
        with self._counting:
            return self._found(snapshot.jpeg)

    def _download(self) -> None:
        try:
            download(self._downloaded)
        except VisionError as error:
            self._problem = str(error)
        finally:
            self._fetching.release()

    def _downloaded(self, share: float) -> None:
        self._progress = share
