"""Made-up decks. A design fixes what its cards share, and a number picks each picture."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.render.cards.art import WORDS, Art, oval, pattern, place, write
from vision.render.paint import box, fill, flat, shade
from vision.render.rng import Rng

HEIGHT = 256
WHITE, BLACK = np.full(3, 250, np.float32), np.full(3, 18, np.float32)
_RULES = (
    "When this card enters play, draw two cards",
    "Each player discards at the end of the turn.",
    "It cannot be blocked by more than one",
    "Flying, haste",
    "and the night was never quiet again.",
    "Gain 3 gold for every farm that you own",
    "Choose one: return it, or pay 2.",
)


class Design(ABC):
    shapes: tuple[float, ...] = (0.62, 0.65, 0.68, 0.72)  # width over height
    height = HEIGHT
    is_round = False  # Such a card has no sides to line a box up with, so it is laid unturned.

    def __init__(self, seed: int, art: Art | None = None) -> None:
        self._seed, self.art = seed, art or Art()
        rng = self.rng("stock")
        self.width = 2 * round(HEIGHT * rng.choice(self.shapes) / 2)
        cream = rng.colour((20, 60), (0, 0.15), (0.88, 1))
        self.stock = rng.choice([WHITE, WHITE, cream, cream, BLACK, rng.colour(), rng.colour()])
        self.border = rng.choice([0, rng.randint(4, 10), rng.randint(6, 12), rng.randint(8, 18)])
        self.font = rng.choice(self.art.fonts)
        # A deck on one theme, all fruit or all faces, is the hardest to tell apart.
        self._first, self._stride = rng.getrandbits(32), rng.choice([1, 3, 211, 1009])

    def drawing(self, picture: int, rng: Rng) -> Array:
        return self.art.drawing(rng, self._first + picture * self._stride)

    def rng(self, *purpose: object) -> Rng:
        return Rng(repr((type(self).__name__, self._seed, *purpose)))

    @abstractmethod
    def any_face(self, rng: Rng) -> Picture: ...

    def any_back(self, rng: Rng) -> Picture:
        return self.back()

    def back(self) -> Picture:
        rng = self.rng("back")
        height, width = HEIGHT - 2 * self.border, self.width - 2 * self.border
        ground = rng.choice([rng.colour(saturation=(0.4, 1)), rng.colour(), BLACK])
        colour = rng.choice([WHITE, WHITE, rng.colour(), ground * 0.7])
        canvas = pattern(height, width, round(rng.scale(4, 36)), ground, colour, rng)
        kind = rng.choice(["pattern", "pattern", "ornate", "logo", "logo"])
        if kind == "ornate":
            for y in rng.choice([[0.5], [0.28, 0.72]]):
                radius = width * rng.uniform(0.12, 0.3)
                for ring, ink in enumerate([colour, ground] * 2):
                    size = radius * (1 - ring * rng.uniform(0.15, 0.25))
                    fill(canvas, ink, oval(width / 2, height * y, size, size))
            canvas[height // 2 :] = canvas[: height // 2][::-1, ::-1]
        elif kind == "logo":
            if rng.chance(0.6):
                canvas[:] = ground
                shade(canvas, 1 + rng.uniform(0, 0.2) * rng.field(height, width, 30))
            canvas = self._with_logo(canvas, rng)
        return self.framed(canvas, rng.choice([self.stock, WHITE]))

    def _with_logo(self, canvas: Array, rng: Rng) -> Array:
        turns = rng.randrange(2)
        canvas = np.rot90(canvas, turns).copy()
        height, width = canvas.shape[:2]
        if rng.chance(0.6):
            across, down = width * rng.uniform(0.35, 0.46), height * rng.uniform(0.25, 0.45)
            fill(canvas, rng.colour(), oval(width / 2, height / 2, across, down, rng.gauss(0, 0.3)))
        word, size, y = rng.choice(WORDS), rng.uniform(24, 60), height * rng.uniform(0.3, 0.55)
        write(canvas, self.font, word, BLACK, width / 2 + 2, y + 2, size)
        write(canvas, self.font, word, rng.colour(value=(0.7, 1)), width / 2, y, size)
        return np.rot90(canvas, -turns)

    def framed(self, inside: Array, stock: Array) -> Picture:
        canvas, border = flat(HEIGHT, self.width, stock), self.border
        canvas[border : HEIGHT - border, border : self.width - border] = inside
        return printed(canvas)


class TwoPictures(Design):
    """Both pictures stand upright, or they face opposite ways, often with miniatures."""

    def __init__(self, seed: int, art: Art | None = None) -> None:
        super().__init__(seed, art)
        rng = self.rng("layout")
        self.opposed = rng.chance(0.5)
        self._ground = rng.choice(["none", "pale", "pale", "pale", "bold", "painting", "mixed"])
        self._tint_varies = rng.chance(0.15)
        self._miniatures = rng.choice([0, 1, 1, 2]) if self.opposed else rng.choice([0, 0, 0, 1])
        self._miniature = rng.uniform(18, 34)
        self._gap = rng.randint(0, self.border + 2)
        spare = max(0, self.width - HEIGHT // 2 - self.border + self._gap)
        narrowing = rng.choice([0, spare, rng.randint(0, 44)])
        shift = rng.choice([0, narrowing // 2, narrowing]) if self._miniatures else narrowing // 2
        self._left = self.border + shift
        self._right = self.width - self.border - narrowing + shift
        self._size = rng.uniform(0.7, 1)
        self._round, self._ruled, self._captions = (rng.chance(p) for p in (0.12, 0.25, 0.15))

    def face(self, first: int, second: int) -> Picture:
        upper = self._half(first, second, self.border, self._gap)
        if self.opposed:
            lower = self._half(second, first, self.border, self._gap)[::-1, ::-1]
        else:
            lower = self._half(second, first, self._gap, self.border)
        canvas = np.vstack([upper, lower])
        if self._ruled:
            canvas[HEIGHT // 2 - 1 : HEIGHT // 2 + 1, self._left : self._right] = 255 - self.stock
        return printed(canvas)

    def any_face(self, rng: Rng) -> Picture:
        return self.face(*rng.sample(range(30), 2))

    def _half(self, picture: int, other: int, above: int, below: int) -> Array:
        canvas = flat(HEIGHT // 2, self.width, self.stock)
        panel = self._panel(picture, other, HEIGHT // 2 - above - below, self._right - self._left)
        canvas[above : HEIGHT // 2 - below, self._left : self._right] = panel
        side = round(self._miniature)
        edge = max(3, self.border // 2)
        for row, shown in enumerate([picture, other][: self._miniatures]):
            top = edge + row * (side + 2)
            canvas[top : top + side, edge : edge + side] = self._panel(shown, other, side, side)
        return canvas

    def _panel(self, picture: int, other: int, height: int, width: int) -> Array:
        rng = self.rng("picture", picture)
        ground = self._ground
        if ground == "mixed":
            ground = rng.choice(["pale", "bold", "painting"])
        if ground == "painting":
            return _stretched(self.art.painting(112, 128, rng), height, width)
        figure = self.drawing(picture, rng)
        tints = self.rng("tint", picture, other) if self._tint_varies else rng
        pale = self.rng("palette", tints.randrange(6)).colour((0, 360), (0, 0.25), (0.88, 1))
        tint = {"none": self.stock, "pale": pale, "bold": rng.colour(value=(0.4, 1))}[ground]
        canvas = flat(height, width, self.stock if self._round else tint)
        side = min(height, width)
        if self._round:
            fill(canvas, tint, oval(width / 2, height / 2, side / 2, side / 2))
        place(canvas, figure, width / 2, height / 2, side * self._size)
        if self._captions:
            write(canvas, self.font, rng.choice(WORDS), BLACK, width / 2, height * 0.9, side / 11)
        return canvas


class OnePicture(Design):
    @abstractmethod
    def face(self, picture: int) -> Picture: ...

    def any_face(self, rng: Rng) -> Picture:
        return self.face(rng.randrange(1000))


class Memory(OnePicture):
    """A figure on a ground that the whole deck may share, or a painting."""

    shapes = (1, 1, 1, 0.65, 0.72)

    def face(self, picture: int) -> Picture:
        deck, rng = self.rng("layout"), self.rng("picture", picture)
        height, width = HEIGHT - 2 * self.border, self.width - 2 * self.border
        if deck.chance(0.25):
            return self.framed(self.art.painting(height, width, rng), self.stock)
        grounds = self.rng("ground", rng.randrange(deck.choice([1, 1, 2, 99])))
        ground = grounds.choice([WHITE, grounds.colour(), grounds.colour()])
        canvas = flat(height, width, ground)
        if grounds.chance(0.4):
            canvas = pattern(height, width, grounds.randint(14, 60), ground, ground * 0.7, grounds)
        size = width * deck.uniform(0.5, 0.95)
        if grounds.chance(0.4):
            for radius in (0.55 * size, grounds.uniform(0.42, 0.52) * size):
                fill(canvas, grounds.colour(), oval(width / 2, height / 2, radius, radius))
        place(canvas, self.drawing(picture, rng), width / 2, height / 2, size)
        if deck.chance(0.3):
            caption = deck.uniform(6, 18)
            write(canvas, self.font, rng.choice(WORDS), BLACK, width / 2, height * 0.92, caption)
        return self.framed(canvas, self.stock)


class Trading(OnePicture):
    """A title, a painting and lines of rules."""

    shapes = (0.68, 0.72)

    def face(self, picture: int) -> Picture:
        deck, rng = self.rng("layout"), self.rng("picture", picture)
        height, width = HEIGHT - 2 * self.border, self.width - 2 * self.border
        frames = self.rng("frame", rng.randrange(deck.choice([1, 2, 5])))
        canvas = flat(height, width, frames.colour(value=(0.25, 0.95)))
        shade(canvas, 1 + 0.1 * frames.field(height, width, 5))
        paper, inset = frames.colour(saturation=(0, 0.2), value=(0.75, 1)), deck.randint(3, 9)
        top, bottom = deck.randint(20, 28), round(height * deck.uniform(0.5, 0.62))
        canvas[top:bottom, inset:-inset] = self.art.painting(bottom - top, width - 2 * inset, rng)
        for upper, lower in ((4, top - 3), (bottom + 3, bottom + 16), (bottom + 19, height - 10)):
            fill(canvas, paper, box(inset, upper, width - inset, lower))
        for y in (top / 2, bottom + 10):
            write(canvas, self.font, rng.choice(WORDS), BLACK, rng.uniform(28, 50), y, 7)
        for y in range(bottom + 28, height - 14, 10)[: rng.randint(1, 8)]:
            write(canvas, self.font, rng.choice(_RULES), BLACK, width / 2, y, 5.5)
        return self.framed(canvas, deck.choice([BLACK, BLACK, self.stock]))


def printed(canvas: Array) -> Picture:
    return np.clip(canvas, 0, 255).astype(np.uint8)


def as_card(pictures: Sequence[Picture]) -> Picture:
    """Return a card made of the snapshots of its picture, or of its two."""
    if len(pictures) == 1:
        return pictures[0]
    return np.vstack([_stretched(one, HEIGHT // 2, round(0.64 * HEIGHT)) for one in pictures])


def _stretched(canvas: Array, height: int, width: int) -> Array:
    return cv2.resize(canvas, (width, height), interpolation=cv2.INTER_AREA)
