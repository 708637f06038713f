"""Writing a file so that a crash or a full disk leaves what was there before."""

import os
import secrets
import sys
import time
from contextlib import suppress
from pathlib import Path

# Seconds. Windows moves nothing that a reader or a virus scanner has open, however briefly.
_WAITS = (0.01, 0.03, 0.1, 0.3, 1.0) if sys.platform == "win32" else ()


def replace_file(path: Path, data: bytes, mode: int = 0o666) -> None:
    """All of it, or nothing and an `OSError`."""
    partial = path.with_name(f".{secrets.token_hex(6)}.partial")
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        move(partial, path)
    finally:
        partial.unlink(missing_ok=True)


def move(source: Path, target: Path) -> None:
    """Rename a file or folder in one step, replacing any file there, and make that last."""
    for wait in _WAITS:
        with suppress(PermissionError):
            source.replace(target)
            break
        time.sleep(wait)
    else:
        source.replace(target)
    sync_folder(target.parent)


def sync_folder(folder: Path) -> None:
    """Flush the folder's list of names, so that a power cut cannot undo a change to it."""
    # Windows and some network drives cannot sync a folder, and the change is made regardless.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
