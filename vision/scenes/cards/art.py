"""Drawings, photos and patterns to print on cards. Without an art folder all are made up."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self

import cv2
import numpy as np
from PIL import Image

from vision.arrays import Array, Points
from vision.scenes.dice import Dice
from vision.scenes.lettering import BUNDLED_FONTS, ink
from vision.scenes.paint import as_alpha, blend, draw_polygon, fill, flat, shade, stamp, star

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

    def drawing(self, dice: Dice, number: int | None = None) -> Array:
        """A square RGBA figure, with alpha from 0 to 1. Near numbers give kindred figures."""
        if not self.cutouts or dice.chance(0.12):
            return _doodle(dice)
        number = dice.getrandbits(32) if number is None else number
        figure = _opened(self.cutouts[number % len(self.cutouts)]).astype(np.float32)
        figure[..., 3] /= 255
        if dice.chance(0.15):
            return _group(figure, dice)
        if dice.chance(0.2):
            _ink_edges(figure, dice)
        return figure

    def painting(self, height: int, width: int, dice: Dice) -> Array:
        """A picture that fills its frame."""
        if self.photos and dice.chance(0.8):
            photo = _opened(dice.choice(self.photos))
            zoom = dice.scale(0.25, 1) * min(photo.shape[0] / height, photo.shape[1] / width)
            rows, cols = max(1, int(height * zoom)), max(1, int(width * zoom))
            top, left = dice.randint(0, len(photo) - rows), dice.randint(0, photo.shape[1] - cols)
            part = cv2.resize(photo[top : top + rows, left : left + cols], (width, height))
            canvas = part[..., dice.choice([[0, 1, 2], dice.sample(range(3), 3)])]
            canvas = np.ascontiguousarray(canvas, np.float32)
        else:
            canvas = flat(height, width, dice.colour())
            for _ in range(3):
                cloud = dice.field(height, width, dice.scale(6, 60), dice.scale(0.4, 3))
                blend(canvas, dice.colour(), np.clip(cloud * dice.scale(0.5, 4), 0, 1))
        for _ in range(dice.choice([0, 1, 1, 2, 4])):
            size = min(height, width) * dice.uniform(0.3, 0.95)
            x, y = width * dice.uniform(0.2, 0.8), height * dice.uniform(0.3, 0.7)
            place(canvas, self.drawing(dice), x, y, size)
        return canvas


def place(canvas: Array, figure: Array, x: float, y: float, size: float) -> None:
    side = max(2, round(size))
    small = cv2.resize(figure, (side, side), interpolation=cv2.INTER_AREA)
    blend(canvas, small[..., :3], small[..., 3], round(x - side / 2), round(y - side / 2))


def pattern(
    height: int, width: int, period: int, ground: Array, colour: Array, dice: Dice
) -> Array:
    """One small motif, repeated."""
    motif = np.zeros((32, 32), np.uint8)
    for _ in range(dice.randint(1, 3)):
        x, y = dice.choice([(16, 16), (dice.randrange(32), dice.randrange(32))])
        points = star(x, y, dice.uniform(8, 22), dice.uniform(2, 14), dice.randint(2, 6), x - 16)
        cv2.polylines(motif, [points.astype(np.int32)], True, (255,), dice.randint(1, 5))
        if dice.chance(0.4):
            draw_polygon(motif, points)
    tile = as_alpha(cv2.resize(motif, (period, period), interpolation=cv2.INTER_AREA))
    turn = cv2.getRotationMatrix2D((0, 0), dice.choice([0, 0, 45, dice.uniform(0, 90)]), 1)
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


def _doodle(dice: Dice) -> Array:
    canvas = flat(_SIDE, _SIDE, dice.colour(value=(0, 0.3)))
    mask = np.zeros((_SIDE, _SIDE), np.uint8)
    for part in range(dice.randint(4, 9)):
        size = dice.uniform(24, 46) / (1 + 0.25 * part)
        x, y = (dice.uniform(size + 3, _SIDE - size - 3) for _ in range(2))
        points = star(
            x, y, size, size * dice.uniform(0.3, 1), dice.randint(2, 9), dice.random() * 6
        )
        if dice.chance(0.4):
            points = oval(x, y, size, size * dice.uniform(0.3, 1), dice.uniform(-0.5, 0.5))
        draw_polygon(mask, points)
        fill(canvas, dice.colour(saturation=(0.2, 1), value=(0.3, 1)), points)
    shade(canvas, 1 + dice.uniform(0, 0.12) * dice.field(_SIDE, _SIDE, 20))
    outlined = cv2.dilate(mask, np.ones((dice.choice([1, 3, 5]),) * 2, np.uint8))
    return np.dstack([np.clip(canvas, 0, 255), as_alpha(outlined)])


def _group(figure: Array, dice: Dice) -> Array:
    """Several of the same, as in a bunch of cherries."""
    group = np.zeros_like(figure)
    for _ in range(dice.randint(2, 4)):
        side = dice.randint(len(figure) * 4 // 10, len(figure) * 7 // 10)
        small = cv2.resize(figure, (side, side), interpolation=cv2.INTER_AREA)
        top, left = (dice.randint(0, len(figure) - side) for _ in range(2))
        np.copyto(group[top : top + side, left : left + side], small, where=small[..., 3:] > 0.4)
    return group


def _ink_edges(figure: Array, dice: Dice) -> None:
    """Makes a line drawing of it, pale or uncoloured."""
    solid = (figure[..., :3] * figure[..., 3:]).astype(np.uint8)
    lines = cv2.GaussianBlur(as_alpha(cv2.Canny(solid, 60, 140)), (0, 0), dice.uniform(0.4, 0.9))
    lines = np.clip(lines * dice.uniform(1, 2.5), 0, 1)
    figure[..., :3] += (255 - figure[..., :3]) * dice.choice([0, 0.5, 0.9, 1])
    figure[..., :3] *= 1 - lines[..., None]
    figure[..., 3] = np.maximum(figure[..., 3], lines)
