"""A random deck, laid out at random: apart, in rows, in piles, in series or in fans."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from vision.arrays import Picture, Points
from vision.render.cards.art import Art
from vision.render.cards.designs import Design, Memory, Trading, TwoPictures
from vision.render.cards.indexed import Playing, Shedding
from vision.render.cards.table import CARD_LENGTH, CardScene, CardSetting, CardTable, Laid
from vision.render.cards.tricky import Miniatures
from vision.render.rng import Rng
from vision.render.tabletop import turned
from vision.render.viewpoint import Pose

MOST_CARDS = 56
_FACES = 9  # Painting is slow, so a crowded table repeats itself.

Spot: TypeAlias = tuple[Points, float]  # where a card's middle is, and its angle in degrees


def any_design(art: Art, rng: Rng) -> Design:
    kinds: list[type[Design]] = [TwoPictures, Miniatures, Memory, Trading, Playing, Shedding]
    return rng.choices(kinds, [11, 4, 3, 3, 1, 1])[0](rng.getrandbits(48), art)


def any_deal(art: Art, pixels: int, rng: Rng) -> tuple[CardScene, list[Laid], list[bool]]:
    return deal_of(any_design(art, rng), pixels, rng)


def deal_of(
    design: Design, pixels: int, rng: Rng, cloth: Picture | None = None
) -> tuple[CardScene, list[Laid], list[bool]]:
    """The scene, its cards, and whether each is face down."""
    span = rng.choice([rng.scale(9.5, 30), rng.scale(22, 60), rng.scale(35, 110)])
    tilt = rng.choice([rng.uniform(0, 15), rng.uniform(0, 35), rng.uniform(20, 60)])
    pose = Pose(tilt, 0, rng.gauss(0, 4), rng.uniform(1.1, 2.5) * max(1, 22 / span))
    seed, size = rng.getrandbits(48), (pixels, pixels)
    setting = CardSetting(seed, span, size, pose, rng.random(), design.art, cloth)
    if cloth is None:
        setting = replace(setting, clutter=int(rng.chance(0.15)), pale=rng.chance(0.12))
    width = CARD_LENGTH * design.width / 256
    groups = _rows(span, width, rng) if rng.chance(0.22) else _scattered(span, rng)
    back, faces = design.any_back(rng), [design.any_face(rng) for _ in range(2)]
    downs = rng.choice([0, 0, 0.1, 0.3, 0.8])
    cards: list[Laid] = []
    face_down: list[bool] = []
    for group in groups:
        down = rng.chance(downs)
        height = rng.uniform(0.1, 1.8) if len(group) == 1 and rng.chance(0.04 + 0.1 * down) else 0
        for (x, y), degrees in group[: MOST_CARDS - len(cards)]:
            if not down and len(faces) < _FACES:
                faces.append(design.any_face(rng))
            side = back if down else faces[-1] if len(faces) < _FACES else rng.choice(faces)
            turn = 0 if design.is_round else degrees + rng.choice([0, 180])
            cards.append(Laid(side, x, y, turn, height if side.shape[2] == 3 else 0))
            face_down.append(down)
    hand = None
    if rng.chance(0.25) and span > 16:
        hand = rng.uniform(-0.5, 0.5) * span, rng.uniform(-0.5, 0.5) * span
    return CardTable(setting).photograph(cards, hand), cards, face_down


def _rows(span: float, width: float, rng: Rng) -> Iterator[list[Spot]]:
    step = np.array([width, CARD_LENGTH]) + rng.scale(0.1, 3.5)
    cols, rows = np.clip(span * rng.uniform(0.6, 1) // step, 1, (8, 6)).astype(int)
    angle = rng.choice([0, 90, rng.uniform(0, 180)]) + rng.gauss(0, 3)
    untidy, gaps = (step[0] - width) * rng.random(), rng.choice([0, 0, 0.3])
    for cell in np.ndindex(cols, rows):
        at = (np.array(cell) - (cols / 2 - 0.5, rows / 2 - 0.5)) * step + untidy * rng.noise(2) / 5
        if not rng.chance(gaps):
            yield [(turned(at, np.radians(angle)), angle + rng.gauss(0, 3 * untidy))]


def _scattered(span: float, rng: Rng) -> Iterator[list[Spot]]:
    kinds = rng.choice([[_single], *[[_pile]] * 4, [_series], [_single, _pile, _series, _fan]])
    room, reach = rng.choice([6, 10, 11, 13]), max(0.3, span / 2 - 4.5)
    taken: list[Points] = []
    for _ in range(rng.choice([1, 3, 6, 12, 30]) if rng.chance(0.97) else 0):
        at = np.array([rng.uniform(-reach, reach), rng.uniform(-reach, reach)])
        angle = rng.choice([rng.uniform(0, 180), rng.gauss(90 * rng.randrange(2), 6)])
        group = rng.choice(kinds)(at, angle, rng)
        if all(np.linalg.norm(spot - other) > room for spot, _ in group for other in taken):
            taken += [spot for spot, _ in group]
            yield group


def _single(at: Points, angle: float, rng: Rng) -> list[Spot]:
    return [(at, angle)]


def _pile(at: Points, angle: float, rng: Rng) -> list[Spot]:
    slip, twist = rng.scale(0.2, 1.6), rng.choice([rng.scale(4, 70), rng.uniform(20, 60)])
    count = rng.randint(2, 7)
    return [(at + slip * rng.noise(2), rng.gauss(angle, twist)) for _ in range(count)]


def _series(at: Points, angle: float, rng: Rng) -> list[Spot]:
    down, across = (0, CARD_LENGTH * rng.uniform(0.3, 1)), (rng.uniform(2, 6), 0)
    step = turned(np.array(rng.choice([down, (0, CARD_LENGTH / 2), across])), np.radians(angle))
    count, untidy = rng.randint(2, 8), rng.random()
    return [
        (
            at + step * (n - count / 2 + 0.5) + untidy * rng.noise(2) / 4,
            rng.gauss(angle, 4 * untidy),
        )
        for n in range(count)
    ]


def _fan(at: Points, angle: float, rng: Rng) -> list[Spot]:
    spread, arm = rng.uniform(8, 25), np.array([0, -rng.uniform(3, 8)])
    angles = angle + spread * np.arange(rng.randint(2, 6))
    return [(at + turned(arm, np.radians(a)) - turned(arm, np.radians(angle)), a) for a in angles]
