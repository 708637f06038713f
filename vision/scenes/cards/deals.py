"""A random deck, laid out at random: apart, in rows, in piles, in series or in fans."""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np

from vision.arrays import Picture, Points
from vision.scenes.cards.art import Art
from vision.scenes.cards.designs import Design, Memory, Trading, TwoPictures
from vision.scenes.cards.indexed import Playing, Shedding
from vision.scenes.cards.table import CARD_LENGTH, CardScene, CardSetting, CardTable, Laid
from vision.scenes.dice import Dice
from vision.scenes.tabletop import turned
from vision.scenes.viewpoint import Pose

MOST_CARDS = 56
_FACES = 9  # Painting is slow, so a crowded table repeats itself.

Spot: TypeAlias = tuple[Points, float]  # where a card's middle is, and its angle in degrees


def any_design(art: Art, dice: Dice) -> Design:
    kinds: list[type[Design]] = [TwoPictures, Memory, Trading, Playing, Shedding]
    return dice.choices(kinds, [13, 3, 3, 1, 1])[0](dice.getrandbits(48), art)


def any_deal(art: Art, pixels: int, dice: Dice) -> tuple[CardScene, list[Laid], list[bool]]:
    return deal_of(any_design(art, dice), pixels, dice)


def deal_of(
    design: Design, pixels: int, dice: Dice, cloth: Picture | None = None
) -> tuple[CardScene, list[Laid], list[bool]]:
    """The scene, its cards, and whether each is face down."""
    span = dice.choice([dice.scale(9.5, 30), dice.scale(22, 60), dice.scale(35, 110)])
    tilt = dice.choice([dice.uniform(0, 15), dice.uniform(0, 35), dice.uniform(20, 60)])
    pose = Pose(tilt, 0, dice.gauss(0, 4), dice.uniform(1.1, 2.5) * max(1, 22 / span))
    seed, size = dice.getrandbits(48), (pixels, pixels)
    setting = CardSetting(seed, span, size, pose, dice.random(), design.art, cloth)
    width = CARD_LENGTH * design.width / 256
    groups = _rows(span, width, dice) if dice.chance(0.3) else _scattered(span, dice)
    back, faces = design.any_back(dice), [design.any_face(dice) for _ in range(2)]
    downs = dice.choice([0, 0, 0.1, 0.3, 0.8])
    cards: list[Laid] = []
    face_down: list[bool] = []
    for group in groups:
        down = dice.chance(downs)
        height = dice.uniform(0.1, 1.8) if len(group) == 1 and dice.chance(0.04 + 0.1 * down) else 0
        for (x, y), degrees in group[: MOST_CARDS - len(cards)]:
            if not down and len(faces) < _FACES:
                faces.append(design.any_face(dice))
            side = back if down else faces[-1] if len(faces) < _FACES else dice.choice(faces)
            turn = 0 if design.is_round else degrees + dice.choice([0, 180])
            cards.append(Laid(side, x, y, turn, height if side.shape[2] == 3 else 0))
            face_down.append(down)
    hand = None
    if dice.chance(0.25) and span > 16:
        hand = dice.uniform(-0.5, 0.5) * span, dice.uniform(-0.5, 0.5) * span
    return CardTable(setting).photograph(cards, hand), cards, face_down


def _rows(span: float, width: float, dice: Dice) -> Iterator[list[Spot]]:
    step = np.array([width, CARD_LENGTH]) + dice.scale(0.1, 3.5)
    cols, rows = np.clip(span * dice.uniform(0.6, 1) // step, 1, (8, 6)).astype(int)
    angle = dice.choice([0, 90, dice.uniform(0, 180)]) + dice.gauss(0, 3)
    untidy, gaps = (step[0] - width) * dice.random(), dice.choice([0, 0, 0.3])
    for cell in np.ndindex(cols, rows):
        at = (np.array(cell) - (cols / 2 - 0.5, rows / 2 - 0.5)) * step + untidy * dice.noise(2) / 5
        if not dice.chance(gaps):
            yield [(turned(at, np.radians(angle)), angle + dice.gauss(0, 3 * untidy))]


def _scattered(span: float, dice: Dice) -> Iterator[list[Spot]]:
    kinds = dice.choice([[_single], [_pile], [_pile], [_series], [_single, _pile, _series, _fan]])
    room, reach = dice.choice([6, 10, 11, 13]), max(0.3, span / 2 - 4.5)
    taken: list[Points] = []
    for _ in range(dice.choice([1, 3, 6, 12, 30]) if dice.chance(0.97) else 0):
        at = np.array([dice.uniform(-reach, reach), dice.uniform(-reach, reach)])
        angle = dice.choice([dice.uniform(0, 180), dice.gauss(90 * dice.randrange(2), 6)])
        group = dice.choice(kinds)(at, angle, dice)
        if all(np.linalg.norm(spot - other) > room for spot, _ in group for other in taken):
            taken += [spot for spot, _ in group]
            yield group


def _single(at: Points, angle: float, dice: Dice) -> list[Spot]:
    return [(at, angle)]


def _pile(at: Points, angle: float, dice: Dice) -> list[Spot]:
    slip, twist = dice.scale(0.15, 1.6), dice.scale(4, 70)
    count = dice.randint(2, 7)
    return [(at + slip * dice.noise(2), dice.gauss(angle, twist)) for _ in range(count)]


def _series(at: Points, angle: float, dice: Dice) -> list[Spot]:
    down, across = (0, CARD_LENGTH * dice.uniform(0.3, 1)), (dice.uniform(2, 6), 0)
    step = turned(np.array(dice.choice([down, (0, CARD_LENGTH / 2), across])), np.radians(angle))
    count, untidy = dice.randint(2, 8), dice.random()
    return [
        (
            at + step * (n - count / 2 + 0.5) + untidy * dice.noise(2) / 4,
            dice.gauss(angle, 4 * untidy),
        )
        for n in range(count)
    ]


def _fan(at: Points, angle: float, dice: Dice) -> list[Spot]:
    spread, arm = dice.uniform(8, 25), np.array([0, -dice.uniform(3, 8)])
    angles = angle + spread * np.arange(dice.randint(2, 6))
    return [(at + turned(arm, np.radians(a)) - turned(arm, np.radians(angle)), a) for a in angles]
