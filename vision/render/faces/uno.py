"""Made-up cards in the manner of Uno's: four colours, a slanted oval and two indices."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.cards.indexed.names import COLOURS, WILDS
from vision.render.cards.art import Art, oval, write
from vision.render.faces.printing import (
    HEIGHT,
    MASTER,
    Printed,
    Typeface,
    filled,
    repeat_upper_half,
    resized,
    thickened,
    trimmed,
)
from vision.render.paint import blend, box, fill, flat, stamp
from vision.render.rng import Rng
from vision.render.tabletop import turned

OTHER_WILD = "other-wild"  # Shuffle Hands, Swap Hands or a blank one, which have a wild's index

_SIZE_OVER_DIGIT = 1.7  # makes an index about as large, beside its card, as a playing card's


class UnoMaker:
    """The seed fixes the lettering, the layout and the inks. The old design's oval is `solid`."""

    def __init__(self, seed: int, art: Art | None = None, *, solid: bool | None = None) -> None:
        self._seed, rng = seed, Rng(f"uno {seed}")
        self._width = 2 * round(HEIGHT * rng.uniform(0.62, 0.68) / 2)
        self._white = rng.colour((20, 60), (0, 0.08), (0.92, 1))
        self._black = rng.colour(saturation=(0, 0.3), value=(0.02, 0.16))
        self._inks = (
            rng.colour((347, 372), (0.72, 1), (0.68, 1)),
            rng.colour((40, 58), (0.65, 1), (0.85, 1)),
            rng.colour((85, 165), (0.6, 1), (0.36, 0.8)),
            rng.colour((196, 228), (0.65, 1), (0.55, 1)),
        )
        self._solid = rng.chance(0.45) if solid is None else solid
        self._plain = solid is None and rng.chance(0.08)  # with no oval at all
        self._border = rng.randint(11, 21) * rng.chance(0.95)
        self._edge = self._black if rng.chance(0.06) else self._white
        font, weight = rng.choice((art or Art()).fonts), rng.choice([0, 2, 4, 6, 8])
        slant = rng.choice([0, 0, rng.uniform(0.1, 0.25)])
        self._type = Typeface(font, weight, slant, rng.uniform(0, 1.5))
        self._digit, self._stretch = rng.uniform(32, 50), rng.uniform(0.85, 1.2)
        self._inset = self._border + rng.uniform(6, 13), self._border + rng.uniform(7, 16)
        self._rim = rng.choice([0, 0, 1, 2, 3]), rng.choice([0, 0, 1.5, 3])
        self._lettered = solid is None and rng.chance(0.06)  # as the earliest packs are
        self._haloed = solid is None and rng.chance(0.22)  # a white line around a dark one

    def face(self, name: str) -> Printed:
        if name == OTHER_WILD:
            return self._other_wild()
        colour, _, symbol = ("", "", name) if name in WILDS else name.partition("-")
        ground = self._inks[COLOURS.index(colour)] if colour else self._black
        rng = Rng(f"layout {self._seed}")
        canvas = self._ground(ground)
        ring = self._oval(rng)
        centre = np.array([self._width, HEIGHT]) / 2
        if not self._plain:
            fill(canvas, self._white, centre + ring)
            if not self._solid and (colour or self._seed % 5 < 2):
                fill(canvas, ground, centre + ring * rng.uniform(0.9, 0.95))
        mask = self._symbol(symbol, Rng(f"symbol {self._seed}"))
        underlined = rng.uniform(1.2, 1.3) if symbol in "69" else 1
        height = self._digit * (underlined if symbol.isdigit() else rng.uniform(0.95, 1.25))
        if "draw" in symbol:
            height = self._digit * rng.uniform(0.85, 1)
        small = resized(mask, height * mask.shape[1] / len(mask), height)
        x, y = self._inset[0] + small.shape[1] / 2, self._inset[1] + height / 2
        if symbol == "wild" and not self._lettered:
            scale = height / np.ptp(ring[:, 1]) * 1.1
            fill(canvas, self._white, ring * scale * rng.uniform(1, 1.12) + (x, y))
            self._quarters(canvas, ring * scale * 0.9, np.array([x, y]))
        elif self._haloed or (not colour and self._seed % 7 < 3):
            gap = rng.choice([4, 6])
            for ink, reach in ((self._white, gap + rng.choice([4, 6])), (self._black, gap)):
                stamp(canvas, ink, thickened(np.pad(small, 8), reach), x, y)
            stamp(canvas, self._white, small, x, y)
        else:
            self._embossed(canvas, small, self._white, np.array([x, y]), *self._rim)
        repeat_upper_half(canvas)
        if symbol == "wild":
            self._quarters(canvas, ring * 0.93, centre)
            if self._lettered or self._seed % 11 > 8:
                word = resized(self._type.glyph("WILD", rng), rng.uniform(120, 165), 46)
                self._embossed(canvas, word, self._white, centre, 4, 2)
        elif "draw" in symbol and rng.chance(0.85):
            self._little_cards(canvas, [ground] * 2 if colour else list(self._inks))
        else:
            large = rng.uniform(95, 135) * underlined
            ink = ground if self._solid and not self._plain else self._white
            mask = resized(mask, min(large * mask.shape[1] / len(mask), 150), large)
            self._embossed(canvas, mask, ink, centre, rng.randint(0, 6), rng.uniform(0, 6))
        size = self._digit * _SIZE_OVER_DIGIT
        return Printed.of(canvas, [(x, y, size, small.shape[1], height)])

    def _other_wild(self) -> Printed:
        wild, rng = self.face("wild"), Rng(f"other {self._seed}")
        canvas, centre = wild.picture.astype(np.float32), np.array([self._width, HEIGHT]) / 2
        ring = self._oval(Rng(f"layout {self._seed}"))
        fill(canvas, self._white, centre + ring)
        fill(canvas, ground := rng.choice([self._white, self._black]), centre + 0.94 * ring)
        if ground is self._black or rng.chance(0.5):
            card, spin = box(-1, -1.45, 1, 1.45) * rng.uniform(15, 23), rng.uniform(0, 2)
            for number, ink in enumerate(rng.sample(self._inks, 4)):
                at = centre + turned(np.array([50, 0]), spin + number * np.pi / 2) * (1, 1.3)
                shape = turned(card, rng.gauss(0, 0.3))
                fill(canvas, self._white + self._black - ground, at + shape)
                fill(canvas, ink, at + 0.82 * shape)
        return Printed(canvas.clip(0, 255).astype(np.uint8), wild.indices)

    def back(self) -> Printed:
        rng = Rng(f"back {self._seed}")
        canvas, centre = self._ground(self._black), np.array([self._width, HEIGHT]) / 2
        fill(canvas, self._inks[0], centre + self._oval(rng))
        word = self._type.glyph("".join(rng.sample("VNODC", 3)), rng)
        word = np.pad(resized(word, 200, 80), ((80, 80), (20, 20)))
        spin = cv2.getRotationMatrix2D((120, 120), rng.uniform(10, 80), 1)
        word = cv2.warpAffine(word, spin, (240, 240))
        self._embossed(canvas, word, self._inks[1], centre, 5, 4)
        write(canvas, self._type.font, "R", self._white, self._width - 45, 250, 8)
        return Printed.of(canvas, [])

    def _ground(self, colour: Array) -> Array:
        canvas, edge, radius = flat(HEIGHT, self._width, self._edge), self._border, 11
        inner = box(
            edge + radius, edge + radius, self._width - edge - radius, HEIGHT - edge - radius
        )
        corners = np.vstack([oval(x, y, radius, radius) for x, y in inner]).astype(np.float32)
        fill(canvas, colour, cv2.convexHull(corners)[:, 0])
        return canvas

    def _oval(self, rng: Rng) -> Array:
        ring = turned(oval(0, 0, rng.uniform(76, 88), 150), rng.uniform(0.42, 0.56))
        room = self._width / 2 - self._border + rng.uniform(-5, 3)
        return np.asarray(ring * (room / ring[:, 0].max(), rng.uniform(0.88, 1)))

    def _quarters(self, canvas: Array, ring: Array, centre: Array) -> None:
        for quarter, ink in enumerate((2, 3, 0, 1) if self._seed % 2 else (1, 2, 0, 3)):
            arc = np.roll(ring, 2 - 10 * quarter, axis=0)[:11]
            fill(canvas, self._inks[ink], centre + np.vstack([arc, (0, 0)]))

    def _little_cards(self, canvas: Array, inks: list[Array]) -> None:
        card = np.array([(-14, -36), (32, -36), (14, 36), (-32, 36)])
        places = (
            ((16, -20), (-16, 20)) if len(inks) == 2 else ((-42, 14), (-8, -34), (42, -14), (8, 34))
        )
        for ink, place in zip(inks, places, strict=True):
            at = np.add(place, (self._width / 2, HEIGHT / 2))
            face = ink if self._solid or len(inks) > 2 else self._white
            for colour, scale in ((self._black, 1.16), (self._white, 1.04), (face, 0.84)):
                fill(canvas, colour, at + card * scale)

    def _embossed(
        self, canvas: Array, mask: Array, ink: Array, at: Array, rim: int, shadow: float
    ) -> None:
        x, y = at
        if rim or shadow:
            backing = thickened(np.pad(mask, 6), rim + rim % 2)
            left, top = round(x - backing.shape[1] / 2), round(y - len(backing) / 2)
            for drop in {0, round(shadow)}:
                blend(canvas, self._black, backing, left + drop * (self._seed % 3 - 1), top + drop)
        stamp(canvas, ink, mask, x, y)

    def _symbol(self, symbol: str, rng: Rng) -> Array:
        if self._lettered and symbol in ("skip", "reverse", "wild"):
            return self._type.glyph(symbol[0].upper(), rng)
        if symbol == "skip":
            return _barred_ring(rng)
        if symbol == "reverse":
            return _arrows(rng)
        if symbol == "wild":
            return filled(oval(0, 0, 0.75, 1))
        text = f"+{symbol[-1]}" if "draw" in symbol else symbol.replace("0", "O")
        glyph = self._type.glyph(text, rng, gap=rng.randint(2, 9))
        width = 0.7 * MASTER if symbol == "0" else glyph.shape[1] * MASTER / len(glyph)
        glyph = resized(glyph, width * self._stretch, MASTER)
        if symbol in "69":
            glyph = np.pad(glyph, ((0, rng.randint(20, 28)), (0, 0)))
            glyph[-rng.randint(9, 15) :, 3:-3] = 1
        return glyph


def _barred_ring(rng: Rng) -> Array:
    mask, stroke = np.zeros((128, 128), np.float32), rng.randint(11, 19)
    cv2.circle(mask, (64, 64), 44, (1,), stroke)
    reach = turned(np.array([42, 0]), -rng.uniform(0.55, 1.05) * rng.choice([1, 1, 1, -1]))
    start, end = np.round([64 - reach, 64 + reach]).astype(int).tolist()
    cv2.line(mask, start, end, (1,), stroke)
    return trimmed(mask)


def _arrows(rng: Rng) -> Array:
    shaft, head, neck = rng.uniform(0.12, 0.18), rng.uniform(0.3, 0.42), rng.uniform(0.45, 0.62)
    tip = [(neck, -shaft), (neck, -head), (1.05, 0), (neck, head), (neck, shaft)]
    tail = [(-0.05, shaft), (-0.28, shaft + 0.1), (-0.3, 0), (-0.08, -shaft)]
    arrow = np.array([*tip, *tail]) - (0, shaft + rng.uniform(0.01, 0.09))
    arrow[:, 1] *= rng.choice([1, 1, 1, -1])
    angle = -rng.uniform(0.7, 1.15)
    return filled(turned(arrow, angle), turned(-arrow, angle))
