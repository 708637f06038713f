"""Reading and checking a YOLO dataset, of any classes."""

import errno
import os
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import yaml

from scorekeeper.errors import Refused
from scorekeeper.retraining.yolo.exporting import DATA_FILE
from scorekeeper.storage import archive
from vision.arrays import Points
from vision.cards.inputs import UNIT

_PICTURES = {".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff", ".heic"}
LARGEST_ZIP, MOST_FILES, MOST_BOXES = 2**31, 50_000, 500_000
_LARGEST_TEXT, _LARGEST_YAML = 2**22, 2**17
_SLACK = 0.5  # of the picture, by which a corner may lie outside it


@dataclass(frozen=True)
class LabelledImage:
    picture: Path
    boxes: list[tuple[str, Points]]  # a class's name, and four corners as shares of the picture
    for_training: bool


class _NoMergeLoader(yaml.SafeLoader):
    def flatten_mapping(self, node: yaml.MappingNode) -> None:
        """Leave `<<` as an unknown tag: a few lines of it can unfold into billions of entries."""


@contextmanager
def opened(path: Path, label: str) -> Iterator[list[LabelledImage]]:
    """Yield a dataset's pictures, once every label is checked. Nothing is downloaded or run."""
    try:
        if not zipfile.is_zipfile(path):
            yield _read(path / DATA_FILE if path.is_dir() else path, None)
            return
        with tempfile.TemporaryDirectory() as folder:
            root = Path(folder).resolve()
            try:
                yield _read(_unzipped(path, root, label), root)
            except Refused as error:
                raise Refused(str(error).replace(f"{root}{os.sep}", "")) from error
    except OSError as error:
        raise Refused(f"{error.filename or label} cannot be read ({error.strerror}).") from error


def _unzipped(path: Path, root: Path, label: str) -> Path:
    try:
        archive.extract(path, root, LARGEST_ZIP, MOST_FILES)
    except archive.TooLarge as error:
        raise Refused(f"{label} is too large: unzip it, and import its {DATA_FILE}.") from error
    except archive.DAMAGE as error:
        if getattr(error, "errno", None) == errno.ENOSPC:
            raise Refused(f"There is no room to unzip {label}: free some disk space.") from error
        raise Refused(f"{label} is damaged or has a password: zip the dataset again.") from error
    found = sorted(root.rglob("*.yaml"), key=lambda file: (file.name != DATA_FILE, len(file.parts)))
    if not found:
        raise Refused(f"{label} holds no {DATA_FILE}.")
    return found[0]


def _read(file: Path, within: Path | None) -> list[LabelledImage]:
    """Read a data.yaml. One from a zip may come from anyone, so it must stay `within` a folder."""
    text = _text(file, _LARGEST_YAML)
    try:
        data = yaml.load(text, _NoMergeLoader)
        listed = data["names"]
        pairs = listed.items() if isinstance(listed, dict) else enumerate(listed)
        names = {int(number): _name(name) for number, name in pairs}
    except Exception as error:  # PyYAML lets all kinds through, from a date that is none.
        raise Refused(f"{file} is not a YOLO {DATA_FILE}: it has to list `names`.") from error
    pictures: dict[Path, bool] = {}
    for part in ("train", "val", "test"):
        for place in _as_list(data.get(part)):
            for picture in _pictures(_found(file, data.get("path"), place, within), within):
                pictures.setdefault(picture, part == "train")
    if not pictures:
        raise Refused(f"{file} names no pictures under `train` or `val`.")
    dataset, room = [], MOST_BOXES
    for picture, for_training in pictures.items():
        dataset.append(
            LabelledImage(picture, list(_boxes(_labels_of(picture), names)), for_training)
        )
        if (room := room - len(dataset[-1].boxes)) < 0:
            raise Refused(f"{file} has over {MOST_BOXES:,} boxes: import a part of it.")
    return dataset


def _name(name: Any) -> str:
    if isinstance(name, list | dict):
        raise TypeError(name)
    return str(name)


def _as_list(places: Any) -> list[str]:
    listed = places if isinstance(places, list) else [places]
    return list(dict.fromkeys(place for place in listed if isinstance(place, str)))


def _found(file: Path, root: Any, place: str, within: Path | None) -> Path:
    """Locate a split. `path` is often another machine's, and some tools add a stray "../"."""
    roots = [file.parent / root, file.parent] if isinstance(root, str) else [file.parent]
    for path in (r / p for p in (place, place.removeprefix("../")) for r in roots):
        if _is_inside(path, within) and path.resolve().exists():
            return path.resolve()
    raise Refused(f"{file} names {place}, which is missing.")


def _is_inside(path: Path, within: Path | None) -> bool:
    if within and path.drive != within.drive:  # Windows would log in to a share to resolve it.
        return False
    try:
        return path.resolve().is_relative_to(within or path.resolve())
    except ValueError:  # No file can have such a name.
        return False


def _pictures(place: Path, within: Path | None) -> list[Path]:
    if not place.is_dir():
        listed = [place.parent / line.strip() for line in _text(place).splitlines() if line.strip()]
        for path in listed:
            if not _is_inside(path, within) or not path.is_file():
                raise Refused(f"{place} names the picture {path}, which is missing.")
        return listed
    found = sorted(p for p in place.rglob("[!.]*") if p.suffix.lower() in _PICTURES)
    labels = _labels_of(place / "any.jpg").parent
    spare = set(labels.rglob("[!.]*.txt")) - set(map(_labels_of, found)) - {labels / "classes.txt"}
    if spare:
        raise Refused(f"{min(spare)} has no picture in {place}: put it back, or delete the labels.")
    return found


def _labels_of(picture: Path) -> Path:
    """Return a picture's label file, where the last folder called "images" becomes "labels"."""
    parts = list(picture.with_suffix(".txt").parts)
    if "images" in parts:
        parts[len(parts) - 1 - parts[::-1].index("images")] = "labels"
    return Path(*parts)


def _boxes(file: Path, names: dict[int, str]) -> Iterator[tuple[str, Points]]:
    """Yield each box's class and corners. A missing label file means that there are none."""
    for number, line in enumerate(_text(file).splitlines() if file.exists() else (), 1):
        if not (words := line.split()):
            continue
        try:
            kind, corners = float(words[0]), _corners(np.array(words[1:], np.float32))
        except ValueError as error:
            raise Refused(
                f"Line {number} of {file} is not a class and a box, in shares of the picture."
            ) from error
        if kind not in names:
            raise Refused(
                f"Line {number} of {file} has class {words[0]}, which {DATA_FILE} does not name."
            )
        yield names[int(kind)], corners


def _corners(numbers: Points) -> Points:
    """Return the corners of an upright box, an oriented one, or the box around a polygon."""
    points = numbers.reshape(-1, 2)
    if len(points) < 2 or not (np.abs(points - 0.5) <= 0.5 + _SLACK).all():
        raise ValueError(numbers)
    if len(points) == 2:
        points = points[0] + (UNIT - 0.5) * points[1]
    elif len(points) != 4 or not cv2.isContourConvex(points):
        points = cv2.boxPoints(cv2.minAreaRect(points))
    if not (area := cv2.contourArea(points, oriented=True)):
        raise ValueError(numbers)
    return points if area > 0 else points[::-1]


def _text(path: Path, most_bytes: int = _LARGEST_TEXT) -> str:
    if path.exists() and (not path.is_file() or path.stat().st_size > most_bytes):
        raise Refused(f"{path} is not a text file of a YOLO dataset.")
    return path.read_text("utf-8-sig", "replace")
