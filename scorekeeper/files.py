"""Saving to disk, with failures in the user's words."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scorekeeper.errors import StoreError
from vision.files import replace_file


def write_whole(path: Path, data: bytes, *, private: bool = False) -> None:
    """All of it, or nothing. A `private` file is for this user's eyes only."""
    with disk_errors(path):
        replace_file(path, data, 0o600 if private else 0o666)


def make_folder(folder: Path) -> None:
    with disk_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)


@contextmanager
def disk_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(
            f"{path} cannot be written ({error.strerror}): free some disk space or allow writing."
        ) from error
