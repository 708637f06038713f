"""Two small pictures of some piles, before and after a move, for the backs net to learn from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.render.cards.designs import WHITE, Trading, TwoPictures
from vision.render.faces.standard import StandardMaker
from vision.render.faces.uno import UnoMaker
from vision.render.paint import box, paste
from vision.render.reaching import HEIGHT, WIDTH, anywhere, filmed, part_of
from vision.render.rng import Rng
from vision.render.tabletop import turned

_SPRITE, _MARGIN = (48, 70), 2  # pixels; the margin is for the shadow
_HANDFULS = 1, 1, 1, 2, 2, 3, 3, 4


@dataclass(frozen=True)
class Pack:
    """RGBA sprites."""

    back: Array
    faces: Sequence[Array]


@dataclass(frozen=True, eq=False)
class Card:
    sprite: Array
    is_back: bool
    centre: Points
    angle: float  # radians
    size: Points  # its width and length
    is_new: bool = False

    def corners(self, grown: Points | float = 1) -> Points:
        return turned(box(-0.5, -0.5, 0.5, 0.5) * self.size * grown, self.angle) + self.centre


def any_pack(rng: Rng) -> Pack:
    seed, rim, shadow = (
        rng.getrandbits(40),
        rng.choice([1, rng.uniform(0.6, 1)]),
        rng.scale(0.1, 0.7),
    )
    if rng.chance(0.25):
        uno = UnoMaker(seed)
        sides = [uno.back().picture, *(uno.face(n).picture for n in ("wild", "red-5", "blue-skip"))]
    else:
        design, maker = rng.choice([TwoPictures, TwoPictures, Trading])(seed), StandardMaker(seed)
        if rng.chance(0.6):  # Most playing cards have a white border.
            design.stock, design.border = WHITE, rng.randint(6, 14)
        names = (rng.choice("A23456789JJQQKK") + rng.choice("SHDC") for _ in range(3))
        sides = [design.back(), *(maker.face(name).picture for name in names)]
    back, *faces = (_sprite(side, rim, shadow) for side in sides)
    return Pack(back, faces)


def before_and_after(
    tables: Sequence[Picture], packs: Sequence[Pack], rng: Rng
) -> tuple[Array, Array, list[Card]]:
    """Return the earlier picture, the later one, and the later one's cards from the bottom up."""
    pack, length = rng.choice(packs), rng.choice([rng.uniform(42, 62), rng.scale(24, 80)])
    size = length * np.array([rng.uniform(0.6, 0.78), 1])
    piles = [_pile(pack, size, anywhere(rng, -0.22), rng)]
    while rng.chance(0.6) and len(piles) < 3:
        pile = _pile(pack, size, anywhere(rng, 0.15), rng)
        if all(np.linalg.norm(pile[0].centre - other[0].centre) > length for other in piles):
            piles.append(pile)
    # The first card of each only marks its place.
    before = [card for pile in piles for card in pile[1:]]
    after = _moved(piles[0], pack, rng) + [card for pile in piles[1:] for card in pile[1:]]
    cloth = part_of(rng.choice(tables), rng)
    earlier, later = (filmed(_drawn(cloth, cards), length / 3, rng) for cards in (before, after))
    return earlier, later, after


def showing(cards: Sequence[Card]) -> Array:
    """Return for each pixel the number of the card that shows there, or -1."""
    numbers = np.full((HEIGHT, WIDTH), -1, np.int32)
    for number, card in enumerate(cards):
        cv2.fillConvexPoly(numbers, card.corners().round().astype(np.int32), (number,))
    return numbers


def _sprite(side: Picture, rim: float, shadow: float) -> Array:
    face = cv2.resize(side[..., :3], _SPRITE, interpolation=cv2.INTER_AREA).astype(np.float32)
    shape = np.ones(face.shape[:2], np.float32)
    shape[:: len(shape) - 1, :: shape.shape[1] - 1] = 0
    face *= rim ** (1 - np.pad(shape[1:-1, 1:-1], 1))[..., None]
    shape, face = np.pad(shape, _MARGIN), np.pad(face, ((_MARGIN,) * 2,) * 2 + ((0, 0),))
    alpha = np.maximum(shape, 2 * shadow * cv2.GaussianBlur(shape, (0, 0), 0.9)).clip(0, 1)
    return np.dstack([face * shape[..., None], alpha])


def _tossed(onto: Card, pack: Pack, is_back: bool, neatness: float, rng: Rng) -> Card:
    centre = onto.centre + neatness * onto.size[1] * rng.noise(2)
    angle = onto.angle + rng.gauss(0, 2 * neatness) + np.pi * rng.randrange(2)
    return Card(pack.back if is_back else rng.choice(pack.faces), is_back, centre, angle, onto.size)


def _pile(pack: Pack, size: Points, at: Points, rng: Rng) -> list[Card]:
    angle = rng.choice([0, 0, np.pi / 2, rng.uniform(0, np.pi)])
    place, neatness = Card(pack.back, True, at, angle, size), rng.scale(0.02, 0.22)
    backs, cards = rng.choice([1, 1, 1, 0.7, 0]), rng.choice([0, 0, 1, 2, 3, 5])
    return [place, *(_tossed(place, pack, rng.chance(backs), neatness, rng) for _ in range(cards))]


def _moved(pile: Sequence[Card], pack: Pack, rng: Rng) -> list[Card]:
    """Return a pile after backs or a face are laid, or after it is nudged, drawn from or let be."""
    place, *cards = pile
    match rng.choices(["backs", "face", "nudged", "taken", "let be"], [12, 2, 2, 2, 1])[0]:
        case "backs":
            first = _tossed(place, pack, True, rng.uniform(0.06, 0.22), rng)
            step = turned(np.array([[rng.uniform(0.16, 0.36), rng.gauss(0, 0.07)]]), first.angle)[0]
            twist = rng.gauss(0, 0.1)
            for n in range(count := rng.choice(_HANDFULS)):
                centre = first.centre + first.size[1] * (
                    step * (n - count / 3) + 0.02 * rng.noise(2)
                )
                cards.append(
                    replace(first, centre=centre, angle=first.angle + n * twist, is_new=True)
                )
        case "face":
            cards.append(_tossed(place, pack, False, rng.uniform(0.03, 0.3), rng))
        case "nudged":
            by, still = rng.scale(0.02, 0.15) * place.size[1] * rng.noise(2), rng.choice([0, -1])
            cards[still:] = [replace(card, centre=card.centre + by) for card in cards[still:]]
        case "taken":
            del cards[rng.choice([0, -1]) :]
    return cards


def _drawn(cloth: Array, cards: Sequence[Card]) -> Array:
    canvas = cloth.copy()
    for card in cards:
        paste(canvas, card.sprite, card.corners(1 + 2 * _MARGIN / np.array(_SPRITE)))
    return canvas
