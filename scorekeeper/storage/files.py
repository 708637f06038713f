"""Saving to disk, with failures in the user's words."""

import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from scorekeeper.errors import StoreError
from vision.files import replace_file, sync_folder


def write_whole(path: Path, data: bytes, *, private: bool = False) -> None:
    """Replace the file atomically. Only this user can read a `private` one."""
    with disk_errors(path):
        replace_file(path, data, 0o600 if private else 0o666)


def make_folder(folder: Path) -> None:
    """Create the folder and any missing parents, for this user alone."""
    with disk_errors(folder):
        if not folder.is_dir() and folder != folder.parent:
            make_folder(folder.parent)
            folder.mkdir(0o700, exist_ok=True)
            sync_folder(folder.parent)


def make_private(paths: Iterable[Path]) -> None:
    """Take all access to these files and folders from other users, where the disk allows it."""
    for path in paths:
        with suppress(OSError):
            path.chmod(stat.S_IMODE(path.stat().st_mode) & stat.S_IRWXU)


@contextmanager
def disk_errors(path: Path) -> Iterator[None]:
    """Turn an `OSError` into a `StoreError` that names the path and says what to do."""
    try:
        yield
    except OSError as error:
        raise StoreError(
            f"{path} cannot be written ({error.strerror}): free some disk space or allow writing."
        ) from error
