"""A user's own tiles, on their own board, with other letters printed on them.

A few games show few of a set's letters. These stand in for the rest, wherever a font has them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array, Points, Square
from vision.labels import UNKNOWN
from vision.render.lettering import BUNDLED_FONTS, has_glyph, ink
from vision.render.paint import stamp
from vision.render.rng import Rng
from vision.tiles.grid import Grid
from vision.training.corpus import Example

_FACE = 0.37  # squares from a tile's middle, within which all that is unlike the face is ink
_TALL = (0.25, 0.72)  # squares: the heights that a letter can have
_MOST_TILES = 28  # that one picture has printed again
_VALUES = "1 1 1 2 2 3 3 4 5 6 8 9 10"
_FINE = 3  # Glyphs are drawn this many times too large, so that their strokes can be thinned.


@dataclass(frozen=True)
class _Wiped:
    """A tile whose ink has been taken off."""

    square: Square
    ink: Array
    middle: Points  # of its letter
    height: float


class Reprinter:
    def __init__(self, examples: Sequence[Example], alphabet: str) -> None:
        self._examples = examples
        self._wiped = [wiped for wiped in map(_wiped, examples) if wiped[1]]
        self._letters = {
            font: letters
            for font in BUNDLED_FONTS
            if (letters := [letter for letter in alphabet if has_glyph(font, letter)])
        }

    def reprinted(self, rng: Rng) -> Example:
        """Return an example with new letters, or one as it is if no font has this alphabet."""
        if not self._letters or not self._wiped:
            return rng.choice(self._examples)
        bare, tiles = rng.choice(self._wiped)
        picture, letters = bare.picture.copy(), bare.letters.copy()
        usual = float(np.median([tile.height for tile in tiles]))
        for tile in rng.sample(tiles, min(len(tiles), _MOST_TILES)):
            font = rng.choice(list(self._letters))
            letters[tile.square] = letter = rng.choice(self._letters[font])
            mask = _print(font, letter, usual * rng.uniform(0.85, 1.1), rng)
            left, top = np.maximum(tile.middle - len(mask), 0).astype(int)
            near = np.s_[top : top + 2 * len(mask), left : left + 2 * len(mask)]
            part = picture[near].astype(np.float32)
            stamp(part, tile.ink, mask, *(tile.middle - (left, top)))
            picture[near] = part.clip(0, 255)
        return replace(bare, picture=picture, letters=letters)


def _wiped(example: Example) -> tuple[Example, list[_Wiped]]:
    picture, letters, tiles = example.picture.copy(), example.letters.copy(), []
    pitch = Grid(example.nodes).pitch
    reach = round(_FACE * pitch)
    for row, col in np.argwhere(np.char.isalpha(letters)).tolist():
        left, top = (example.tops[row, col].mean(axis=0) - reach).round().astype(int).clip(0)
        face = picture[top : top + 2 * reach, left : left + 2 * reach]
        unlike = np.abs(face - np.median(face, axis=(0, 1))).max(axis=-1).astype(np.uint8)
        inked = cv2.threshold(unlike, 0, 1, cv2.THRESH_OTSU)[1]
        boxes = cv2.connectedComponentsWithStats(inked)[2][1:]
        letters[row, col] = UNKNOWN
        if not len(boxes):
            continue
        x, y, width, height, _ = boxes[boxes[:, cv2.CC_STAT_AREA].argmax()]
        if _TALL[0] < height / pitch < _TALL[1]:
            darkest = unlike >= np.percentile(unlike[inked > 0], 70)
            middle = np.array([left + x + width / 2, top + y + height / 2])
            tiles.append(_Wiped((row, col), np.median(face[darkest], axis=0), middle, height))
            face[:] = cv2.inpaint(face, cv2.dilate(inked, np.ones((5, 5))), 2, cv2.INPAINT_TELEA)
    return replace(example, picture=picture, letters=letters), tiles


def _print(font: Path, letter: str, height: float, rng: Rng) -> Array:
    """Return a square ink mask centred on the letter, usually with a value beside it."""
    side, tall = _FINE * round(2 * height), _FINE * height
    sheet, white = np.zeros((side, side, 3), np.float32), np.ones(3, np.float32)
    glyph = ink(font, letter, tall, rng.uniform(0.85, 1.3), widest=1.25 * tall)
    # An accent stands above the line, and the letter stays where it was.
    stamp(sheet, white, glyph, side / 2, side / 2 - (len(glyph) - tall) * rng.uniform(0, 0.5))
    thinning = [round(tall * rng.uniform(0, most)) + 1 for most in (0.05, 0.08)]
    sheet = np.maximum(cv2.erode(sheet, np.ones(thinning)), rng.uniform(0.2, 0.6) * sheet)
    if rng.chance(0.85):
        digits = ink(font, rng.choice(_VALUES.split()), tall * rng.uniform(0.3, 0.55))
        y = side / 2 + tall * rng.uniform(0.25, 0.6)
        # Some sets tuck the value as far under the letter as it will go.
        beside = sheet[round(y - len(digits) / 2) :] if rng.chance(0.5) else sheet
        edge = np.flatnonzero(beside.max(axis=(0, 2)) > 0.1).max(initial=side // 2)
        x = max(edge, side / 2) + digits.shape[1] / 2 + tall * rng.uniform(0.02, 0.25)
        stamp(sheet, white, digits * rng.uniform(0.6, 1), x, y)
    small = cv2.resize(sheet[..., 0], (side // _FINE,) * 2, interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.GaussianBlur(small, (0, 0), rng.uniform(0.3, 0.8)))
