"""The deck as RGB arrays."""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw

from vision.arrays import Picture
from vision.render.starter.deck import (
    BACK,
    CARD_MM,
    CORNER,
    MM_PER_UNIT,
    PICTURES,
    PICTURES_AT_MM,
    Drawing,
)
from vision.render.starter.pen import Mark

_SUPERSAMPLING = 4


def picture(number: int, pixels_per_mm: float = 8) -> Picture:
    return np.array(_drawn(PICTURES[number], pixels_per_mm))


def card_face(upper: int, lower: int, pixels_per_mm: float = 8) -> Picture:
    return _card((PICTURES[upper], PICTURES[lower]), pixels_per_mm)


def card_back(pixels_per_mm: float = 8) -> Picture:
    return _card((BACK,), pixels_per_mm)


def _card(drawings: tuple[Drawing, ...], pixels_per_mm: float) -> Picture:
    card = Image.new("RGB", _pixels(CARD_MM, pixels_per_mm), "white")
    for drawing, at in zip(drawings, PICTURES_AT_MM, strict=False):
        card.paste(_drawn(drawing, pixels_per_mm), _pixels(at, pixels_per_mm))
    return np.array(card)


def _pixels(size: tuple[float, float], zoom: float) -> tuple[int, int]:
    return round(size[0] * zoom), round(size[1] * zoom)


@lru_cache(maxsize=64)
def _drawn(drawing: Drawing, pixels_per_mm: float) -> Image.Image:
    width, height = _pixels(drawing.size, pixels_per_mm * MM_PER_UNIT)
    size = width * _SUPERSAMPLING, height * _SUPERSAMPLING
    zoom = size[0] / drawing.size[0]
    sheet, outside = Image.new("RGB", size, "white"), Image.new("1", size, 1)
    canvas = ImageDraw.Draw(sheet)
    for mark in drawing.marks():
        draw_mark(canvas, mark, zoom)
    ImageDraw.Draw(outside).rounded_rectangle((0, 0, *size), CORNER * zoom, 0)
    sheet.paste("white", mask=outside)
    return sheet.reduce(_SUPERSAMPLING)


def draw_mark(canvas: ImageDraw.ImageDraw, mark: Mark, zoom: float) -> None:
    path = [(x, y) for x, y in (mark.points * zoom).tolist()]
    if mark.fill:
        canvas.polygon(path, mark.fill)
        path.append(path[0])
    if mark.stroke:
        width = max(1, round(mark.width * zoom))
        canvas.line(path, mark.stroke, width)
        for point in path:
            canvas.circle(point, (width - 1) / 2, mark.stroke)
