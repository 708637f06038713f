"""Downloading a pinned model from the Hugging Face Hub, and checking its files."""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from http import HTTPStatus
from pathlib import Path, PurePosixPath

from vision.files import move

_TIMEOUT = 30  # seconds of silence from the hub


@dataclass(frozen=True)
class HubFile:
    """One file of a model. Thresholds are fitted to these very bytes, so no others will do."""

    on_hub: str
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return PurePosixPath(self.on_hub).name

    def path_in(self, folder: Path) -> Path:
        """Return the file's path in a folder, which may be laid out as on the hub, or flat."""
        nested = folder / self.on_hub
        return nested if os.path.isfile(nested) else folder / self.name

    def is_intact(self, folder: Path) -> bool:
        with suppress(OSError):
            stat = (path := self.path_in(folder)).stat()
            stamp = stat.st_ino, stat.st_mtime_ns
            return stat.st_size == self.size and _known_digest(path, stamp) == self.sha256
        return False


@dataclass(frozen=True, kw_only=True)
class HubPart(HubFile):
    """The `size` bytes from `start` of a larger file, which may be in another repository."""

    repository: str
    revision: str
    start: int
    saved_as: str

    @property
    def name(self) -> str:
        return self.saved_as

    def path_in(self, folder: Path) -> Path:
        return folder / self.name


@dataclass(frozen=True)
class HubModel:
    """A model at one revision. Only `download` uses the network."""

    title: str  # as messages call it, after "the"
    repository: str
    revision: str
    files: tuple[HubFile, ...]
    folder_variable: str  # the environment variable that can name the user's own copy
    remedy: str  # what to do about a damaged download
    error: type[Exception]  # raised with a sentence for the user

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)

    @property
    def megabytes(self) -> int:
        return round(self.size / 1e6)

    def named_folder(self) -> Path | None:
        """Return the user's own copy of the model, if there is one. It is only ever read."""
        named = os.environ.get(self.folder_variable)
        return Path(named).expanduser() if named else None

    def is_downloaded(self, folder: Path) -> bool:
        return all(os.path.isfile(file.path_in(folder)) for file in self.files)

    def is_intact(self, folder: Path) -> bool:
        return all(file.is_intact(folder) for file in self.files)

    def verified(self, file: HubFile, folder: Path) -> Path:
        """Return the file's path, or raise `error` if it is missing, unreadable or damaged."""
        path, source = file.path_in(folder), f"huggingface.co/{self.repository}"
        if isinstance(file, HubPart):
            source = f"a computer that has downloaded the {self.title}"
        if not os.path.isfile(path):
            raise self.error(
                f"The {self.title} needs {file.name} in {folder}: copy it from {source}."
            )
        if not os.access(path, os.R_OK):
            raise self.error(f"The {self.title} has no permission to read {path}.")
        if not file.is_intact(folder):
            remedy = f"copy it from {source}" if folder == self.named_folder() else self.remedy
            raise self.error(f"{path} is damaged, or is not the {self.title}'s: {remedy}.")
        return path

    def download(self, folder: Path, on_progress: Callable[[float], object]) -> None:
        """Fetch what is missing or damaged, resuming any earlier try. Progress runs from 0 to 1."""
        try:
            wanted = [file for file in self.files if not file.is_intact(folder)]
            done = self.size - sum(file.size for file in wanted)
            for file in wanted:
                for received in self._fetch(file, folder):
                    on_progress((done + min(received, file.size)) / self.size)
                done += file.size
        except OSError as error:
            raise self.error(
                f"The {self.title} cannot be saved in {folder}: {error.strerror}."
            ) from error

    def _fetch(self, file: HubFile, folder: Path) -> Iterator[int]:
        """Yield the number of bytes received. The file takes its name only once it is whole."""
        folder.mkdir(parents=True, exist_ok=True)
        partial = folder / f"{file.name}.part"
        # Not appending: two downloads at once then write the same bytes to the same places.
        with open(partial, "r+b", opener=_creating) as output:
            start = output.seek(0, os.SEEK_END)
            for offset, chunk in self._chunks(file, start) if start < file.size else ():
                output.seek(offset)
                yield offset + output.write(chunk)
                if output.tell() > file.size:
                    break
        with suppress(FileNotFoundError):  # The other download has finished first.
            if _digest(partial) != file.sha256:
                partial.unlink()
            else:
                move(partial, file.path_in(folder))
        if not file.is_intact(folder):
            raise self.error(f"The {self.title} arrived damaged: try again.")

    def _chunks(self, file: HubFile, start: int) -> Iterator[tuple[int, bytes]]:
        """Yield each chunk from `start` on, with its offset in the file.

        `hf_hub_download` would discard an interrupted download, and report only every 10 MB.
        """
        from huggingface_hub import get_session, hf_hub_url  # Large, and needed only once.

        part = file if isinstance(file, HubPart) else None
        url = hf_hub_url((part or self).repository, file.on_hub, revision=(part or self).revision)
        first, last = (part.start, part.start + part.size - 1) if part else (0, "")
        ranged = {"Range": f"bytes={first + start}-{last}", "Accept-Encoding": "identity"}
        headers = ranged if start or part else {}
        status = None
        try:
            with get_session().stream(
                "GET", url, headers=headers, follow_redirects=True, timeout=_TIMEOUT
            ) as reply:
                status = reply.status_code
                offset = start if status == HTTPStatus.PARTIAL_CONTENT else -first
                for chunk in reply.raise_for_status().iter_bytes():
                    if not part:
                        yield offset, chunk
                    elif offset >= part.size:  # A proxy has ignored the range.
                        break
                    elif wanted := chunk[max(0, -offset) : part.size - offset]:
                        yield max(0, offset), wanted
                    offset += len(chunk)
        except Exception as error:  # The hub's HTTP library, and so its errors, differ by release.
            raise self.error(f"The {self.title} was not downloaded: {_cause(status)}.") from error


def _cause(status: int | None) -> str:
    if status is None:
        return "huggingface.co cannot be reached, so check the connection and try again"
    if status in (HTTPStatus.OK, HTTPStatus.PARTIAL_CONTENT):
        return "the connection broke off, so try again"
    return f"huggingface.co answered with error {status}, so try again later"


def _creating(path: str, flags: int) -> int:
    return os.open(path, flags | os.O_CREAT, 0o666)


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@cache
def _known_digest(path: Path, stamp: object) -> str:
    """Hash a file once for each `stamp` that it has had, since a large one takes seconds."""
    return _digest(path)
