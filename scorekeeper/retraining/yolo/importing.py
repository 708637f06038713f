"""A YOLO dataset's pictures as examples. A dataset with a fault in it adds nothing."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from scorekeeper import typing_in
from scorekeeper.errors import Refused
from scorekeeper.retraining.alphabet import SQUARE_PIXELS, surveys, unlabelled
from scorekeeper.retraining.card_labelling import LONGEST_SIDE
from scorekeeper.retraining.examples import MOST_BYTES, MOST_EXAMPLES, Example, photo_source
from scorekeeper.retraining.subject import AnySubject
from scorekeeper.retraining.tile_set import TileSet
from scorekeeper.retraining.yolo.dataset import LabelledImage, opened
from scorekeeper.retraining.yolo.exporting import BLANK_NAME, SOURCE_ENDS
from scorekeeper.wording import count
from vision.arrays import Picture, Points
from vision.capture.photos import as_jpeg, fitted, open_photo
from vision.cards.taught.foreign import lie_named
from vision.errors import VisionError
from vision.labels import CardLabel, CardLabels, TileLabels
from vision.tiles.inputs import BLANK, EMPTY, Content, straighten
from vision.tiles.locate import survey_by_hand
from vision.tiles.reading import upright_votes
from vision.tiles.survey import LARGEST_SIDE, Survey

_ON_A_SQUARE, _PLACED = 0.5, 0.8  # squares from its middle; the share of the boxes
_VARIANT = r"\.rf\..*"  # as Roboflow ends the names of a photo's altered copies
_EXPORTED = re.compile(
    rf"((?:game|photo)[0-9a-f]{{12}}(?:{SOURCE_ENDS}[0-9]{{1,10}})?)(?:_jpg{_VARIANT})?"
)
_ONE_OF_SEVERAL = re.compile(rf"(.+)(?:{SOURCE_ENDS}[0-9]+|{_VARIANT})")


@dataclass(frozen=True)
class Imported:
    added: int
    gridless: int  # pictures of tiles that lie in no rows and columns
    surplus: int  # pictures for which there was no room
    known: int  # exported pictures that are examples still

    def __str__(self) -> str:
        said = [f"Imported {count(self.added, 'example')}."]
        if self.gridless:
            said.append(f"In {count(self.gridless, 'picture')}, no board or crossword was found.")
        if self.known:
            said.append(f"Left out {count(self.known, 'picture')} that Tableside already has.")
        if self.surplus:
            said.append(f"There was no room for {self.surplus} more.")
        return " ".join(said)


def import_dataset(subject: AnySubject, path: Path, label: str) -> Imported:
    subject.check_takes_examples()
    ready: list[tuple[Example[Any], bytes]] = []
    room, space = MOST_EXAMPLES - len(subject.examples), MOST_BYTES - subject.examples.size()
    with opened(path, label) as dataset:
        if isinstance(subject, TileSet):
            symbols = {name: _symbol(subject, name) for one in dataset for name, _ in one.boxes}
        gridless, known, learnt = 0, 0, []
        for one in dataset:
            if (id := _exported_as(one.picture)) and subject.examples.find(id):
                known += 1
                learnt += [id] * one.for_training
                continue
            if len(ready) >= room or space <= 0:
                break
            try:
                picture = open_photo(one.picture, str(one.picture))
            except VisionError as error:
                raise Refused(str(error)) from error
            made = (
                _tiles(subject, picture, one, symbols)
                if isinstance(subject, TileSet)
                else _cards(picture, one)
            )
            if made is None:
                gridless += 1
                continue
            jpeg = as_jpeg(made[0], 90)
            id = id or _new_id(one.picture, jpeg)
            ready.append((Example(id, "imported", made[1], True), jpeg))
            learnt += [id] * one.for_training
            space -= len(jpeg)
    if not isinstance(subject, TileSet):
        subject.versions.note_learnt_elsewhere(learnt)
    for example, jpeg in ready:
        subject.examples.add(example, jpeg)
    return Imported(len(ready), gridless, len(dataset) - len(ready) - gridless - known, known)


def _exported_as(path: Path) -> str | None:
    """Return the id of a picture that we exported. Under a new one it could leak into a test."""
    found = _EXPORTED.fullmatch(path.stem)
    return found[1].replace(SOURCE_ENDS, "-") if found else None


def _new_id(path: Path, jpeg: bytes) -> str:
    """Return an id under which pictures of one game, or copies of one photo, stay together."""
    if found := _ONE_OF_SEVERAL.fullmatch(path.stem):
        return f"{photo_source(found[1].encode(errors='replace'))}-{zlib.crc32(jpeg)}"
    return photo_source(jpeg)


def _cards(picture: Picture, image: LabelledImage) -> tuple[Picture, Any]:
    size = picture.shape[1::-1]
    cards = (CardLabel.at(box * size, picture, lie_named(name)) for name, box in image.boxes)
    return fitted(picture, LONGEST_SIDE), CardLabels(tuple(cards))


def _symbol(tiles: TileSet, name: str) -> str:
    if name.casefold() in (BLANK_NAME, BLANK):
        return BLANK
    if name.isalpha() and len(letter := typing_in.letters(name)) == 1 and letter in tiles.alphabet:
        return letter
    raise Refused(
        f"The class “{name}” is neither “{BLANK_NAME}” nor in the alphabet of {tiles.name}: "
        "rename it, or add the letter."
    )


def _tiles(
    tiles: TileSet, picture: Picture, image: LabelledImage, symbols: dict[str, str]
) -> tuple[Picture, Any] | None:
    """Fit a grid and label each square by the box on it. Returns None if no grid fits."""
    if not image.boxes:
        return None
    models, boxes = tiles.models(), np.array([box for _, box in image.boxes])
    middles = boxes.mean(axis=1) * picture.shape[1::-1]

    def upright() -> Iterator[tuple[Survey, bool]]:
        for found, has_board in surveys(picture, models):
            votes = upright_votes(picture, found, models.letters)
            yield found.oriented(max(votes, key=lambda way: votes[way])), has_board

    for found, has_board in chain(_as_exported(tiles, picture, boxes), upright()):
        gaps = np.linalg.norm(middles[:, None] - found.tops.reshape(-1, 2), axis=-1)
        placed = gaps.min(axis=1) < _ON_A_SQUARE * found.grid.pitch
        if placed.mean() < _PLACED:
            continue
        squares = unlabelled(found)
        named = np.array([symbols[name] for name, _ in image.boxes])
        squares.flat[gaps.argmin(axis=1)[placed]] = named[placed]
        labels = TileLabels(tuple("".join(row) for row in squares), has_board)
        return straighten(picture, found.grid, SQUARE_PIXELS), labels
    return None


def _as_exported(tiles: TileSet, picture: Picture, boxes: Points) -> Iterator[tuple[Survey, bool]]:
    """Yield the grid of a picture like those that we export: all squares, each box one of them."""
    cols, rows = counts = np.round(1 / np.ptp(boxes[0], axis=0)).astype(int)
    on_lines = np.allclose(boxes * counts, np.round(boxes * counts), atol=0.02)
    if on_lines and 0 < min(counts) <= max(counts) <= 3 * LARGEST_SIDE:
        grid = TileLabels((EMPTY * cols,) * rows).grid_on(picture)
        found = survey_by_hand(picture, grid, tiles.models())
        bare, outside = found.content[..., [Content.EMPTY, Content.OUTSIDE]].sum(axis=(0, 1))
        yield Survey(grid, found.content, grid.centres), bool(bare > outside)
