"""Boards on which some squares hold no letter tile: digits, chessmen, counters, dice and signs."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array
from vision.render.lettering import has_glyph, ink
from vision.render.paint import disc, fill, flat, paste, stamp, star
from vision.render.rng import Rng, brightness
from vision.render.stage import Piece, Stage

NONLETTER = "#"

_DIGITS = "23456789"  # 0 and 1 are drawn as O and I are, in too many fonts
_CHESSMEN, _SIGNS = "♔♕♖♗♘♙♚♛♜♝♞♟", "♠♥♦♣▲+÷=?%&@#☺☂✿♪☎✈⚓"
_KINDS = {"digit": 10, "number": 2, "chessman": 4, "sign": 2, "turned": 3, "counter": 3, "pips": 1}
# Letters are printed straight on the board too, or a net would go by the tile's edge alone.
_PRINTED_LETTERS, _PRINTED_OTHERS = 0.15, 0.55
_PIPS = [(-1, -1), (1, 1), (1, -1), (-1, 1), (-1, 0), (1, 0)]


class MixedStage(Stage):
    """A stage that also takes `NONLETTER` for a tile's letter."""

    def _draw_tiles(self, canvas: Array, tiles: Sequence[Piece]) -> None:
        on_tiles: list[Piece] = []
        printed: list[Piece] = []
        for tile in tiles:
            share = _PRINTED_OTHERS if tile.letter == NONLETTER else _PRINTED_LETTERS
            (printed if tile.letter != "*" and tile.rng.chance(share) else on_tiles).append(tile)
        for tile in printed:
            self._print_on_board(canvas, tile)
        super()._draw_tiles(canvas, on_tiles)

    def _sprite(self, tile: Piece) -> Array:
        if tile.letter != NONLETTER:
            return super()._sprite(tile)
        sprite = super()._sprite(replace(tile, letter="*"))
        face = np.ascontiguousarray(sprite[..., :3])
        _draw_nonletter(face, self._tiles.ink, self.setting.fonts, tile.rng)
        return np.dstack([face, sprite[..., 3]])

    def _print_on_board(self, canvas: Array, tile: Piece) -> None:
        rng, side, quad = tile.rng, self._side, self._top(tile)
        x, y = np.clip(quad, 0, np.array(canvas.shape[1::-1]) - 1).astype(int).T
        ground = rng.choice([np.median(canvas[y, x], axis=0), rng.colour(value=(0.3, 1))])
        face, pen = flat(side, side, ground), _contrasting(ground, rng)
        if tile.letter == NONLETTER:
            _draw_nonletter(face, pen, self.setting.fonts, rng)
        else:
            _write(face, pen, tile.letter, rng.choice(self.setting.fonts), rng)
        paste(canvas, cv2.cvtColor(face, cv2.COLOR_RGB2RGBA), quad)


def _contrasting(ground: Array, rng: Rng) -> Array:
    value = (0, 0.3) if brightness(ground) > 110 else (0.75, 1)
    return rng.colour(saturation=(0, rng.choice([0.2, 1])), value=value)


def _write(face: Array, pen: Array, text: str, font: Path, rng: Rng) -> None:
    side = len(face)
    glyph = ink(font, text, side * rng.uniform(0.38, 0.7), rng.uniform(0.85, 1.15), 0.85 * side)
    stamp(face, pen, glyph, *(side * (0.5 + 0.03 * rng.noise(2))))


def _draw_nonletter(face: Array, pen: Array, fonts: Sequence[Path], rng: Rng) -> None:
    (kind,) = rng.choices(list(_KINDS), list(_KINDS.values()))
    if kind == "digit":
        _write(face, pen, rng.choice(_DIGITS), rng.choice(fonts), rng)
    elif kind == "number":
        _write(face, pen, str(rng.randint(10, rng.choice([16, 99]))), rng.choice(fonts), rng)
    elif kind == "pips":
        count, side = rng.randint(2, 6), len(face)
        for x, y in [*_PIPS[: count - count % 2], *[(0, 0)] * (count % 2)]:
            fill(face, pen, disc(side * (0.5 + x / 4), side * (0.5 + y / 4), side * 0.085))
    else:
        _stand(face, _silhouette(kind, len(face), fonts, rng), rng)


def _silhouette(kind: str, side: int, fonts: Sequence[Path], rng: Rng) -> Array:
    """Return a piece's coverage. A sign that none of the fonts has becomes a turned piece."""
    size = side * rng.uniform(0.55, 0.92)
    if kind in ("chessman", "sign"):
        sign = rng.choice(_CHESSMEN if kind == "chessman" else _SIGNS)
        if having := [font for font in fonts if has_glyph(font, sign)]:
            glyph = ink(rng.choice(having), sign, side)
            zoom = size / max(glyph.shape)
            return cv2.resize(glyph, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    if kind == "counter":
        outline = star(0, 0, 0.5, rng.choice([0.5, 0.5, 0.46]), 16)
    else:  # A lathe's work from the side: a head, a neck and a wide foot.
        widths = [0.03, *(rng.uniform(*span) for span in [(0.1, 0.25), (0.05, 0.12)] * 2)]
        widths += [rng.uniform(0.12, 0.25), *[rng.uniform(0.25, 0.4)] * 2]
        edge = np.column_stack([widths, np.linspace(-0.5, 0.5, len(widths))])
        outline = np.vstack([edge, edge[::-1] * (-1, 1)])
    mask = np.zeros((side, side, 1), np.float32)
    fill(mask, np.ones(1, np.float32), outline * size + side / 2)
    return mask[..., 0]


def _stand(face: Array, mask: Array, rng: Rng) -> None:
    """Draw a piece: flat, outlined, or rounded by light and with a shadow."""
    side, ground = len(face), face.mean(axis=(0, 1))
    x, y = side * (0.5 + 0.04 * rng.noise(2))
    mask, pen = np.pad(mask, 3), _contrasting(ground, rng)
    style = rng.choice(["flat", "outlined", "rounded"])
    if style == "flat":
        stamp(face, pen, mask, x, y)
        return
    pale = rng.colour((20, 60), (0, 0.4), (0.8, 1))
    if style == "outlined":
        stamp(face, rng.colour(value=(0, 0.25)), cv2.dilate(mask, np.ones((3, 3))), x, y)
        stamp(face, pale, mask, x, y)
        return
    soft = cv2.GaussianBlur(mask, (0, 0), side * rng.uniform(0.04, 0.12))
    stamp(face, ground * rng.uniform(0.2, 0.6), soft, *((x, y) + side * 0.06 * rng.noise(2)))
    slope = np.tensordot(rng.noise(2), np.gradient(soft), 1) * side * 0.08
    colour = rng.choice([pen, pale, rng.colour()])
    stamp(face, np.clip(colour + (colour + 60) * slope[..., None], 0, 255), mask, x, y)
