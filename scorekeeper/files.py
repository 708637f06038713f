"""Writing a file so that a crash or a full disk leaves what was there before."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scorekeeper.errors import StoreError


def write_whole(path: Path, data: bytes, *, private: bool = False) -> None:
    """All of it, or nothing. A `private` file is for this user's eyes only."""
    partial = path.with_name(f".{secrets.token_hex(6)}.partial")
    mode = 0o600 if private else 0o666
    with disk_errors(path):
        try:
            with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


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
