"""The table under the game, and the things that lie about on it."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array, Points
from vision.render.lettering import ink
from vision.render.paint import blend, box, disc, fill, flat, hull, paste, shade, stamp, star
from vision.render.rng import Rng
from vision.render.viewpoint import Viewpoint

_SWATCH = 320


def _swatch(rng: Rng) -> Array:
    kind = rng.choices(["wood", "plain", "carpet", "checks", "flowers"], [5, 3, 2, 2, 3])[0]
    cloth = flat(_SWATCH, _SWATCH, rng.colour(saturation=(0, 0.6)))
    if kind == "wood":
        cloth[:] = rng.colour((12, 42), (0.15, 0.8), (0.2, 0.95))
        shade(cloth, 1 + rng.uniform(0.02, 0.12) * rng.field(_SWATCH, _SWATCH, 3, streak=25))
    elif kind == "checks":
        stripes = (np.arange(_SWATCH) % (period := rng.choice([16, 20, 32, 40, 64]))) / period
        bands = np.tile(stripes < rng.uniform(0.08, 0.5), (_SWATCH, 1)).astype(np.float32)
        colour = rng.colour()
        for direction in (bands, bands.T)[: rng.choice([1, 2, 2])]:
            blend(cloth, colour, 0.5 * direction)
    elif kind == "flowers":
        colours = [rng.colour() for _ in range(3)]
        for _ in range(rng.randint(10, 70)):
            size, x, y = rng.scale(4, 35), rng.randrange(_SWATCH), rng.randrange(_SWATCH)
            petals = star(x, y, size, size * rng.uniform(0.2, 0.9), rng.randint(2, 8), x)
            fill(cloth, rng.choice(colours), petals)
    roughness = 0.12 if kind == "carpet" else 0.015
    shade(cloth, 1 + roughness * rng.field(_SWATCH, _SWATCH, 1.5))
    shade(cloth, 1 + rng.uniform(0, 0.1) * rng.field(_SWATCH, _SWATCH, 40, streak=3))
    return cloth


def table(view: Viewpoint, rng: Rng) -> Array:
    to_table = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), rng.uniform(0.035, 0.08))
    warp = view.table_to_picture @ np.vstack([to_table, (0, 0, 1)])
    return cv2.warpPerspective(_swatch(rng), warp, view.size, borderMode=cv2.BORDER_REFLECT)


def turned(points: Points, radians: float) -> Points:
    cos, sin = np.cos(radians), np.sin(radians)
    return np.asarray(points @ np.array([[cos, sin], [-sin, cos]]))


def scatter_things(
    canvas: Array, view: Viewpoint, places: Sequence[Points], fonts: Sequence[Path], rng: Rng
) -> None:
    """Paint a score sheet, saucer, box or pen at each place."""
    for place in places:
        angle, size = rng.uniform(0, 2 * np.pi), rng.uniform(1.2, 3)
        kind = rng.choice(["sheet", "saucer", "box", "pen"])
        if kind == "sheet":
            quad = view.project(turned(box(-1, -1.3, 1, 1.3) * size, angle) + place)
            paste(canvas, _score_sheet(rng.choice(fonts), rng), quad)
        elif kind == "saucer":
            for radius in (size, size * 0.75):
                fill(canvas, rng.colour(), view.project(disc(0, 0, radius) + place))
        else:
            half_width = 0.15 if kind == "pen" else size * rng.random()
            shape = box(-half_width, -size, half_width, size)
            fill(canvas, rng.colour(), view.project(turned(shape, angle) + place))


def stand_mug(canvas: Array, view: Viewpoint, place: Points, rng: Rng) -> None:
    """Paint a mug of tea, about 8 cm wide and tall where a square is 2."""
    radius, height = rng.uniform(1.7, 2.2), rng.uniform(3.5, 4.8)
    glaze = rng.colour(saturation=(0, 0.08), value=(0.85, 1))
    glaze = glaze if rng.chance(0.4) else rng.colour()
    handle = turned(box(0, -0.3, radius + 1.3, 0.3), rng.uniform(0, 2 * np.pi)) + place
    fill(canvas, 0.8 * glaze, view.project(handle, 0.75 * height))
    rim = disc(0, 0, radius) + place
    fill(canvas, 0.85 * glaze, hull(np.vstack([view.project(rim), view.project(rim, height)])))
    tea = rng.colour((15, 35), (0.4, 0.8), (0.1, 0.6))
    for colour, share in ((glaze, 1), (0.7 * glaze, 0.88), (tea, 0.78)):
        fill(canvas, colour, view.project(disc(0, 0, share * radius) + place, height))


def _score_sheet(font: Path, rng: Rng) -> Array:
    sheet = np.full((200, 160, 3), rng.uniform(200, 255), np.float32)
    pen = rng.colour(value=(0, 0.5))
    for y in range(20, 190, rng.randint(12, 30)):
        sheet[y + 7] *= 0.8
        stamp(sheet, pen, ink(font, f"{rng.randrange(40)}    WORD    7", 8), 80, y)
    return cv2.cvtColor(sheet, cv2.COLOR_RGB2RGBA)
