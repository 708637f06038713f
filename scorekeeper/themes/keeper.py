"""Downloads and loads the judge in the background, so that a game never waits for it."""

import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from scorekeeper.themes.download import MODEL, ModelError, download, named_folder
from scorekeeper.themes.judge import Judge

Stage = Literal["missing", "downloading", "loading", "ready", "failed"]


@dataclass(frozen=True)
class Status:
    stage: Stage
    progress: float = 0.0
    megabytes: int = MODEL.megabytes
    problem: str | None = None


class JudgeKeeper:
    """Holds the judge. Only `fetch` uses the network, and never if the user has named a folder."""

    def __init__(self, folder: Path) -> None:
        self._named = named_folder()
        self._folder = self._named or folder
        self._lock = threading.Lock()
        self._status = Status("missing")
        self._judge: Judge | None = None

    @property
    def judge(self) -> Judge | None:
        return self._judge

    @property
    def status(self) -> Status:
        return self._status

    def load(self) -> None:
        """Loads the model if it is already here."""
        if self._named or MODEL.is_downloaded(self._folder):
            self._begin(Status("loading", 1.0))

    def fetch(self) -> None:
        """Downloads whatever is missing or damaged, then loads it."""
        self._begin(Status("loading", 1.0) if self._named else Status("downloading"))

    def _begin(self, status: Status) -> None:
        with self._lock:
            if self._status.stage in ("missing", "failed"):
                self._status = status
                threading.Thread(target=self._prepare, name="theme judge", daemon=True).start()

    def _prepare(self) -> None:
        try:
            if self._status.stage == "downloading":
                download(self._folder, self._downloaded)
                self._status = Status("loading", 1.0)
            self._judge = Judge(self._folder)
        except ModelError as error:
            self._status = Status("failed", problem=str(error))
        except Exception as error:  # Or the page would say "loading" for ever.
            self._status = Status("failed", problem=f"The theme judge could not start: {error}")
            raise
        else:
            self._status = Status("ready", 1.0)

    def _downloaded(self, share: float) -> None:
        self._status = Status("downloading", share)
