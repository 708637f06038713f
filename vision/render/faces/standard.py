"""A made-up maker's 52 cards."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, TypeAlias

import cv2
import numpy as np

from vision.arrays import Array
from vision.cards.indexed.names import JOKER, NAMES, RANKS
from vision.render.cards.art import WORDS, Art, oval, pattern, place, write
from vision.render.faces.printing import (
    HEIGHT,
    Printed,
    Typeface,
    filled,
    repeat_upper_half,
    resized,
    thickened,
    trimmed,
)
from vision.render.faces.published import Published
from vision.render.paint import flat, stamp
from vision.render.rng import Rng

Inks: TypeAlias = Literal["usual", "four-colour", "black", "tinted", "drawn"]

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
        inks: Inks = "usual",
        slender: bool = False,  # whether its ranks are tall, narrow and thinly drawn
        beside: bool = False,  # whether the suit is beside the rank, as on a casino's cards
    ) -> None:
        self._seed, self._art, rng = seed, art or Art(), Rng(f"standard {seed}")
        self._width = 2 * round(HEIGHT * rng.uniform(0.61, 0.73) / 2)
        self._paper = rng.colour((20, 60), (0, rng.choice([0.03, 0.15])), (0.9, 1))
        self._black = rng.colour(value=(0.02, 0.2), saturation=(0, 0.4))
        red = rng.colour((345, 372), (0.72, 1), (0.62, 0.98))
        self._inks = [self._black, red, red, self._black]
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
        self._is_dark, self._beside = inks == "black", beside
        self._has_flat_three = bool(published) and rng.chance(0.7 if slender else 0.25)
        if slender:
            self._type = replace(self._type, weight=rng.choice([0, -2, -4, -6]))
            self._rank_height = self._size * rng.uniform(0.52, 0.64)
            self._pip_height = (self._size - self._rank_height) * rng.uniform(0.75, 0.95)
            self._rank_width = self._rank_height * rng.uniform(0.42, 0.62)
            self._x = rng.uniform(5, 14) + self._rank_width * 0.6
        self._choose_inks(inks, rng)
        if beside:
            self._rank_height = HEIGHT * (
                index or rng.choice([0.09, 0.22, 0.22]) + rng.uniform(0, 0.11)
            )
            self._rank_width = min(self._rank_height * rng.uniform(0.6, 1.1), 0.42 * self._width)
            self._pip_height = self._rank_height * rng.uniform(0.7, 1)
            self._size, self._four = 1.5 * self._rank_height, False
            self._x = rng.uniform(6, 20) + self._rank_width * 0.55

    def _choose_inks(self, inks: Inks, rng: Rng) -> None:
        if inks == "drawn":  # suits of its own, as a German pack has
            self._pips = [trimmed(self._art.drawing(rng)[..., 3]) for _ in self._pips]
            self._inks = [
                rng.colour((hue, hue + 40), (0.6, 1), (0.3, 0.8)) for hue in (20, 190, 340, 100)
            ]
        elif inks == "four-colour":
            green, blue = (
                rng.colour(hue, (0.6, 1), (0.35, 0.85)) for hue in ((95, 160), (200, 235))
            )
            amber = rng.colour((18, 48), (0.8, 1), (0.8, 1))
            self._inks[:2] = rng.choice(
                [(green, blue), (green, blue), (blue, amber), (green, amber)]
            )
        elif inks == "tinted":  # as gold foil and old paper are
            self._paper = rng.colour(rng.choice([(30, 55), (0, 360)]), (0.1, 0.6), (0.65, 1))
        elif inks == "black":
            self._paper = rng.colour(saturation=(0, rng.choice([0.2, 0.8])), value=(0.02, 0.25))
            pale, bright = (rng.colour((0, 360), (0, most), (0.6, 1)) for most in (0.6, 1))
            self._black = pale
            red = rng.choice([pale, pale, bright, self._inks[1], self._inks[1]])
            self._inks = [pale, red, red, pale]
        if inks != "usual" and rng.chance(0.4):
            self._pips = [_engraved(pip, rng) for pip in self._pips]

    def face(self, name: str) -> Printed:
        if name == JOKER:
            return self._joker()
        rank, suit = divmod(NAMES["standard"].index(name), 4)
        rng = Rng(f"layout {self._seed}")
        colour, canvas = self._inks[suit], flat(HEIGHT, self._width, self._paper)
        if self._beside and self._rank_height > 0.2 * HEIGHT:
            self._badge(canvas, suit, colour, rng)
        elif rank >= _JACK:
            self._court(canvas, rank, suit, colour, rng)
        elif rank:
            self._spots(canvas, rank, suit, colour, rng)
        else:
            self._ace(canvas, suit, colour, rng)
        glyph, pip = self._rank(rank, rng), self._sized(suit, self._pip_height)
        if self._beside:
            return self._with_suit_beside(canvas, glyph, pip, colour, rng)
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

    def _with_suit_beside(
        self, canvas: Array, glyph: Array, pip: Array, colour: Array, rng: Rng
    ) -> Printed:
        x = max(self._x, glyph.shape[1] / 2 + 6)
        gap = (glyph.shape[1] + pip.shape[1]) / 2 + self._rank_height * rng.uniform(0.05, 0.3)
        widest = self._width - rng.uniform(6, 16) - x - pip.shape[1] / 2
        is_in_corner = self._rank_height > 0.2 * HEIGHT and rng.chance(0.6)
        gap = widest if is_in_corner else min(gap, widest)
        y = self._top + self._rank_height / 2
        for end in (canvas, canvas[::-1, ::-1]):
            end[: round(2 * y - self._top + 4), : round(x + gap + pip.shape[1] / 2 + 4)] = (
                self._paper
            )
            stamp(end, colour, glyph, x, y)
            stamp(end, colour, pip, x + gap, y)
        # Its place is nearer the rank, so that it is always in the left half of the card.
        middle = min(x + 0.35 * gap, 0.45 * self._width)
        return Printed.of(canvas, [(middle, y, max(self._size, gap), 1.6 * gap, self._rank_height)])

    def back(self) -> Printed:
        """A pale back, strewn with suit signs."""
        rng, canvas = Rng(f"back {self._seed}"), flat(HEIGHT, self._width, self._paper)
        step, edge = rng.uniform(20, 50), rng.uniform(14, 30)
        _frame(canvas, edge - 4, edge - 4, rng.choice(self._inks))
        for y in np.arange(edge + step / 2, HEIGHT / 2, step):
            for x in np.arange(edge + step / 2, self._width - edge - step / 4, step):
                suit = rng.randrange(4)
                stamp(canvas, self._inks[suit], self._sized(suit, 0.7 * step), x, y)
        repeat_upper_half(canvas)
        return Printed.of(canvas, [])

    def _badge(self, canvas: Array, suit: int, colour: Array, rng: Rng) -> None:
        """What has room between two very large indices: a barcode, a pip, a word or nothing."""
        x, y, kind = self._width / 2, HEIGHT / 2, rng.randrange(5)
        if kind < 2:
            bars = np.rot90((rng.noise(1, 30) > 0).astype(np.float32), kind)
            bars = resized(bars, rng.uniform(60, 150), rng.uniform(50, 85))
            stamp(canvas, self._black, bars, x, y)
        elif kind == 2:
            stamp(canvas, colour, self._sized(suit, rng.uniform(50, 90)), x, y)
        elif kind == 3:
            write(canvas, self._type.font, rng.choice(WORDS), self._black, x, y, 22)

    def _joker(self) -> Printed:
        rng = Rng(f"joker {self._seed}")
        canvas, colour = flat(HEIGHT, self._width, self._paper), rng.choice(self._inks)
        size = self._width * rng.uniform(0.6, 0.95)
        place(canvas, self._art.drawing(rng), self._width / 2, HEIGHT / 2, size)
        if self._source and rng.chance(0.3):
            canvas[:] = self._paper
            self._court(canvas, _JACK, rng.randrange(4), colour, rng)
        word = rng.choice(["JOKER"] * 5 + ["JOLLY", "Joker"])
        if rng.chance(0.25):
            letters = np.rot90(self._type.glyph(word, rng), -1)
        else:
            each = [resized(self._type.glyph(letter, rng), 60, 60) for letter in word]
            letters = np.vstack([np.pad(one, ((0, 14), (0, 0))) for one in each])[:-14]
        letters = resized(letters, rng.uniform(14, 28), rng.uniform(80, 150))
        height, width = letters.shape
        x, y = rng.uniform(6, 16) + width / 2, self._top + height / 2
        columns = (x, self._width - 1 - x)[: 1 + (self._four and rng.chance(0.5))]
        for end in (canvas, canvas[::-1, ::-1]):
            for at in columns:
                stamp(end, self._paper, np.ones((height + 8, width + 8), np.float32), at, y)
                stamp(end, colour, letters, at, y)
        return Printed.of(canvas, [(at, y, 0.8 * height, width, height) for at in columns])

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
        if text == "3" and self._has_flat_three:
            glyph = _flat_three(rng)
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
        beside = min(self._x + self._rank_width * 0.6, self._width / 3)
        left = round(rng.choice([rng.uniform(0, 14), rng.uniform(0, beside), beside]))
        top = round(rng.uniform(0, 26))
        inside = canvas[top : HEIGHT - top, left : self._width - left]
        rows, cols = inside.shape[:2]
        if self._source:
            figure = cv2.resize(self._source.figure(rank, suit), (cols, rows))
            figure = figure[:, :: rng.choice([1, -1])] / 255
            if self._is_dark:
                inside += (colour - inside) * (1 - figure.mean(axis=2, keepdims=True))
            else:
                inside *= figure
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


def _flat_three(rng: Rng) -> Array:
    """The 3 of many packs, whose top is a Z's. Few fonts have it."""
    mask, waist = np.zeros((130, 110), np.float32), rng.uniform(48, 60)
    turn, half = np.linspace(-1.8, 2.8, 20), (112 - waist) / 2
    bowl = np.column_stack([55 + 31 * np.cos(turn), waist + half + half * np.sin(turn)])
    line = np.array([(27, 16 + rng.choice([0, 16])), (27, 16), (82, 16), *bowl]).round()
    cv2.polylines(mask, [line.astype(np.int32)], False, (1,), rng.randint(6, 15))
    return trimmed(mask)


def _engraved(pip: Array, rng: Rng) -> Array:
    """Return the pip with a solid rim, and shading or hatching inside it."""
    rim = thickened(1 - np.pad(pip, 4), 8)[4:-4, 4:-4]
    shading = rng.uniform(0.5, 0.9) + 0.3 * rng.field(len(pip), pip.shape[1], rng.scale(3, 20))
    return np.asarray(pip * np.maximum(rim, shading.clip(0.2, 1)))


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
