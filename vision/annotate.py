"""A picture with its reading drawn on it."""

from collections.abc import Sequence

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.arrays import Picture
from vision.assets import FONTS
from vision.render.lettering import BUNDLED_FONTS, has_glyph, ink
from vision.render.paint import disc, fill, stamp
from vision.tiles.inputs import EMPTY
from vision.tiles.reading import Reading

_FONT = FONTS / "Cabin-SemiBold.otf"
_LINES = (80, 255, 190)
_SURE, _UNSURE, _WHITE = np.array([(16, 88, 70), (200, 70, 0), (255, 255, 255)], np.float32)


def annotated(picture: Picture, reading: Reading) -> Picture:
    """Each reading sits at a corner of its square, so that the real tile still shows."""
    grid, pitch = reading.grid, reading.grid.pitch
    lined = picture.copy()
    for lines in (grid.nodes, grid.nodes.swapaxes(0, 1)):
        points = [np.ascontiguousarray(line.round(), np.int32) for line in lines]
        cv2.polylines(lined, points, False, _LINES, max(1, round(pitch / 40)), cv2.LINE_AA)
    canvas = lined.astype(np.float32)
    unsure = set(reading.unsure)
    places = 0.55 * grid.nodes[:-1, :-1] + 0.45 * grid.centres
    for row, symbols in enumerate(reading.rows):
        for col, symbol in enumerate(symbols):
            doubted = (row, col) in unsure
            if symbol != EMPTY or doubted:
                x, y = places[row, col]
                fill(canvas, _UNSURE if doubted else _SURE, disc(x, y, pitch * 0.27))
                text = symbol.strip(EMPTY) + "?" * doubted
                font = next((f for f in (_FONT, *BUNDLED_FONTS) if has_glyph(f, symbol)), _FONT)
                stamp(canvas, _WHITE, ink(font, text, pitch * 0.3, widest=pitch * 0.44), x, y)
    return canvas.astype(np.uint8)


def with_cards_outlined(
    picture: Picture, cards: Sequence[tuple[Sequence[tuple[int, int]], str | None]]
) -> Picture:
    """Draw each card's corners and name. One with no name is marked as unknown."""
    image = Image.fromarray(picture)
    canvas, size = ImageDraw.Draw(image), max(12, max(image.size) // 50)
    font = ImageFont.truetype(_FONT, size)
    for corners, _ in cards:
        canvas.polygon(list(corners), outline=_LINES, width=max(1, size // 8))
    for corners, name in cards:
        middle, colour = np.mean(corners, axis=0).tolist(), _SURE if name else _UNSURE
        edge, text = tuple(colour.astype(int).tolist()), name or "unknown"
        canvas.text(middle, text, "white", font, "mm", stroke_width=size // 4, stroke_fill=edge)
    return np.asarray(image)
