"""A made-up maker's 52 cards."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array
from vision.cards.indexed.names import NAMES, RANKS
from vision.render.cards.art import WORDS, Art, oval, pattern, place, write
from vision.render.faces.printing import (
    HEIGHT,
    Printed,
    Typeface,
    filled,
    repeat_upper_half,
    resized,
)
from vision.render.faces.published import Published
from vision.render.paint import flat, stamp
from vision.render.rng import Rng

_SIDES, _INNER = [(-1, -1), (1, -1)], [(-1, -1 / 3), (1, -1 / 3)]
_MIDDLE = [(-1, 0), (1, 0)]
# Where the pips go on a two and upwards, from -1 to 1. The lower half repeats the upper.
_PIPS: tuple[Sequence[tuple[float, float]], ...] = (
    [(0, -1)],
    [(0, -1), (0, 0)],
    _SIDES,
    [*_SIDES, (0, 0)],
    [*_SIDES, *_MIDDLE],
    [*_SIDES, *_MIDDLE],
    [*_SIDES, *_MIDDLE, (0, -0.5)],
    [*_SIDES, *_INNER, (0, 0)],
    [*_SIDES, *_INNER, (0, -2 / 3)],
)
_SEVEN, _JACK = RANKS.index("7"), RANKS.index("J")


class StandardMaker:
    """The seed fixes the lettering, the layout and the inks, and these may be told instead."""

    def __init__(
        self,
        seed: int,
        art: Art | None = None,
        published: Sequence[Published] = (),
        *,
        letters: str | None = None,  # the ace's and the courts', such as `1VDR`
        four: bool | None = None,
        index: float | None = None,  # its height, as a share of the card's
    ) -> None:
        self._seed, self._art, rng = seed, art or Art(), Rng(f"standard {seed}")
        self._width = 2 * round(HEIGHT * rng.uniform(0.61, 0.73) / 2)
        self._paper = rng.colour((20, 60), (0, rng.choice([0.03, 0.15])), (0.9, 1))
        self._black = rng.colour(value=(0.02, 0.2), saturation=(0, 0.4))
        self._red = rng.colour((345, 372), (0.72, 1), (0.62, 0.98))
        self._letters = letters or rng.choices(["AJQK", "ABDK", "1VDR", "AVDR"], [6, 6, 4, 1])[0]
        self._four = rng.chance(0.4) if four is None else four
        jumbo = rng.chance(0.14)
        self._size = HEIGHT * (index or rng.scale(*((0.24, 0.36) if jumbo else (0.13, 0.235))))
        self._rank_height = self._size * rng.uniform(0.47, 0.62)
        self._pip_height = (self._size - self._rank_height) * rng.uniform(0.72, 0.94)
        self._rank_width = self._rank_height * rng.uniform(0.48, 0.9)
        self._type = Typeface(
            rng.choice(self._art.fonts), rng.choice([0, 0, 0, 2, 4, 6]), 0, rng.uniform(0, 2.2)
        )
        self._pip_shape = rng.uniform(0.72, 1.02)
        self._x = rng.uniform(5, 17) + self._rank_width * 0.6
        self._top = rng.uniform(9, 24)
        self._pip_size = rng.uniform(48, 76) * (0.65 if self._size > HEIGHT * 0.24 else 1)
        self._source = rng.choice(published) if published else None
        borrowed = rng.choice(published) if published and rng.chance(0.6) else None
        self._pips = [borrowed.pip(suit) if borrowed else _pip(suit, rng) for suit in range(4)]

    def face(self, name: str) -> Printed:
        rank, suit = divmod(NAMES["standard"].index(name), 4)
        rng = Rng(f"layout {self._seed}")
        colour = self._red if suit in (1, 2) else self._black
        canvas = flat(HEIGHT, self._width, self._paper)
        if rank >= _JACK:
            self._court(canvas, rank, suit, colour, rng)
        elif rank:
            self._spots(canvas, rank, suit, colour, rng)
        else:
            self._ace(canvas, suit, colour, rng)
        glyph, pip = self._rank(rank, rng), self._sized(suit, self._pip_height)
        width = max(glyph.shape[1], pip.shape[1])
        columns = (self._x, self._width - 1 - self._x)[: 1 + self._four]
        for end in (canvas, canvas[::-1, ::-1]):
            for x in columns:
                if rank >= _JACK:
                    clear = np.s_[max(0, round(x - width / 2 - 3)) : round(x + width / 2 + 3)]
                    end[: round(self._top + self._size + 4), clear] = self._paper
                stamp(end, colour, glyph, x, self._top + len(glyph) / 2)
                stamp(end, colour, pip, x, self._top + self._size - len(pip) / 2)
        y = self._top + self._size / 2
        return Printed.of(canvas, [(x, y, self._size, width, self._size) for x in columns])

    def joker(self) -> Printed:
        rng = Rng(f"joker {self._seed}")
        canvas, colour = (
            flat(HEIGHT, self._width, self._paper),
            rng.choice([self._red, self._black]),
        )
        for row, letter in enumerate("JOKER"):
            write(canvas, self._type.font, letter, colour, self._x, self._top + 10 + 26 * row, 21)
        repeat_upper_half(canvas)
        place(canvas, self._art.drawing(rng), self._width / 2, HEIGHT / 2, self._width * 0.7)
        return Printed.of(canvas, [])

    def _rank(self, rank: int, rng: Rng) -> Array:
        text = (self._letters[0], *RANKS[1:_JACK], *self._letters[1:])[rank]
        if text == "10":
            one = self._type.glyph(rng.choice("11I"), rng)
            one = np.ones((9, 1), np.float32) if rng.chance(0.3) else one
            stroke = min(one.shape[1] / len(one) * rng.uniform(50, 90), 38)
            zero = resized(self._type.glyph("O", rng), rng.uniform(44, 62), 96)
            gap = np.zeros((96, rng.randint(5, 13)), np.float32)
            glyph = np.hstack([resized(one, max(stroke, 10), 96), gap, zero])
            return resized(glyph, self._rank_width * rng.uniform(1.05, 1.4), self._rank_height)
        if text == "1" and rng.chance(0.2):
            text = "I"
        glyph = self._type.glyph(text, rng)
        natural = np.clip(glyph.shape[1] / len(glyph) / 0.72, 0.35, 1.15)
        if text == "J":
            natural = max(natural, rng.uniform(0.6, 0.95))
        tail = rng.uniform(1, 1.12) if text == "Q" else 1
        return resized(glyph, self._rank_width * natural, self._rank_height * tail)

    def _sized(self, suit: int, height: float) -> Array:
        return resized(self._pips[suit], height * self._pip_shape * (1.08, 0.9, 1, 1)[suit], height)

    def _spots(self, canvas: Array, rank: int, suit: int, colour: Array, rng: Rng) -> None:
        pip, middle = self._sized(suit, self._pip_size), self._width / 2
        clear = self._x + self._rank_width * 0.6 + pip.shape[1] / 2 + rng.uniform(-2, 8)
        across = max(middle - clear, pip.shape[1] * 0.55)
        down = HEIGHT / 2 - len(pip) / 2 - self._top - rng.uniform(0, 24)
        if self._size > HEIGHT * 0.24:
            down *= 0.75
        if rng.chance(0.12):
            _frame(canvas, self._x + self._rank_width * 0.7, self._top + 4, rng.colour())
        for x, y in _PIPS[rank - 1]:
            stamp(canvas, colour, pip, middle + x * across, HEIGHT / 2 + y * down)
            if y:
                stamp(canvas, colour, pip[::-1], middle - x * across, HEIGHT / 2 - y * down)
        if rank == _SEVEN:
            stamp(canvas, colour, pip, middle, (HEIGHT - down) / 2)

    def _ace(self, canvas: Array, suit: int, colour: Array, rng: Rng) -> None:
        middle, size = self._width / 2, self._pip_size * rng.choice([1, 1, rng.uniform(1, 2.4)])
        stamp(canvas, colour, self._sized(suit, size), middle, HEIGHT / 2)
        if rng.chance(0.3):
            place(canvas, self._art.drawing(rng), middle, HEIGHT / 2, size * 0.5)
            for y in rng.sample([70, 265, 285, 305], 2):
                words = rng.choice(WORDS).upper()
                write(canvas, self._type.font, words, colour, middle, y, rng.uniform(7, 14))

    def _court(self, canvas: Array, rank: int, suit: int, colour: Array, rng: Rng) -> None:
        beside = self._x + self._rank_width * 0.6
        left = round(rng.choice([rng.uniform(0, 14), rng.uniform(0, beside), beside]))
        top = round(rng.uniform(0, 26))
        inside = canvas[top : HEIGHT - top, left : self._width - left]
        rows, cols = inside.shape[:2]
        if self._source:
            figure = cv2.resize(self._source.figure(rank, suit), (cols, rows))
            inside *= figure[:, :: rng.choice([1, -1])] / 255
        else:
            own = Rng(f"court {self._seed} {rank} {suit}")
            robe = pattern(rows // 3, cols, 22, own.colour(), own.colour(), own)
            inside[rows // 3 :][: len(robe)] = robe
            place(inside, self._art.drawing(own), cols * 0.55, rows * 0.24, cols * 0.65)
            stamp(inside, colour, self._sized(suit, 44), max(beside - left, 0) + 26, 38)
            repeat_upper_half(canvas)
        if rng.chance(0.3):  # French courts have names.
            name = np.rot90(self._type.glyph(rng.choice(WORDS).upper()[:6], rng), -1)
            name = resized(name, rng.uniform(10, 17), rng.uniform(45, 75))
            for end in (canvas, canvas[::-1, ::-1]):
                stamp(end, self._black, name, self._width - self._x, 50 + self._four * self._size)
        if rng.chance(0.3):
            self._notched_frame(canvas, beside + rng.uniform(3, 7), rng.colour() / 2)
        elif rng.chance(0.5):
            _frame(canvas, max(left, rng.choice([self._x, 9])), max(top, 12), rng.colour() / 2)

    def _notched_frame(self, canvas: Array, inner: float, colour: Array) -> None:
        foot, outer = self._top + self._size + 8, self._x - self._rank_width / 2
        across = np.array([self._width / 2, inner, inner, outer, outer])
        down = np.array([self._top, self._top, foot, foot, HEIGHT / 2])
        for x in (across, self._width - 1 - across)[: 1 + self._four]:
            for line in (np.array([x, down]), np.array([self._width - 1 - x, HEIGHT - 1 - down])):
                cv2.polylines(canvas, [line.T.round().astype(np.int32)], False, colour.tolist())


def _frame(canvas: Array, left: float, top: float, colour: Array) -> None:
    far = canvas.shape[1] - 1 - round(left), HEIGHT - 1 - round(top)
    cv2.rectangle(canvas, (round(left), round(top)), far, colour.tolist(), 2)


def _pip(suit: int, rng: Rng) -> Array:
    turn = np.linspace(0, 2 * np.pi, 48)
    cos, sin = np.cos(turn), np.sin(turn)
    drop = 13 * cos - 5 * np.cos(2 * turn) - 2 * np.cos(3 * turn) - np.cos(4 * turn)
    heart = np.stack([np.sign(sin) * np.abs(sin) ** rng.uniform(1.9, 3), -drop / 16], axis=1)
    foot = rng.uniform(0.18, 0.42)
    stem = np.array([(0, -0.2), (0.07, 0.65), (foot, 1), (-foot, 1), (-0.07, 0.65)])
    if suit == 0:
        leaf = rng.uniform(0.37, 0.47)
        leaves = [oval(x, y, leaf, leaf) for x, y in ((0, -0.55), (-0.5, 0.2), (0.5, 0.2))]
        return filled(*leaves, oval(0, 0, 0.2, 0.25), stem)
    if suit == 1:
        ring = np.stack([cos, sin], axis=1)
        return filled(np.sign(ring) * np.abs(ring) ** rng.uniform(1.9, 2.7))
    return filled(heart) if suit == 2 else filled(-heart * 0.85 - (0, 0.05), stem)
