"""A tile set's alphabet, and labelling a photo of it laid out in a known pattern."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

import cv2
import numpy as np

from scorekeeper import typing_in
from scorekeeper.errors import Refused
from vision.arrays import Array, Picture
from vision.labels import UNKNOWN, TileLabels
from vision.tiles.grid import ORIENTATIONS
from vision.tiles.inputs import BLANK, EMPTY, straighten
from vision.tiles.locate import Search
from vision.tiles.models import Models
from vision.tiles.survey import Survey, survey

FEWEST_LETTERS, MOST_LETTERS = 10, 70
SQUARE_PIXELS = 48
_FOUND = 0.75  # the least share of the layout's tiles, less any strays
_CLEAR_LEAD = 1.5  # tiles, over the same layout facing another way


def tidy_alphabet(text: str) -> str:
    try:
        letters = "".join(dict.fromkeys(typing_in.letters(text).replace(BLANK, "")))
    except Refused as error:
        raise Refused("An alphabet is letters only, each as it is printed on one tile.") from error
    if not FEWEST_LETTERS <= len(letters) <= MOST_LETTERS:
        raise Refused(
            f"An alphabet needs from {FEWEST_LETTERS} to {MOST_LETTERS} different letters."
        )
    return letters


def layout(alphabet: str) -> tuple[str, ...]:
    """Return the rows to lay out: a comb with ever shorter teeth, whose shape shows its top."""
    symbols = alphabet + BLANK
    for width in count(5):
        rows, rest = list[str](), symbols
        while rest:
            length = 1 if len(rows) % 2 else max(1, width - len(rows) // 2)
            rows.append(rest[:length].ljust(width, EMPTY))
            rest = rest[length:]
        if len(rows) <= width:
            break
    return tuple(rows)


@dataclass(frozen=True)
class _Fit:
    tiles: float  # found in their places, less strays
    survey: Survey
    top: int
    left: int


def labelled_layout(
    picture: Picture, alphabet: str, models: Models, label: str
) -> tuple[Picture, TileLabels]:
    """Find the layout by its shape alone, and return its squares from above and their labels."""
    rows = layout(alphabet)
    wanted = np.array([list(row) for row in rows])
    for found, has_board in surveys(picture, models):
        *_, rival, best = sorted(
            (_fit(found.oriented(way), wanted != EMPTY) for way in ORIENTATIONS),
            key=lambda fit: fit.tiles,
        )
        if best.tiles < _FOUND * (len(alphabet) + 1) or best.tiles - rival.tiles < _CLEAR_LEAD:
            continue
        squares = best.survey
        symbols = unlabelled(squares)
        place = np.s_[best.top : best.top + len(rows), best.left : best.left + len(rows[0])]
        symbols[place] = np.where(
            (wanted != EMPTY) & squares.visible[place], wanted, symbols[place]
        )
        if not has_board:
            squares, symbols = squares.window(best.top, best.left, wanted.shape), symbols[place]
        labels = TileLabels(tuple("".join(row) for row in symbols), has_board)
        return straighten(picture, squares.grid, SQUARE_PIXELS), labels
    raise Refused(
        f"{label} does not show the alphabet as it is laid out here: check the rows, "
        "clear other tiles away, and show all of it."
    )


def unlabelled(found: Survey) -> Array:
    """Return a symbol for each square: EMPTY if it is plainly bare, and otherwise UNKNOWN."""
    return np.where(found.visible & (found.tile < 0.5), EMPTY, UNKNOWN)


def surveys(picture: Picture, models: Models) -> Iterator[tuple[Survey, bool]]:
    """Yield each grid that the tiles may lie on, and whether it is a printed board."""
    search = Search(picture, models)
    if board := search.board():
        yield board, True
    for look in search.crosswords():
        for crossword in look:
            # Unknown letters can keep a crossword from being followed to its ends.
            yield survey(picture, crossword.survey.grid.padded(2), models.squares), False


def _fit(found: Survey, wanted: Picture) -> _Fit:
    if any(np.less(found.grid.shape, wanted.shape)):
        return _Fit(0, found, 0, 0)
    gains = np.where(wanted, 1, -1).astype(np.float32)
    totals = cv2.matchTemplate(np.ascontiguousarray(found.tile, np.float32), gains, cv2.TM_CCORR)
    _, most, _, (left, top) = cv2.minMaxLoc(totals)
    return _Fit(most, found, top, left)
