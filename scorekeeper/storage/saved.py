"""JSON files that carry a format version."""

from pathlib import Path
from typing import TypeVar

import msgspec

from scorekeeper.errors import StoreError
from scorekeeper.storage.files import make_folder, write_whole

FORMAT = 1


class Saved(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT


_Saved = TypeVar("_Saved", bound=Saved)


class Damaged(StoreError):
    pass


def read(path: Path, kind: type[_Saved]) -> _Saved | None:
    """Return the file's contents, or None if there is no such file."""
    try:
        data = path.read_bytes()
        if msgspec.json.decode(data, type=Saved).format > FORMAT:
            raise StoreError(f"{path} was saved by a newer Tableside: update to use it.")
        return msgspec.json.decode(data, type=kind)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, msgspec.DecodeError) as error:
        raise Damaged(f"{path} is damaged or locked: move it aside.") from error


def write(path: Path, value: Saved) -> None:
    make_folder(path.parent)
    write_whole(path, msgspec.json.encode(value))
