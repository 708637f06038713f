"""Things on a table that bear lettering and are no cards: keyboards, keypads, screens and logos."""

import string
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array
from vision.render.lettering import ink
from vision.render.paint import box, disc, fill, flat, paste, stamp, star
from vision.render.rng import Rng
from vision.render.tabletop import turned
from vision.render.viewpoint import Viewpoint

_KEY = 40  # pixels from one key to the next
_LEGENDS = string.ascii_uppercase + 2 * string.digits + "OOQ@+&%#$"
_WORDS = "Alt", "Ctrl", "F4", "F2", "+2", "+4", "OK", "10", "Fn", "Esc", "CO", "80"


def put_down(canvas: Array, view: Viewpoint, span: float, fonts: Sequence[Path], rng: Rng) -> None:
    """Paint one such thing somewhere on a table that is `span` centimetres across."""
    draw = rng.choices([_keyboard, _keypad, _logo], [3, 2, 3])[0]
    thing = draw(rng.choice(fonts), rng)
    height, width = np.array(thing.shape[:2]) * rng.scale(1.3, 3) / _KEY
    at = np.array([rng.uniform(-0.45, 0.45) * span for _ in "xy"])
    quad = turned(box(-width, -height, width, height) / 2, rng.uniform(0, 2 * np.pi)) + at
    # What lies far out of view may be behind the camera.
    shrunk = at + (quad - at) * min(1, 0.9 * span / np.abs(quad).max())
    paste(canvas, np.dstack([thing, np.ones(thing.shape[:2], np.float32)]), view.project(shrunk))


def _keyboard(font: Path, rng: Rng) -> Array:
    rows, cols = rng.randint(3, 6), rng.randint(5, 10)
    dark, pale = _grey(0.02, 0.25, rng), _grey(0.6, 1, rng)
    cap, legend = (dark, pale) if rng.chance(0.8) else (pale, dark)
    canvas = flat((rows + 1) * _KEY, (cols + 1) * _KEY, _grey(0.02, 0.85, rng))
    gap, size = rng.uniform(1.5, 5), rng.uniform(8, 17)
    offset = rng.choice([0, -0.18]) * _KEY
    for row, col in np.ndindex(rows, cols):
        x, y = (col + 0.75 + row % 3 / 4) * _KEY, (row + 1) * _KEY
        fill(canvas, cap, box(-1, -1, 1, 1) * (_KEY / 2 - gap) + (x, y))
        stamp(canvas, legend, ink(font, _legend(rng), size, widest=26), x + offset, y + offset)
        if rng.chance(0.2):
            stamp(canvas, legend, ink(font, rng.choice(_LEGENDS), 8), x + offset, y + 10)
    return canvas


def _keypad(font: Path, rng: Rng) -> Array:
    """A remote control, a calculator, or a phone that shows its apps."""
    rows, cols = rng.randint(4, 7), rng.randint(2, 4)
    canvas = flat(rows * _KEY + 30, cols * _KEY + 16, rng.choice([_grey(0, 1, rng), rng.colour()]))
    shape = rng.choice([disc(0, 0, 1), box(-1, -1, 1, 1), box(-1, -0.6, 1, 0.6)])
    shape, plain, gaudy = shape * rng.uniform(12, 18), _grey(0, 0.5, rng), rng.random()
    for row, col in np.ndindex(rows, cols):
        x, y = (col + 0.7) * _KEY, (row + 1) * _KEY
        fill(
            canvas, rng.colour(saturation=(0.6, 1)) if rng.chance(gaudy) else plain, shape + (x, y)
        )
        _emblem(canvas, font, _grey(0.8, 1, rng), x, y, rng.uniform(10, 19), rng)
    return canvas


def _logo(font: Path, rng: Rng) -> Array:
    """A sticker, a coaster, a packet or a book."""
    height, width = (round(_KEY * rng.scale(1.2, 5)) for _ in "xy")
    ground = rng.choice([_grey(0, 0.2, rng), _grey(0.8, 1, rng), rng.colour(saturation=(0.6, 1))])
    pale = _grey(0.8, 1, rng)
    colour = pale if ground.mean() < 170 else rng.choice([_grey(0, 0.2, rng), rng.colour()])
    canvas = flat(height, width, ground)
    if rng.chance(0.3):
        cv2.rectangle(canvas, (0, 0), (width, height), pale.tolist(), rng.randint(4, 14))
    for _ in range(rng.randint(1, 4)):
        x, y = width * rng.uniform(0.15, 0.85), height * rng.uniform(0.15, 0.85)
        if rng.chance(0.5):
            _emblem(canvas, font, colour, x, y, rng.scale(10, 40), rng)
        else:
            word = "".join(rng.choices(_LEGENDS, k=rng.randint(2, 6)))
            stamp(canvas, colour, ink(font, word, rng.scale(8, 30)), width / 2, y)
    return canvas


def _emblem(
    canvas: Array, font: Path, colour: Array, x: float, y: float, size: float, rng: Rng
) -> None:
    if rng.chance(0.25):
        fill(canvas, colour, star(x, y, size / 2, size * rng.uniform(0.1, 0.5), rng.randint(2, 6)))
        return
    if rng.chance(0.25):
        cv2.circle(canvas, (round(x), round(y)), round(size * 0.7), colour.tolist(), 2, cv2.LINE_AA)
    stamp(canvas, colour, ink(font, _legend(rng), size * 0.8, widest=1.5 * size), x, y)


def _legend(rng: Rng) -> str:
    return rng.choice(_WORDS if rng.chance(0.15) else _LEGENDS)


def _grey(darkest: float, palest: float, rng: Rng) -> Array:
    return rng.colour(saturation=(0, 0.12), value=(darkest, palest))
