"""Fonts, and text as ink masks."""

from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.arrays import Array
from vision.assets import FONTS
from vision.render.paint import as_alpha

BUNDLED_FONTS = tuple(sorted(FONTS.glob("*.[ot]tf")))


@lru_cache(maxsize=256)
def _face(font: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font, 72)


@lru_cache(maxsize=8192)
def _master(font: Path, text: str) -> Array:
    left, top, right, bottom = _face(font).getbbox(text)
    sheet = Image.new("L", (int(right - left) + 16, int(bottom - top) + 16))
    ImageDraw.Draw(sheet).text((8 - left, 8 - top), text, 255, _face(font))
    return np.asarray(sheet.crop(sheet.getbbox()))


@lru_cache(maxsize=8192)
def has_glyph(font: Path, letter: str) -> bool:
    """Return whether a font has this letter: it draws the same box for any that it lacks."""
    face = _face(font)
    return bytes(face.getmask(letter)) != bytes(face.getmask("\U0010fffd"))


def ink(font: Path, text: str, height: float, stretch: float = 1, widest: float = 1e4) -> Array:
    """Return the text as an alpha mask, cut to its ink, with capitals `height` pixels tall."""
    master = _master(font, text)
    zoom = height / _master(font, "H").shape[0]
    width = min(master.shape[1] * zoom * stretch, widest)
    size = max(1, round(width)), max(1, round(master.shape[0] * zoom))
    return as_alpha(cv2.resize(master, size, interpolation=cv2.INTER_AREA))
