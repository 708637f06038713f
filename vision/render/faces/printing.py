"""What the makers of both packs share. A card is drawn `HEIGHT` pixels tall."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.render.lettering import ink
from vision.render.paint import as_alpha, draw_polygon
from vision.render.rng import Rng

HEIGHT = 360
MASTER = 96  # the height of a glyph or pip before it is shrunk onto a card


@dataclass(frozen=True, eq=False)
class Printed:
    """One side of a card."""

    picture: Picture
    # For each index: its centre's x and y, its size, and its ink's width and height, in pixels.
    indices: Array

    @classmethod
    def of(cls, canvas: Array, upper: list[tuple[float, ...]]) -> "Printed":
        """`upper` are the indices of the upper end, and the lower end repeats them."""
        height, width = canvas.shape[:2]
        lower = [(width - 1 - x, height - 1 - y, *sizes) for x, y, *sizes in upper]
        picture = np.clip(canvas, 0, 255).astype(np.uint8)
        return cls(picture, np.array([*upper, *lower], np.float32).reshape(-1, 5))


@dataclass(frozen=True)
class Typeface:
    """A font, altered as a card maker's own lettering might be."""

    font: Path
    weight: int = 0  # pixels added to each stroke of a master, or taken from it
    slant: float = 0
    wobble: float = 0

    def glyph(self, text: str, rng: Rng, gap: int = 8) -> Array:
        letters = [_to_height(ink(self.font, letter, MASTER), letter) for letter in text]
        spaced = np.hstack([np.pad(letter, ((0, 0), (0, gap))) for letter in letters])
        mask = np.pad(spaced, 24)
        if self.weight > 0:
            mask = thickened(mask, self.weight)
        elif self.weight:
            mask = _thinned(mask, -self.weight)
        rows, cols = mask.shape
        y, x = np.mgrid[:rows, :cols].astype(np.float32)
        x += self.slant * (y - rows / 2) + self.wobble * rng.field(rows, cols, 60)
        y += self.wobble * rng.field(rows, cols, 60)
        return trimmed(cv2.remap(mask, x, y, cv2.INTER_LINEAR))


def _to_height(letter: Array, text: str) -> Array:
    if text == "+":
        return np.pad(resized(letter, 64, 64), ((16, 16), (0, 0)))
    return resized(letter, letter.shape[1] * MASTER / len(letter), MASTER)


def resized(mask: Array, width: float, height: float) -> Array:
    size = max(1, round(width)), max(1, round(height))
    return cv2.resize(mask, size, interpolation=cv2.INTER_AREA)


def trimmed(mask: Array) -> Array:
    left, top, width, height = cv2.boundingRect((mask > 0.3).astype(np.uint8))
    return mask[top : top + height, left : left + width]


def thickened(mask: Array, pixels: int) -> Array:
    return cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (pixels + 1,) * 2))


def _thinned(mask: Array, pixels: int) -> Array:
    """Return thinner strokes. Those that would vanish are kept."""
    core = 1 - thickened(1 - mask, pixels)
    vanished = mask * (thickened((core > 0.5).astype(np.float32), pixels + 4) == 0)
    return np.asarray(np.maximum(core, vanished))


def filled(*shapes: Array) -> Array:
    """Polygons that lie between -1 and 1, as one mask cut to its ink."""
    mask = np.zeros((MASTER + 32,) * 2, np.uint8)
    for shape in shapes:
        draw_polygon(mask, shape * MASTER / 2 + len(mask) / 2)
    return trimmed(as_alpha(mask))


def repeat_upper_half(canvas: Array) -> None:
    canvas[HEIGHT // 2 :] = cv2.flip(canvas[: HEIGHT // 2], -1)
