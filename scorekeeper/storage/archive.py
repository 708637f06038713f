"""Zip files that may come from a stranger. Every size is checked before anything is read."""

import io
import mmap
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO

import msgspec
from PIL import Image

# What reading a bad one can raise. The checks here raise ValueError.
DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, Image.DecompressionBombError, msgspec.MsgspecError),
    *(OSError, EOFError, KeyError, ValueError, RuntimeError, OverflowError),
)
# Only these are read a piece at a time, whatever size the member claims.
_PACKINGS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_MEMBER = re.compile(b"PK\x01\x02")


class TooLarge(ValueError):
    pass


def zipped(members: Iterable[tuple[str, bytes]]) -> bytes:
    buffer = io.BytesIO()
    write(buffer, members)
    return buffer.getvalue()


def write(file: IO[bytes], members: Iterable[tuple[str, bytes]]) -> None:
    """Zip the members into `file`. The same members always give the same bytes."""
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members:
            archive.writestr(zipfile.ZipInfo(name), content)


@contextmanager
def opened(data: bytes, most_bytes: int, most_members: int) -> Iterator[zipfile.ZipFile]:
    with _checked(io.BytesIO(data), data, most_bytes, most_members) as archive:
        yield archive


@contextmanager
def opened_on_disk(
    file: IO[bytes], most_bytes: int, most_members: int
) -> Iterator[zipfile.ZipFile]:
    with (
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data,
        _checked(file, data, most_bytes, most_members) as archive,
    ):
        yield archive


def extract(path: Path, folder: Path, most_bytes: int, most_members: int) -> None:
    """Unzip into `folder`. `zipfile` makes no links, and lets no name lead outside it."""
    with path.open("rb") as file, opened_on_disk(file, most_bytes, most_members) as archive:
        archive.extractall(folder)


@contextmanager
def _checked(
    file: IO[bytes], data: bytes | mmap.mmap, most_bytes: int, most_members: int
) -> Iterator[zipfile.ZipFile]:
    # Opening a zip builds an object for each member, so they are counted first, roughly.
    if len(data) > most_bytes or any(islice(_MEMBER.finditer(data), 2 * most_members, None)):
        raise TooLarge
    with warnings.catch_warnings(action="ignore"), zipfile.ZipFile(file) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > most_bytes:
            raise TooLarge
        if any(member.compress_type not in _PACKINGS for member in members):
            raise ValueError("A member is packed in an unknown way.")
        yield archive


def read(archive: zipfile.ZipFile, name: str, most_bytes: int) -> bytes:
    member = archive.getinfo(name)
    if member.file_size > most_bytes:
        raise ValueError(f"{name} is too large.")
    with archive.open(member) as stream:
        return stream.read(most_bytes + 1)


def read_jpeg(archive: zipfile.ZipFile, name: str, most_bytes: int, longest_side: int) -> bytes:
    jpeg = read(archive, name, most_bytes)
    with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as image:
        if max(image.size) > longest_side:
            raise ValueError(f"{name} has too many pixels.")
        image.draft(None, (1, 1))  # At an eighth of its size, any damage shows as well.
        image.load()
    return jpeg
