"""The photos that a command's arguments name, through folders and wildcards too."""

import glob
import os
import re
from collections.abc import Iterable
from pathlib import Path

from vision.capture.addresses import masked

_PHOTO = re.compile(r".+\.(jpe?g|jpe|jfif|png|webp|hei[cf]|hif|avif|bmp|tiff?)", re.I)
_VIDEO = re.compile(r".+\.(mp4|m4v|mov|avi|mkv|webm|3gp|mts|wmv|mpe?g)", re.I)
_ANNOTATED = re.compile(r"(.+)-read(-\d+)?\.jpg")
_NUMBER = re.compile(r"(\d+)")


def expanded(arguments: Iterable[Path]) -> tuple[Path, ...]:
    """Expand folders and wildcards. What leads to no photo is kept, to get its own error line."""
    return tuple(path for one in arguments for path in _named_by(one) or [_without_secrets(one)])


def in_natural_order(paths: Iterable[Path]) -> list[Path]:
    """Sort so that `turn10` comes after `turn9`, ignoring case."""

    def key(path: Path) -> list[list[int | str]]:
        parts = (_NUMBER.split(p.casefold()) for p in (*path.parent.parts, path.stem, path.suffix))
        return [[int(bit) if n % 2 else bit for n, bit in enumerate(bits)] for bits in parts]

    return sorted(sorted(paths), key=key)


def _without_secrets(argument: Path) -> Path:
    """Mask a stream address given in place of a file, so that its error shows no password."""
    address = re.sub(r"^(\w{2,}):/", r"\1://", argument.as_posix())  # A path keeps one slash.
    return Path(masked(address)) if "://" in address else argument


def _named_by(argument: Path) -> list[Path]:
    # A name that exists is taken as it stands. Unlike Path's, these questions never raise.
    name = str(argument)
    if os.path.isdir(name):
        return _photos_among(glob.glob(os.path.join(glob.escape(name), "*")))
    if os.path.lexists(name):
        return [argument]
    # A bracket is likelier to be part of a folder's name than of a pattern.
    for pattern in (name.replace("[", "[[]"), name):
        if found := glob.glob(pattern, recursive=True):
            matches = in_natural_order(map(Path, found))
            return _photos_among(found) or [path for one in matches for path in _named_by(one)]
    return []


def _photos_among(names: Iterable[str]) -> list[Path]:
    """Return the photos, or else the videos, without sidecar files and `--annotate`'s copies."""
    files = [Path(name) for name in names if os.path.isfile(name)]
    stems = {file.stem for file in files}
    own = [f for f in files if not ((copy := _ANNOTATED.fullmatch(f.name)) and copy[1] in stems)]
    photos = [file for file in own if _PHOTO.fullmatch(file.name)]
    return in_natural_order(photos or [file for file in own if _VIDEO.fullmatch(file.name)])
