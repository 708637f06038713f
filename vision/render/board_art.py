"""A printed game board, seen from straight above."""

import string
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array, Shape
from vision.render.lettering import ink
from vision.render.paint import blend, box, disc, edge_distance, fill, flat, shade, stamp, star
from vision.render.rng import Rng, brightness

_BONUS_TEXTS = (
    ["DOUBLE LETTER SCORE", "TRIPLE LETTER SCORE", "DOUBLE WORD SCORE", "TRIPLE WORD SCORE"],
    ["LETTRE COMPTE DOUBLE", "BONUS ZA LITERE", "MOT COMPTE DOUBLE", "DRIE MAAL WOORD"],
    ["DOUBLE LETTER", "TRIPLE LETTER", "DOUBLE WORD", "TRIPLE WORD"],
    ["2x LETTER", "3x LETTER", "2x WORD", "3x WORD"],
    ["DL", "TL", "DW", "TW"],
    ["2L", "3L", "2W", "3W"],
    ["", "", "", ""],
)
_BONUS_TEXT_ODDS = (6, 2, 3, 1, 1, 1, 5)


def _ground(rng: Rng, tile_colour: Array) -> Array:
    grounds = [
        rng.colour((95, 195), (0.35, 0.95), (0.2, 0.8)),
        rng.colour((22, 55), (0.05, 0.45), (0.55, 0.95)),
        rng.colour(saturation=(0, 0.1), value=(0.65, 1)),
        rng.colour(),
        # The hard case for blanks: a board much the colour of its tiles.
        np.clip(tile_colour * rng.uniform(0.8, 1.2) + 10 * rng.noise(3), 0, 255),
    ]
    return rng.choices(grounds, [5, 5, 3, 4, 3])[0]


def _legible_on(colour: Array, rng: Rng) -> Array:
    pale = rng.chance(0.85 if brightness(colour) < 110 else 0.2)
    return rng.colour(saturation=(0, 0.4), value=(0.8, 1) if pale else (0, 0.3))


def _bonus_layout(shape: Shape, rng: Rng) -> Array:
    """Return 0 for each plain square and 1 to 4 for a bonus, with a board's usual symmetry."""
    rows, cols = np.indices(shape)
    if rng.chance(0.08):
        return (rows + cols) % 2 * rng.choice([0, 0, 1])
    rows, cols = np.minimum(rows, rows[::-1]), np.minimum(cols, cols[:, ::-1])
    kinds = np.zeros((max(shape), max(shape)), int)
    density, diagonals = rng.uniform(0.1, 0.3), rng.chance(0.7)
    for row, col in zip(*np.triu_indices(len(kinds)), strict=True):
        if row == col and diagonals:
            kinds[row, col] = 4 if row == 0 else 3 if row < 5 else rng.randint(1, 3)
        elif rng.chance(density) and not (diagonals and col == row + 1):
            kinds[row, col] = rng.choice([1, 1, 2, 4])
    layout: Array = kinds[np.minimum(rows, cols), np.maximum(rows, cols)]
    return layout


class BoardArt:
    """A board's `picture`, whose `outline` is in squares from the grid's top left corner."""

    def __init__(
        self, shape: Shape, side: int, tile_colour: Array, fonts: Sequence[Path], rng: Rng
    ) -> None:
        self._shape, self._side, self._rng, self._font = shape, side, rng, rng.choice(fonts)
        self._ground = _ground(rng, tile_colour)
        self._line = self._line_colour()
        self._line_width = rng.scale(0.03, 0.17)
        margins = [rng.uniform(0.1, 1.2)] * 4
        for _ in range(rng.choice([0, 1, 1, 2])):
            margins[rng.randrange(4)] = rng.uniform(1.3, 3.2)
        self._margins = [round(margin * side) for margin in margins]
        left, top, right, bottom = self._margins
        rows, cols = shape
        self.outline = box(-left / side, -top / side, cols + right / side, rows + bottom / side)
        self._grid = np.s_[top : top + rows * side, left : left + cols * side]
        rim = rng.choice([self._ground, rng.colour(), rng.colour(value=(0, 0.2))])
        self.picture = flat(top + rows * side + bottom, left + cols * side + right, rim)
        self._print_border()
        self._print_squares()
        self._age()

    def _line_colour(self) -> Array:
        rng = self._rng
        while True:
            options = [
                rng.colour(saturation=(0, 0.2), value=(0.8, 1)),
                rng.colour(value=(0, 0.25)),
                rng.colour(value=(0.4, 1)),
                self._ground * rng.uniform(0.6, 0.92),
            ]
            colour = rng.choices(options, [5, 2, 2, 2])[0]
            if np.abs(colour - self._ground).max() > 14:
                return colour

    def _print_squares(self) -> None:
        rng, side = self._rng, self._side
        rows, cols = self._shape
        left, top = self._margins[:2]
        inside = edge_distance(side, rng.uniform(0.05, 0.25) if rng.chance(0.15) else 0)
        self._within_lines = np.clip((inside - self._line_width / 2) * side + 0.5, 0, 1)
        plain = flat(side, side, self._line)
        blend(plain, self._ground, self._within_lines)
        if rng.chance(0.25):  # A keyline inside each square, much like the edge of a tile.
            keyline = np.clip(1 - np.abs(inside - self._line_width / 2 - 0.02) / 0.035, 0, 1)
            blend(plain, self._ground * rng.uniform(0.4, 0.85), keyline)
        if rng.chance(0.08):
            fill(plain, self._line, star(side / 2, side / 2, side / 8, side / 14, 4))
        half = self._line_width * side / 2
        frame = box(left - half, top - half, left + cols * side + half, top + rows * side + half)
        fill(self.picture, self._line, frame - 0.5)
        self.picture[self._grid] = np.tile(plain, (rows, cols, 1))

        bonuses, layout = self._bonus_sprites(), _bonus_layout(self._shape, rng)
        if rows % 2 and cols % 2 and rng.chance(0.8):
            layout[rows // 2, cols // 2] = len(bonuses)
        turns = rng.choice([0, 0, 1, 2, 3])
        for row, col in np.argwhere(layout):
            colour, alpha = (np.rot90(part, turns) for part in bonuses[layout[row, col] - 1])
            stamp(self.picture, colour, alpha, left + (col + 0.5) * side, top + (row + 0.5) * side)

        if rng.chance(0.4):
            tones = 1 + rng.uniform(0.005, 0.035) * rng.noise(rows, cols)
            shade(self.picture[self._grid], tones.repeat(side, axis=0).repeat(side, axis=1))
        if rng.chance(0.3):  # A raised grid shades each square along two sides.
            ridge = np.roll(self._within_lines, (max(1, side // 16),) * 2, (0, 1))
            gain = 1 - rng.uniform(0.1, 0.45) * np.rot90(self._within_lines - ridge, turns)
            shade(self.picture[self._grid], np.tile(gain, (rows, cols)).astype(np.float32))

    def _bonus_sprites(self) -> list[tuple[Array, Array]]:
        """Return four bonus squares and the centre, each as colour and alpha, two squares wide."""
        rng, side = self._rng, self._side
        colours = [
            rng.colour((185, 235), (0.1, 0.6), (0.7, 1)),
            rng.colour((190, 235), (0.5, 1), (0.35, 0.9)),
            rng.colour((-35, 50), (0.2, 0.8), (0.8, 1)),
            rng.colour((-20, 25), (0.6, 1), (0.55, 1)),
        ]
        if rng.chance(0.35):
            colours = [rng.colour(value=(0.25, 1)) for _ in colours]
        texts = rng.choices(_BONUS_TEXTS, _BONUS_TEXT_ODDS)[0]
        form = rng.choices(["square", "spiked", "dotted", "badge"], [4, 5, 2, 3])[0]
        sprites = []
        for kind, (colour, text) in enumerate(
            zip([*colours, colours[2]], [*texts, ""], strict=True)
        ):
            sprite = flat(2 * side, 2 * side, colour)
            pen = _legible_on(colour, rng)
            words = text.split()
            for line, word in enumerate(words):
                height = side * (0.36, 0.17, 0.14)[len(words) - 1] * (0.8 if form == "badge" else 1)
                mask = ink(
                    self._font, word, height, widest=side * (0.55 if form == "badge" else 0.76)
                )
                y = side + (line - (len(words) - 1) / 2) * height * 1.5
                stamp(sprite, pen, mask, side, y)
            if kind == 4 and rng.chance(0.85):
                size = side * rng.uniform(0.25, 0.45)
                points = rng.choice([5, 5, 5, 4, 8])
                fill(sprite, pen, star(side, side, size, size * rng.uniform(0.38, 0.6), points))
            sprites.append((sprite, self._bonus_outline(form, 2 + kind % 2)))
        return sprites

    def _bonus_outline(self, form: str, spikes: int) -> Array:
        rng, side = self._rng, self._side
        mask, one = np.zeros((2 * side, 2 * side, 1), np.float32), np.ones(1, np.float32)
        if form == "badge":
            inner = side * rng.uniform(0.33, 0.43)
            fill(mask, one, star(side, side, side * 0.46, inner, rng.choice([8, 12])))
            return mask[..., 0]
        if form != "square":
            size = side * rng.uniform(0.07, 0.16)
            for along in (np.arange(spikes) - (spikes - 1) / 2) * side * 0.24:
                edge = side * (0.6 if form == "dotted" else 0.48)
                x, y = side + along, side + edge
                fill(
                    mask,
                    one,
                    disc(x, y, size / 2) if form == "dotted" else star(x, y, size, size, 2),
                )
            mask = np.maximum.reduce([np.rot90(mask, turns) for turns in range(4)])
        stamp(mask, one, self._within_lines, side, side)
        return mask[..., 0]

    def _print_border(self) -> None:
        rng, side = self._rng, self._side
        border = rng.choice([self._ground, self._ground, self._ground * 0.6, rng.colour()])
        rim = 1 + int(min(self._margins) * rng.uniform(0.1, 0.6))
        inner = self.picture[rim:-rim, rim:-rim]
        inner[:] = flat(len(inner), inner.shape[1], border)
        pen, numbered = _legible_on(border, rng), rng.chance(0.35)
        left, top, right, bottom = self._margins
        for turns, (depth, start) in enumerate(
            [(top, left), (right, top), (bottom, right), (left, bottom)]
        ):
            strip = np.rot90(self.picture, turns)[:depth]
            if depth > side * 0.7 and rng.chance(0.8 if depth > 1.2 * side else 0.3):
                self._print_logo(strip, pen)
            if numbered and depth > side * 0.45:
                for index in range(self._shape[1 - turns % 2]):
                    label = str(index + 1) if turns % 2 else string.ascii_uppercase[index]
                    mask = np.rot90(ink(self._font, label, side * 0.26), turns)
                    stamp(strip, pen, mask, start + (index + 0.5) * side, depth - side * 0.27)

    def _print_logo(self, strip: Array, pen: Array) -> None:
        """Print large and small letters beside the grid, which must not pass for another row."""
        rng, side = self._rng, self._side
        depth, length = strip.shape[:2]
        step = side * rng.uniform(0.6, 1.25)
        size, turns = min(step, depth * 0.8), rng.randrange(4)
        x, y = rng.uniform(0.05, 0.5) * length, rng.uniform(size / 2, depth - size / 2)
        boxed, backing = rng.chance(0.5), _legible_on(pen, rng)
        for letter in rng.choices(string.ascii_uppercase, k=rng.randint(5, 9)):
            if boxed:
                fill(strip, backing, box(-1, -1, 1, 1) * size * 0.46 + (x, y))
            stamp(strip, pen, np.rot90(ink(self._font, letter, size * 0.62), turns), x, y)
            x += step
        if depth > 1.2 * side:
            for y in np.arange(0.25 * depth, 0.8 * depth, side / 4.5):
                small_print = ink(self._font, "A-9  B-2  C-2  D-4  E-12", side / 8)
                stamp(strip, pen, small_print, length * 0.84, y)

    def _age(self) -> None:
        rng, side = self._rng, self._side
        height, width = self.picture.shape[:2]
        if rng.chance(0.45):
            left, top = self._margins[:2]
            middle = rng.choice([0.5, 0.5, (self._shape[0] // 2) / self._shape[0]])
            crease = rng.choice([self._ground * 0.25, self._ground * 0.6, self._line])
            half = side * rng.uniform(0.01, 0.07)
            x, y = left + self._shape[1] * side * middle, top + self._shape[0] * side * middle
            folds = [box(0, y - half, width, y + half), box(x - half, 0, x + half, height)]
            for fold in rng.sample(folds, rng.choice([1, 1, 2])):
                fill(self.picture, crease, fold)
        texture = rng.field(height, width, rng.scale(2, 12), rng.choice([1, 1, 8]))
        shade(self.picture, 1 + rng.scale(0.003, 0.05) * texture)

    def glint(self, tile_colour: Array) -> None:
        """Mirror lamps in the wells of a plastic grid, each of which leans its own way."""
        rng, side, (rows, cols) = self._rng, self._side, self._shape
        y, x = np.indices((rows, cols))
        for _ in range(rng.randint(1, 3)):
            angle = rng.choice([0, np.pi / 2, rng.uniform(0, np.pi)]) + rng.gauss(0, 0.05)
            at = (x - rng.uniform(0, cols) + 1j * (y - rng.uniform(0, rows))) * np.exp(1j * angle)
            lit = np.exp(-((at.real / rng.scale(2, 20)) ** 2) - (at.imag / rng.scale(0.5, 3)) ** 2)
            lit *= rng.uniform(0.5, 1.1) * np.exp(rng.uniform(0.1, 0.6) * rng.noise(rows, cols))
            sheen = lit.repeat(side, axis=0).repeat(side, axis=1)
            sheen *= np.tile(self._within_lines, (rows, cols))
            sheen *= 1 + rng.uniform(0.1, 0.4) * rng.field(
                rows * side, cols * side, side * rng.uniform(0.5, 1.2)
            )
            sheen *= 1 + rng.uniform(0, 0.15) * rng.field(
                rows * side, cols * side, 1.5, rng.choice([1, 5])
            )
            lamp = rng.colour((20, 60), (0, 0.35), (0.9, 1))
            lamp = (lamp + tile_colour) / 2 if rng.chance(0.2) else lamp
            blend(self.picture[self._grid], lamp, sheen.clip(0, 0.97))

    def sprite(self) -> Array:
        return cv2.cvtColor(self.picture, cv2.COLOR_RGB2RGBA)
