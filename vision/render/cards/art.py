"""Drawings, photos and patterns to print on cards. Without an art folder all are made up."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self

import cv2
import numpy as np
from PIL import Image

from vision.arrays import Array, Points
from vision.render.lettering import BUNDLED_FONTS, ink
from vision.render.paint import as_alpha, blend, draw_polygon, fill, flat, shade, stamp, star
from vision.render.rng import Rng

_SIDE = 128
WORDS = ("LOOP", "Zany", "DUO", "Quest", "MATCH", "Jumble", "WILD", "Fable", "SNAP", "Orbit", "Hex")


@dataclass(frozen=True)
class Art:
    cutouts: tuple[Path, ...] = ()
    photos: tuple[Path, ...] = ()
    fonts: tuple[Path, ...] = BUNDLED_FONTS

    @classmethod
    def in_folder(cls, folder: Path) -> Self:
        """As `vision.training.cards.gather` leaves it."""
        cutouts, photos, fonts = (
            tuple(sorted((folder / kind).iterdir())) for kind in ("cutouts", "photos", "fonts")
        )
        return cls(cutouts, photos, BUNDLED_FONTS + fonts)

    def drawing(self, rng: Rng, number: int | None = None) -> Array:
        """A square RGBA figure, with alpha from 0 to 1. Near numbers give kindred figures."""
        if not self.cutouts or rng.chance(0.12):
            return _doodle(rng)
        number = rng.getrandbits(32) if number is None else number
        figure = _opened(self.cutouts[number % len(self.cutouts)]).astype(np.float32)
        figure[..., 3] /= 255
        if rng.chance(0.15):
            return _group(figure, rng)
        if rng.chance(0.2):
            ink_edges(figure, rng)
        return figure

    def painting(self, height: int, width: int, rng: Rng) -> Array:
        """A picture that fills its frame."""
        if self.photos and rng.chance(0.8):
            photo = _opened(rng.choice(self.photos))
            zoom = rng.scale(0.25, 1) * min(photo.shape[0] / height, photo.shape[1] / width)
            rows, cols = max(1, int(height * zoom)), max(1, int(width * zoom))
            top, left = rng.randint(0, len(photo) - rows), rng.randint(0, photo.shape[1] - cols)
            part = cv2.resize(photo[top : top + rows, left : left + cols], (width, height))
            canvas = part[..., rng.choice([[0, 1, 2], rng.sample(range(3), 3)])]
            canvas = np.ascontiguousarray(canvas, np.float32)
        else:
            canvas = flat(height, width, rng.colour())
            for _ in range(3):
                cloud = rng.field(height, width, rng.scale(6, 60), rng.scale(0.4, 3))
                blend(canvas, rng.colour(), np.clip(cloud * rng.scale(0.5, 4), 0, 1))
        for _ in range(rng.choice([0, 1, 1, 2, 4])):
            size = min(height, width) * rng.uniform(0.3, 0.95)
            x, y = width * rng.uniform(0.2, 0.8), height * rng.uniform(0.3, 0.7)
            place(canvas, self.drawing(rng), x, y, size)
        return canvas


def place(canvas: Array, figure: Array, x: float, y: float, size: float) -> None:
    side = max(2, round(size))
    small = cv2.resize(figure, (side, side), interpolation=cv2.INTER_AREA)
    blend(canvas, small[..., :3], small[..., 3], round(x - side / 2), round(y - side / 2))


def pattern(height: int, width: int, period: int, ground: Array, colour: Array, rng: Rng) -> Array:
    """One small motif, repeated."""
    motif = np.zeros((32, 32), np.uint8)
    for _ in range(rng.randint(1, 3)):
        x, y = rng.choice([(16, 16), (rng.randrange(32), rng.randrange(32))])
        points = star(x, y, rng.uniform(8, 22), rng.uniform(2, 14), rng.randint(2, 6), x - 16)
        cv2.polylines(motif, [points.astype(np.int32)], True, (255,), rng.randint(1, 5))
        if rng.chance(0.4):
            draw_polygon(motif, points)
    tile = as_alpha(cv2.resize(motif, (period, period), interpolation=cv2.INTER_AREA))
    turn = cv2.getRotationMatrix2D((0, 0), rng.choice([0, 0, 45, rng.uniform(0, 90)]), 1)
    canvas = flat(height, width, ground)
    blend(canvas, colour, cv2.warpAffine(tile, turn, (width, height), borderMode=cv2.BORDER_WRAP))
    return canvas


def oval(x: float, y: float, across: float, down: float, lean: float = 0) -> Points:
    angles = np.linspace(0, 2 * np.pi, 40, endpoint=False)
    heights = down * np.sin(angles)
    return np.stack([x + across * np.cos(angles) - lean * heights, y + heights], axis=1)


def write(
    canvas: Array, font: Path, text: str, colour: Array, x: float, y: float, height: float
) -> None:
    widest = 1.8 * min(x, canvas.shape[1] - x)
    stamp(canvas, colour, ink(font, text, height, widest=widest), x, y)


@lru_cache(maxsize=6000)
def _opened(path: Path) -> Array:
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA" if path.parent.name == "cutouts" else "RGB"))


def _doodle(rng: Rng) -> Array:
    canvas = flat(_SIDE, _SIDE, rng.colour(value=(0, 0.3)))
    mask = np.zeros((_SIDE, _SIDE), np.uint8)
    for part in range(rng.randint(4, 9)):
        size = rng.uniform(24, 46) / (1 + 0.25 * part)
        x, y = (rng.uniform(size + 3, _SIDE - size - 3) for _ in range(2))
        points = star(x, y, size, size * rng.uniform(0.3, 1), rng.randint(2, 9), rng.random() * 6)
        if rng.chance(0.4):
            points = oval(x, y, size, size * rng.uniform(0.3, 1), rng.uniform(-0.5, 0.5))
        draw_polygon(mask, points)
        fill(canvas, rng.colour(saturation=(0.2, 1), value=(0.3, 1)), points)
    shade(canvas, 1 + rng.uniform(0, 0.12) * rng.field(_SIDE, _SIDE, 20))
    outlined = cv2.dilate(mask, np.ones((rng.choice([1, 3, 5]),) * 2, np.uint8))
    return np.dstack([np.clip(canvas, 0, 255), as_alpha(outlined)])


def _group(figure: Array, rng: Rng) -> Array:
    """Several of the same, as in a bunch of cherries."""
    group = np.zeros_like(figure)
    for _ in range(rng.randint(2, 4)):
        side = rng.randint(len(figure) * 4 // 10, len(figure) * 7 // 10)
        small = cv2.resize(figure, (side, side), interpolation=cv2.INTER_AREA)
        top, left = (rng.randint(0, len(figure) - side) for _ in range(2))
        np.copyto(group[top : top + side, left : left + side], small, where=small[..., 3:] > 0.4)
    return group


def ink_edges(figure: Array, rng: Rng, paler: Sequence[float] = (0, 0.5, 0.9, 1)) -> None:
    """Make a line drawing of a figure, with its colours faded by one of the shares in `paler`."""
    solid = (figure[..., :3] * figure[..., 3:]).astype(np.uint8)
    lines = cv2.GaussianBlur(as_alpha(cv2.Canny(solid, 60, 140)), (0, 0), rng.uniform(0.4, 0.9))
    lines = np.clip(lines * rng.uniform(1, 2.5), 0, 1)
    figure[..., :3] += (255 - figure[..., :3]) * rng.choice(paler)
    figure[..., :3] *= 1 - lines[..., None]
    figure[..., 3] = np.maximum(figure[..., 3], lines)
