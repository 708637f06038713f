"""What one set's tiles look like."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array
from vision.render.lettering import ink
from vision.render.paint import blend, box, disc, edge_distance, fill, stamp, star
from vision.render.rng import Rng, brightness

_WHITE = np.full(3, 255, np.float32)
_ACCENTED = "AEIOUCNSZL"


def _material(rng: Rng) -> tuple[Array, bool]:
    """Return a face colour, and whether it is wood."""
    kind = rng.choices(["ivory", "white", "wood", "dark wood", "black", "any"], [7, 2, 7, 2, 1, 2])
    colour = {
        "ivory": rng.colour((35, 62), (0.08, 0.55), (0.78, 1)),
        "white": rng.colour(saturation=(0, 0.08), value=(0.8, 1)),
        "wood": rng.colour((18, 44), (0.2, 0.65), (0.55, 0.95)),
        "dark wood": rng.colour((-10, 28), (0.45, 0.85), (0.25, 0.6)),
        "black": rng.colour(saturation=(0, 0.5), value=(0.06, 0.25)),
        "any": rng.colour(saturation=(0.2, 0.9), value=(0.4, 1)),
    }[kind[0]]
    return colour, "wood" in kind[0]


def _ink_for(face: Array, rng: Rng) -> Array:
    while True:
        if brightness(face) < 110 and rng.chance(0.8):
            colour = rng.colour((30, 60), (0, 0.5), (0.75, 1))
        elif rng.chance(0.62):
            colour = rng.colour(saturation=(0, 0.6), value=(0.02, 0.25))
        else:
            colour = rng.colour(saturation=(0.35, 1), value=(0.25, 0.95))
        if abs(brightness(colour) - brightness(face)) > 38:
            return colour


class TileArt:
    """One set's design. Lengths are in squares, or in tile widths where they lie on a tile."""

    def __init__(self, rng: Rng, fonts: Sequence[Path], wear: float, marked: bool = False) -> None:
        """A `marked` set's blanks may have a knot, a scratch, a dimple or a nought."""
        self._marked = marked
        self.face, wooden = _material(rng)
        self.ink = _ink_for(self.face, rng)
        self.font = rng.choice(fonts)
        self.width = rng.uniform(0.84, 1)
        self.thickness = (
            rng.uniform(0.12, rng.choice([0.3, 0.3, 0.48])) if rng.chance(0.88) else 0.02
        )
        self.sloppiness = rng.uniform(0.005, 0.025 + 0.04 * wear)
        self._corner = rng.uniform(0.01, 0.16)
        self._bevel = rng.scale(0.02, 0.14), rng.uniform(0, 0.35), rng.uniform(-0.25, 0.25)
        self._lit_from = rng.uniform(0, 2 * np.pi)
        self._grain = rng.uniform(0.01, 0.07) if wooden else 0.005
        self._variety = rng.uniform(0.02, 0.09) if wooden else rng.uniform(0, 0.03)
        self._letter_height = rng.uniform(0.35, 0.68)
        self._stretch = rng.uniform(0.8, 1.2)
        self._weight = rng.uniform(0.38, 0.6)
        self._hairlines = rng.uniform(0.3, 0.8) if rng.chance(0.2) else 0
        self._value_height = rng.uniform(0.12, 0.26) if rng.chance(0.85) else 0
        self._value_tucked = rng.chance(0.3)
        self._value_at = rng.uniform(0.74, 0.86), rng.uniform(0.68, 0.85)
        nudge = rng.uniform(0, 0.08) if self._value_height else 0
        self._letter_at = 0.5 - nudge, 0.5 - nudge * rng.random()
        self._plain_i = rng.chance(0.3)
        self._accents = rng.chance(0.3)
        self._worn = wear * rng.uniform(0.2, 0.9) if rng.chance(0.25) else 0
        self._engraved = rng.uniform(0, 0.5) if rng.chance(0.4) else 0
        self._framed = rng.chance(0.08)

    def sprite(self, letter: str, side: int, rng: Rng) -> Array:
        """Return one tile's top as RGBA. `*` is a blank or the back of a tile."""
        inside = edge_distance(side, self._corner)
        tint = 1 + self._variety * (rng.gauss() + 0.25 * rng.noise(3))
        grain = rng.field(side, side, rng.uniform(1.2, 4), streak=10)
        gain = self._relief(inside) + self._grain * (grain if rng.chance(0.5) else grain.T)
        face = (self.face * tint * gain[..., None]).astype(np.float32)
        if self._framed:
            blend(face, self.ink, 0.6 * _ring(inside, 0.07))
        if letter == "*":
            self._mark_blank(face, inside, rng)
        else:
            self._print(face, letter, rng)
        return np.dstack([face, np.clip(inside * side + 0.5, 0, 1)]).astype(np.float32)

    def _relief(self, inside: Array) -> Array:
        width, contrast, rim = self._bevel
        slope = np.clip(1 - inside / width, 0, 1)
        down, across = np.gradient(inside * len(inside))
        facing = across * np.cos(self._lit_from) + down * np.sin(self._lit_from)
        gain: Array = 1 + slope * (contrast * facing + min(rim, 0.12) - 0.05)
        return gain

    def _print(self, face: Array, letter: str, rng: Rng) -> None:
        side = len(face)
        height = self._letter_height * side
        x, y = (side * (at + rng.gauss(0, 0.012)) for at in self._letter_at)
        glyph = self._glyph(letter, height, 0.8 * side)
        if rng.chance(self._worn):
            rubbed = rng.field(len(glyph), glyph.shape[1], side / 9) * 0.4 + rng.uniform(0.35, 0.9)
            glyph = glyph * np.clip(rubbed, 0.22, 1)
        if self._engraved:
            stamp(face, _WHITE, glyph * self._engraved, x + 1, y + 1)
        stamp(face, self.ink, glyph, x, y)
        if self._accents and letter in _ACCENTED and rng.chance(0.3):
            for mark in _accent(letter, rng):
                fill(face, self.ink, mark * height + (x, y))
        if self._value_height:
            value = self._value(letter, rng)
            digits = ink(self.font, value, self._value_height * side, widest=0.28 * side)
            at = side * self._value_at[0], side * self._value_at[1]
            if self._value_tucked:  # like a subscript, where it can pass for part of the letter
                beside = (
                    x + (glyph.shape[1] + digits.shape[1]) / 2 - 2 + side * rng.uniform(0, 0.04)
                )
                at = min(beside, 0.86 * side), y + height * (self._value_at[1] - 0.42)
            stamp(face, self.ink, digits, *at)

    def _value(self, letter: str, rng: Rng) -> str:
        return rng.choice(["1", "1", "1", "1", "2", "2", "3", "4", "5", "6", "8", "9", "10"])

    def _outline(self, letter: str, height: float, widest: float) -> Array:
        """Return the letter as its font draws it."""
        large = ink(self.font, letter, height, self._stretch, widest)
        if letter == "I" and self._plain_i:
            return np.ones((len(large), max(2, round(large[len(large) // 2].sum()))), np.float32)
        return large

    def _glyph(self, letter: str, height: float, widest: float) -> Array:
        large = self._outline(letter, 2 * height, 2 * widest)
        if self._hairlines:  # Level strokes fade, as in a face with thick and thin.
            upright = cv2.morphologyEx(large, cv2.MORPH_OPEN, np.ones((round(height * 0.4), 1)))
            thinned = np.maximum(upright, cv2.erode(large, np.ones((round(height * 0.11) + 1, 1))))
            large = cv2.addWeighted(large, 1 - self._hairlines, thinned, self._hairlines, 0)
        # Blurring and cutting again makes the strokes a little thicker or thinner than the font's.
        soft = cv2.GaussianBlur(np.pad(large, 4), (0, 0), height / 20)
        cut = np.clip((soft - self._weight) * 3 + 0.75, 0, 1)
        recut: Array = 0.3 * np.pad(large, 4) + 0.7 * cut
        return cv2.resize(recut, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)

    def _mark_blank(self, face: Array, inside: Array, rng: Rng) -> None:
        side = len(face)
        if self._marked and rng.chance(0.4):
            self._blemish(face, rng)
            return
        match rng.choices(["plain", "hollow", "sticker", "emblem"], [16, 2, 1, 1])[0]:
            case "hollow":
                blend(face, self.face * 0.6, rng.uniform(0.2, 0.7) * _ring(inside, 0.12))
            case "sticker":
                edge = rng.uniform(0.12, 0.28) * side
                paper = rng.colour(saturation=(0, 0.15), value=(0.85, 1))
                fill(face, paper, box(edge, edge, side - edge, side - edge))
            case "emblem":
                size = rng.uniform(0.06, 0.2) * side
                fill(face, self.ink, star(side / 2, side / 2, size, size / 2, rng.randint(4, 8)))

    def _blemish(self, face: Array, rng: Rng) -> None:
        side, dark = len(face), self.face * rng.uniform(0.4, 0.8)
        x, y = (side * rng.uniform(0.25, 0.75) for _ in "xy")
        match rng.randrange(5):
            case 0:
                fill(face, rng.choice([dark, self.ink]), disc(x, y, side * rng.uniform(0.03, 0.09)))
            case 1:
                nought = ink(self.font, "0", side * rng.uniform(0.12, 0.24))
                stamp(face, self.ink, nought, side * self._value_at[0], side * self._value_at[1])
            case 2:
                grain = rng.field(side, side, rng.uniform(2, 7), rng.uniform(3, 12))
                blend(face, dark, np.rot90(0.4 * grain, rng.randrange(2)).clip(0, 0.7))
            case 3:
                ends = (np.array([x, y]) + side * 0.22 * rng.noise(rng.randint(2, 4), 2)).round()
                cv2.polylines(face, [ends.astype(np.int32)], False, dark.tolist(), 1, cv2.LINE_AA)
            case _:  # the dimple that a mould leaves
                y, x = np.indices((side, side)) / side - 0.5
                dimple = _ring(np.hypot(x, y), rng.uniform(0.08, 0.33))
                blend(face, dark, rng.uniform(0.15, 0.5) * dimple)


def _ring(inside: Array, depth: float) -> Array:
    return np.asarray(np.clip(1 - np.abs(inside - depth) / 0.03, 0, 1))


def _accent(letter: str, rng: Rng) -> list[Array]:
    """Return an accent as polygons, since fonts may lack it, in letter heights from the centre."""
    stroke = np.array([(-0.1, 0.08), (0.08, -0.1), (0.2, -0.08), (-0.02, 0.09)])
    if letter == "L":
        return [stroke * 1.7 + (-0.26, 0)]
    marks = [[stroke + (0, -0.68)], [disc(0, -0.68, 0.08)]]
    if letter in "AEIOU":
        marks.append([disc(-0.16, -0.66, 0.08), disc(0.16, -0.66, 0.08)])
    if letter in "AEC":
        marks.append([stroke * (-1, 1.3) + (0.25, 0.6)])
    if letter == "N":
        marks.append([box(-0.25, -0.73, 0.25, -0.63)])
    return rng.choice(marks)
