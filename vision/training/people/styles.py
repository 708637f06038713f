"""Redrawing a cutout as another artist might have: in ink, in shadow, in other colours."""

from collections.abc import Callable

import cv2
import numpy as np
from PIL import Image

from vision.arrays import Array
from vision.scenes.dice import Dice

Style = Callable[[Array, Dice], Array]  # RGBA to RGBA, uint8

_DOT = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (3, 3))


def any_style(dice: Dice) -> Style:
    styles = {_as_drawn: 8, _recoloured: 4, _grey: 1, _outlined: 2, _line_art: 3, _woodcut: 2}
    styles |= {_engraved: 1, _silhouette: 2}
    return dice.choices(list(styles), list(styles.values()))[0]


def backed(pixels: Array, dice: Dice) -> Array:
    """With paper behind its holes, so that a line drawing hides what stands behind it."""
    ink = cv2.morphologyEx((pixels[..., 3] > 100).astype(np.uint8), cv2.MORPH_CLOSE, _DOT)
    outlines, _ = cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    inside = cv2.erode(cv2.drawContours(ink, outlines, -1, (1,), -1), _DOT)
    paper = dice.colour(saturation=(0, dice.choice([0, 0, 0, 0.6])), value=(0.93, 1))
    sheet = Image.new("RGBA", inside.shape[::-1], tuple(paper.astype(int).tolist()))
    sheet.putalpha(Image.fromarray(255 * inside))
    return np.asarray(Image.alpha_composite(sheet, Image.fromarray(pixels)))


def wobbled(pixels: Array, dice: Dice) -> Array:
    """As an unsteady hand would trace it."""
    height, width = pixels.shape[:2]
    grain = max(height, width) / dice.uniform(2, 5)
    reach = max(height, width) * dice.uniform(0.005, 0.025)
    places: Array = np.indices((height, width), np.float32)
    y, x = (axis + reach * dice.field(height, width, grain) for axis in places)
    return cv2.remap(pixels, x, y, cv2.INTER_LINEAR)


def _as_drawn(pixels: Array, dice: Dice) -> Array:
    return pixels


def _recoloured(pixels: Array, dice: Dice) -> Array:
    hue, saturation, value = cv2.split(cv2.cvtColor(pixels[..., :3], cv2.COLOR_RGB2HSV_FULL))
    hue = hue + np.uint8(round(dice.gauss(0, dice.choice([10, 90]))) % 256)
    saturation = cv2.convertScaleAbs(saturation, alpha=dice.scale(0.3, 1.6))
    rgb = cv2.cvtColor(cv2.merge([hue, saturation, value]), cv2.COLOR_HSV2RGB_FULL)
    shadow = dice.colour(value=(0, 0.7))
    return np.dstack([(shadow + rgb * (1 - shadow / 255)).astype(np.uint8), pixels[..., 3]])


def _grey(pixels: Array, dice: Dice) -> Array:
    return _inked(255 - cv2.cvtColor(pixels, cv2.COLOR_RGBA2GRAY), pixels, dice)


def _outlined(pixels: Array, dice: Dice) -> Array:
    clear = cv2.cvtColor(255 - _lines(pixels, dice), cv2.COLOR_GRAY2RGBA)
    return cv2.multiply(pixels, clear, scale=1 / 255)


def _line_art(pixels: Array, dice: Dice) -> Array:
    return _inked(_lines(pixels, dice), pixels, dice)


def _woodcut(pixels: Array, dice: Dice) -> Array:
    tone = cv2.cvtColor(pixels, cv2.COLOR_RGBA2GRAY)
    dark = tone <= np.quantile(tone[pixels[..., 3] >= pixels[..., 3].max()], dice.uniform(0.1, 0.5))
    solid = 255 * (dark & (tone < 170)).astype(np.uint8)
    return _inked(np.maximum(solid, _lines(pixels, dice)), pixels, dice)


def _engraved(pixels: Array, dice: Dice) -> Array:
    tone = cv2.cvtColor(pixels, cv2.COLOR_RGBA2GRAY)
    height, width = tone.shape
    y, x = np.indices((height, width), np.float32)
    angle, pitch = dice.uniform(0, np.pi), dice.uniform(1.3, 2.2)
    across = x * np.cos(angle) + y * np.sin(angle)
    screen = np.sin(across * pitch + dice.field(height, width, 12))
    hatching = np.clip(3 * (110 + 90 * screen - tone), 0, 255).astype(np.uint8)
    return _inked(np.maximum(hatching, _lines(pixels, dice)), pixels, dice)


def _silhouette(pixels: Array, dice: Dice) -> Array:
    if pixels[..., 3].mean() > 130:  # Too round a shape to be known by its shadow.
        return _woodcut(pixels, dice)
    return _inked(np.full(pixels.shape[:2], 255, np.uint8), pixels, dice)


def _lines(pixels: Array, dice: Dice) -> Array:
    """Where one colour meets another, and the rim."""
    low = dice.uniform(50, 160)
    edges = cv2.Canny(cv2.GaussianBlur(pixels[..., :3], (3, 3), 0), low, 2 * low)
    if min(edges.shape) > 90 and dice.chance(0.5):
        edges = cv2.dilate(edges, np.ones((2, 2), np.uint8))
    inner = cv2.erode(pixels[..., 3], _DOT, iterations=dice.randint(1, 2), borderValue=(0,))
    lines: Array = np.maximum(edges, 255 - inner)
    return lines


def _inked(ink: Array, pixels: Array, dice: Dice) -> Array:
    colour = dice.colour(value=(0, 0.8 if dice.chance(0.3) else 0.1))
    channels = [255 - cv2.convertScaleAbs(ink, alpha=1 - level / 255) for level in colour.tolist()]
    return cv2.merge([*channels, pixels[..., 3]])
