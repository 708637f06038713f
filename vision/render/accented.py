"""Tile sets with accented letters, and a known value printed on each letter."""

from collections.abc import Sequence
from pathlib import Path
from string import ascii_uppercase

import cv2
import numpy as np

from vision.arrays import Array
from vision.render.lettering import has_glyph
from vision.render.paint import disc, fill
from vision.render.rng import Rng
from vision.render.stage import Setting, Stage
from vision.render.tile_art import TileArt
from vision.tiles.accents import VALUES, parts

ACCENTED = "ÄÖÜÑĄĆĘŁŃÓŚŹŻ"
_OWN_DOTS = 0.4  # the share of sets that do not take their dots from the font
_UNNUMBERED = 0.1


def printed_values(seed: int) -> dict[str, int]:
    """Return one set's values. They are random, so that a net must read them and cannot recall."""
    rng, letters = Rng(f"values {seed}"), ascii_uppercase + ACCENTED
    if rng.chance(_UNNUMBERED):
        return dict.fromkeys(letters, 0)
    return {letter: rng.choice([1, *VALUES[1:]]) for letter in letters}


class AccentedStage(Stage):
    """A stage that also takes the letters of `ACCENTED`, and prints these values."""

    def __init__(self, setting: Setting, values: dict[str, int]) -> None:
        self._values = values
        super().__init__(setting)

    def _design_tiles(self, rng: Rng) -> TileArt:
        setting = self.setting
        fonts = [font for font in setting.fonts if all(has_glyph(font, a) for a in ACCENTED)]
        return _AccentedArt(rng, fonts, setting.wear, self._values)


class _AccentedArt(TileArt):
    def __init__(
        self, rng: Rng, fonts: Sequence[Path], wear: float, values: dict[str, int]
    ) -> None:
        super().__init__(rng, fonts, wear)
        self._values, self._accents = values, False
        self._value_height = rng.uniform(0.13, 0.26) if any(values.values()) else 0
        self._letter_height = min(self._letter_height, 0.62)
        # Some makers shrink or lower a letter to make room for its accent.
        self._shrunk = rng.uniform(0.75, 1) if rng.chance(0.4) else 1
        self._lowered = rng.random() if rng.chance(0.5) or self._letter_height > 0.55 else 0
        # Their radius, half the distance between them, and the gap below them, in letter heights.
        self._dots = rng.uniform(0.055, 0.11), rng.uniform(0.14, 0.32), rng.uniform(-0.02, 0.14)
        self._has_own_dots = rng.chance(_OWN_DOTS)

    def _value(self, letter: str, rng: Rng) -> str:
        return str(self._values.get(letter, 1))

    def _outline(self, letter: str, height: float, widest: float) -> Array:
        """Return the letter, padded so that its base lies in the middle."""
        base, mark = parts(letter)
        if not mark:
            return super()._outline(letter, height, widest)
        height *= self._shrunk
        plain = super()._outline(base, height, widest)
        has_dots = letter in "ÄÖÜ" and self._has_own_dots
        whole = (
            self._dotted(plain, height) if has_dots else super()._outline(letter, height, widest)
        )
        room = round(max(0, len(whole) - len(plain)) * (1 - self._lowered))
        return np.pad(whole, ((room, 0) if letter in "ĄĘ" else (0, room), (0, 0)))

    def _dotted(self, plain: Array, height: float) -> Array:
        radius, apart, gap = (height * share for share in self._dots)
        above, beside = round(2 * radius + gap) + 1, round(radius)
        sheet = cv2.copyMakeBorder(plain, above, 0, beside, beside, cv2.BORDER_CONSTANT)[..., None]
        for x in (sheet.shape[1] / 2 - apart, sheet.shape[1] / 2 + apart):
            fill(sheet, np.ones(1, np.float32), disc(x, radius + 0.5, radius))
        return np.asarray(sheet[..., 0])
