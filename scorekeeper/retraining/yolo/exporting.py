"""Writing a YOLO dataset: oriented boxes for cards, and upright ones for tiles."""

import io
import shutil
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import yaml

from scorekeeper.errors import Refused
from scorekeeper.retraining.subject import AnySubject
from scorekeeper.retraining.tile_set import TileSet
from scorekeeper.storage import archive
from scorekeeper.storage.files import disk_errors
from vision.arrays import Picture
from vision.capture.photos import as_jpeg
from vision.cards.inputs import Lie
from vision.labels import UNKNOWN, CardLabels, TileLabels
from vision.tiles.inputs import BLANK

DATA_FILE, BLANK_NAME = "data.yaml", "blank"
SOURCE_ENDS = "--"  # in a file's name, after its game's


def export_folder(subject: AnySubject, folder: Path) -> Path:
    """Write the dataset into a new folder, and return the path of its data.yaml."""
    with disk_errors(folder):
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise Refused(f"{folder} already exists and was left alone: name a new folder.")
        files = dict(_files(subject))
        try:
            for name, data in files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(data)
        except OSError:
            shutil.rmtree(folder, ignore_errors=True)
            raise
    return folder / DATA_FILE


def export_zip(subject: AnySubject) -> io.BytesIO:
    return io.BytesIO(archive.zipped(_files(subject)))


def _files(subject: AnySubject) -> Iterator[tuple[str, bytes]]:
    """Yield each file's name and bytes. `val` is our held-out set, so an import's test is fair."""
    parts = subject.refined_split()
    symbols = subject.alphabet + BLANK if isinstance(subject, TileSet) else ""
    for part, examples in (("train", parts.learnt), ("val", parts.tested)):
        for example in examples:
            labels, stem = example.labels, example.id.replace("-", SOURCE_ENDS)
            with disk_errors(subject.folder):
                jpeg = subject.examples.path(example).read_bytes()
            if isinstance(labels, TileLabels) and UNKNOWN in labels.symbols:
                jpeg = as_jpeg(_without_unknown(subject.picture(example), labels), 92)
            rows = _tile_rows(labels, symbols) if symbols else _card_rows(labels)
            lines = (" ".join(f"{number:.6g}" for number in row) + "\n" for row in rows)
            yield f"images/{part}/{stem}.jpg", jpeg
            yield f"labels/{part}/{stem}.txt", "".join(lines).encode()
    names = [BLANK_NAME if symbol == BLANK else symbol for symbol in symbols]
    names = names or [lie.name.lower().replace("_", "-") for lie in Lie]
    # With no `path`, Ultralytics looks beside this file.
    data = {"train": "images/train", "val": "images/val", "names": dict(enumerate(names))}
    yield DATA_FILE, yaml.safe_dump(data, allow_unicode=True, sort_keys=False).encode()
    if not symbols:  # No tile model comes back.
        subject.versions.note_learnt_elsewhere(example.id for example in parts.learnt)


def _card_rows(labels: CardLabels) -> Iterator[list[float]]:
    for card in labels.cards:  # Ultralytics discards a picture with a corner outside it.
        yield [card.lie, *np.clip(card.corners, 0, 1).ravel().tolist()]


def _tile_rows(labels: TileLabels, symbols: str) -> Iterator[list[float]]:
    rows, cols = labels.shape
    for (row, col), symbol in np.ndenumerate(labels.symbols):
        if symbol in symbols:
            x, y = (col + 0.5) / cols, (row + 0.5) / rows
            yield [symbols.index(symbol), x, y, 1 / cols, 1 / rows]


def _without_unknown(picture: Picture, labels: TileLabels) -> Picture:
    """Paint unlabelled squares grey, since YOLO would take a tile with no box for background."""
    painted, quads = picture.copy(), (labels.grid_on(picture).quads + 0.5).round().astype(int)
    for (left, top), _, (right, bottom), _ in quads[labels.symbols == UNKNOWN]:
        painted[top:bottom, left:right] = 114
    return painted
