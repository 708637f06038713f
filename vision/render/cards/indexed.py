"""Made-up decks whose cards carry an index in the corners: playing cards, and ones like Uno."""

import numpy as np

from vision.arrays import Array, Picture, Points
from vision.render.cards.art import oval, pattern, place, write
from vision.render.cards.designs import BLACK, HEIGHT, WHITE, OnePicture, printed
from vision.render.paint import box, fill, flat, star

_RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_SYMBOLS = (*"0123456789", "+2", "+4", "Ø", "«»")
_HUES = (0, 50, 120, 212)
# Where the pips of the upper half go, and those on the middle line, from -1 to 1.
_SIDES, _INNER = [(-1, -1), (1, -1)], [(-1, -1 / 3), (1, -1 / 3)]
_PIPS: tuple[list[tuple[float, float]], ...] = (
    [(0, 0)],
    [(0, -1)],
    [(0, -1), (0, 0)],
    [*_SIDES],
    [*_SIDES, (0, 0)],
    [*_SIDES, (-1, 0), (1, 0)],
    [*_SIDES, (-1, 0), (1, 0), (0, 0)],
    [*_SIDES, (-1, 0), (1, 0), (0, -0.5)],
    [*_SIDES, *_INNER, (0, 0)],
    [*_SIDES, *_INNER, (0, -2 / 3)],
)


class Playing(OnePicture):
    def face(self, picture: int) -> Picture:
        deck, rng = self.rng("layout"), self.rng("picture", picture % 52)
        suit, rank = divmod(picture % 52, 13)
        colour = deck.colour((350, 368), (0.8, 1), (0.7, 0.95))
        colour = colour if suit < 2 else BLACK
        canvas = flat(HEIGHT, self.width, deck.colour((20, 60), (0, 0.1), (0.9, 1)))
        index, middle = deck.scale(15, 40), self.width / 2
        margin = 10 + index * 0.75
        if rank >= 10 or deck.chance(0.15):
            fill(canvas, deck.colour(), box(margin, margin, self.width - margin, HEIGHT))
            inside = canvas[round(margin) + 2 :, round(margin) + 2 : -round(margin) - 1]
            inside[:] = deck.colour((40, 60), (0, 0.3), (0.9, 1))
        if rank >= 10:
            robe = pattern(50, inside.shape[1], 20, rng.colour(), rng.colour(), rng)
            inside[round(HEIGHT / 2 - margin) - 45 :][:50] = robe
            place(canvas, self.art.drawing(rng), middle, HEIGHT * 0.3, self.width - 2.2 * margin)
        else:
            size = 19 - index / 5 if rank else deck.uniform(18, 50)
            for x, y in _PIPS[rank]:
                at = middle + x * (middle - margin - size), HEIGHT / 2 + y * (95 - index)
                _pip(canvas, colour, suit, np.array(at), size)
        for x in (6 + index / 2, self.width - 6 - index / 2)[: deck.choice([1, 1, 2])]:
            write(canvas, self.font, _RANKS[rank], colour, x, 10 + index / 2, index)
            _pip(canvas, colour, suit, np.array([x, 14 + 1.45 * index]), index * 0.4)
        canvas[HEIGHT // 2 :] = canvas[: HEIGHT // 2][::-1, ::-1]
        return printed(canvas)


class Shedding(OnePicture):
    """Four colours, with a large symbol on a slanted oval."""

    def face(self, picture: int) -> Picture:
        deck = self.rng("layout")
        suit, symbol = picture % 5, _SYMBOLS[picture // 5 % len(_SYMBOLS)]
        colours = [deck.colour((hue - 8, hue + 8), (0.7, 1), (0.65, 1)) for hue in _HUES]
        colour = (*colours, BLACK)[suit]
        height, width = HEIGHT - 2 * self.border, self.width - 2 * self.border
        canvas, hollow = flat(height, width, colour), deck.chance(0.4)
        write(canvas, self.font, symbol, WHITE, 20, 22, deck.uniform(18, 28))
        canvas[height // 2 :] = canvas[: height // 2][::-1, ::-1]
        for size, ink in ((1, WHITE), (0.92, colour))[: 1 + hollow]:
            ring = oval(width / 2, height / 2, width * 0.4 * size, height * 0.37 * size, 0.35)
            fill(canvas, ink, ring)
        size = deck.uniform(60, 90)
        write(canvas, self.font, symbol, BLACK, width / 2 + 3, height / 2 + 3, size)
        ink = WHITE if hollow else colour if suit < 4 else colours[picture % 4]
        write(canvas, self.font, symbol, ink, width / 2, height / 2, size)
        return self.framed(canvas, deck.choice([WHITE, WHITE, WHITE, BLACK]))


def _pip(canvas: Array, colour: Array, suit: int, at: Points, size: float) -> None:
    turn = np.linspace(0, 2 * np.pi, 30)
    drop = 13 * np.cos(turn) - 5 * np.cos(2 * turn) - 2 * np.cos(3 * turn) - np.cos(4 * turn)
    heart = np.stack([0.9 * np.sin(turn) ** 3, -drop / 16], axis=1)
    stem = np.array([(0, 0), (0.3, 1), (-0.3, 1)])
    leaves = [oval(x, y, 0.42, 0.42) for x, y in ((0, -0.55), (-0.48, 0.15), (0.48, 0.15))]
    shapes = ([heart], [star(0, 0, 1, 0.75, 2)], [-heart * 0.9, stem], [*leaves, stem])[suit]
    for shape in shapes:
        fill(canvas, colour, at + size * shape)
