"""Training scenes: a few cards apart, fanned or piled, with the truth about their indices."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.cards.inputs import area as area_of
from vision.cards.inputs import holds, on_card, shared_area
from vision.faces.names import NAMES
from vision.faces.seen import Pack
from vision.scenes import hands
from vision.scenes.cards.art import WORDS, Art
from vision.scenes.cards.designs import Memory, Trading
from vision.scenes.cards.table import CARD_LENGTH, CardSetting, CardTable, Laid
from vision.scenes.dice import Dice
from vision.scenes.faces.printing import Printed
from vision.scenes.faces.published import Published
from vision.scenes.faces.standard import StandardMaker
from vision.scenes.faces.uno import UnoMaker
from vision.scenes.lettering import ink
from vision.scenes.paint import blend, stamp
from vision.scenes.tabletop import turned
from vision.scenes.viewpoint import Pose

SIDE = 384
ALL_NAMES = (*NAMES["standard"], *NAMES["uno"])
_PROBES = np.dstack(np.meshgrid(np.linspace(-0.4, 0.4, 3), np.linspace(-0.45, 0.45, 5))).reshape(
    -1, 2
)

Place = tuple[float, float, float]  # centimetres, and degrees clockwise


@dataclass(frozen=True, eq=False)
class Deal:
    picture: Picture
    corners: Points  # for each card
    names: Array  # for each card: its place in `ALL_NAMES`, or -1
    covered: Array  # for each card: the share of it that lies under another
    cards: Array  # for each index: its card
    places: Array  # for each index: x, y, and the vector from its head to its foot
    spots: Array  # for each index: where it is on its card, from 0 to 1
    shown: Array  # for each index: the share of it that shows


def deal(seed: str, art: Art, published: Sequence[Published] = ()) -> Deal:
    dice = Dice(seed)
    pack: Pack = "uno" if dice.chance(0.32) else "standard"
    span = SIDE * CARD_LENGTH / dice.scale(115, 270)
    tilt = dice.choice([dice.uniform(0, 15), dice.uniform(0, 35), dice.uniform(15, 52)])
    pose = Pose(tilt, 0, dice.uniform(-20, 20), dice.uniform(1.3, 3.5))
    setting = CardSetting(dice.getrandbits(40), span, (SIDE, SIDE), pose, dice.random(), art)
    places = _arrangement(span, dice)
    names, sides = zip(*_sides(pack, len(places), art, published, dice), strict=True)
    laid = [Laid(side.picture, *place) for side, place in zip(sides, places, strict=True)]
    scene = CardTable(setting).photograph(laid)
    picture, hand = scene.picture, np.zeros((SIDE, SIDE), np.float32)
    if dice.chance(0.3):
        picture = _with_print(picture, scene.corners, art, dice)
    if dice.chance(0.1):
        canvas, palm = picture.astype(np.float32), np.array([dice.random(), dice.random()]) * SIDE
        hand = hands.reach(canvas, palm, dice.uniform(0, 7), 1.4 * SIDE / span, dice)
        picture = np.clip(canvas, 0, 255).astype(np.uint8)
    rows = [
        (card, *_index_truth(side, index, scene.corners[card:], hand))
        for card, side in enumerate(sides)
        for index in side.indices
    ]
    truth = np.array(rows, np.float32).reshape(-1, 8)
    covered = [
        max((shared_area(card, over) for over in scene.corners[number + 1 :]), default=0)
        / area_of(card)
        for number, card in enumerate(scene.corners)
    ]
    return Deal(
        *(picture, scene.corners, np.array(names), np.array(covered)),
        *(truth[:, 0].astype(int), truth[:, 1:5], truth[:, 5:7], truth[:, 7]),
    )


def _with_print(picture: Picture, cards: Points, art: Art, dice: Dice) -> Picture:
    """Lines of words and figures on the table, as on a map, a newspaper or a score sheet."""
    page, font, height = (
        np.zeros((SIDE, SIDE), np.float32),
        dice.choice(art.fonts),
        dice.scale(5, 18),
    )
    for y in np.arange(0, SIDE, height * dice.uniform(1.4, 4)):
        for x in range(dice.randrange(40), SIDE, round(height * 6)):
            word = dice.choice([dice.choice(WORDS), str(dice.randrange(30)), dice.choice("AKQJBD")])
            stamp(page[..., None], np.ones(1), ink(font, word, height), x, y)
    page = np.ascontiguousarray(np.rot90(page, dice.randrange(4)))
    for corners in cards:
        cv2.fillConvexPoly(page, corners.round().astype(np.int32), (0,))
    canvas = picture.astype(np.float32)
    blend(
        canvas, dice.colour(value=(0, dice.choice([0.2, 1]))), cv2.GaussianBlur(page, (0, 0), 0.6)
    )
    return canvas.astype(np.uint8)


def _index_truth(side: Printed, index: Array, stack: Points, hand: Array) -> tuple[float, ...]:
    """`stack` has the corners of the index's card, and then of those laid after it."""
    extent, size = np.array(side.picture.shape[1::-1]), index[2]
    spot = (index[:2] + 0.5) / extent
    steps = np.array([(0, 0), (size, 0), (0, size if spot[1] < 0.5 else -size)]) / extent
    centre, right, foot = on_card(stack[0], spot + steps)
    down, across = foot - centre, right - centre
    # Seen aslant, an index is as large as a square of the same area.
    down *= np.sqrt(abs(np.linalg.det([down, across]))) / np.linalg.norm(down)
    shown = [
        bool((point > 0).all() and (point < SIDE - 1).all())
        and hand[int(point[1]), int(point[0])] < 0.5
        and not any(holds(over, point) for over in stack[1:])
        for point in on_card(stack[0], spot + _PROBES * index[3:] / extent)
    ]
    return *centre, *down, *spot, float(np.mean(shown))


def _sides(
    pack: Pack, count: int, art: Art, published: Sequence[Published], dice: Dice
) -> list[tuple[int, Printed]]:
    sides = []
    for number in range(count):
        if number % 2 == 0:  # More makers teach more than a table that looks right.
            seed = dice.getrandbits(40)
            maker = UnoMaker(seed, art) if pack == "uno" else StandardMaker(seed, art, published)
            whole = dice.choice(published) if published and dice.chance(0.22) else None
        name = dice.choice(NAMES[pack])
        if dice.chance(0.12 if pack == "uno" else 0.25):
            name = dice.choice(NAMES[pack][-2 if pack == "uno" else -12 :])
        if dice.chance(0.1):
            sides.append((-1, _no_face(maker, art, dice)))
        elif whole and pack == "standard":
            sides.append((ALL_NAMES.index(name), whole.card(*divmod(ALL_NAMES.index(name), 4))))
        else:
            sides.append((ALL_NAMES.index(name), maker.face(name)))
    return sides


def _no_face(maker: StandardMaker | UnoMaker, art: Art, dice: Dice) -> Printed:
    """A back, a joker, or a card of some other game."""
    if dice.chance(0.7 if isinstance(maker, UnoMaker) else 0.15):
        return maker.back() if isinstance(maker, UnoMaker) else maker.joker()
    other = dice.choice([Trading, Trading, Memory])(dice.getrandbits(40), art)
    picture = other.back() if dice.chance(0.5) else other.any_face(dice)
    return Printed.of(cv2.resize(picture, (176, 256)), [])


def _arrangement(span: float, dice: Dice) -> list[Place]:
    kind = dice.choices(["apart", "scattered", "fan", "row", "pile"], [5, 2, 2, 1.5, 2.5])[0]
    count, room = dice.randint(3, 6), max(span / 2 - 4.5, 2)
    if kind == "apart":
        gap = dice.choice([0.1, 0.5, 1.8])
        columns, rows = (
            (2, 1) if span < 17 else (3, 1) if span < 21 else dice.choice([(2, 2), (3, 2)])
        )
        places = [
            (
                (column - (columns - 1) / 2) * (6.2 + gap),
                (row - (rows - 1) / 2) * (8.8 + gap),
                dice.gauss(0, 8 * gap) + 180 * dice.randrange(2),
            )
            for column in range(columns)
            for row in range(rows)
        ]
    elif kind == "scattered":
        places = [
            (dice.uniform(-room, room), dice.uniform(-room, room), dice.uniform(0, 360))
            for _ in range(count)
        ]
    elif kind == "fan":
        step, radius = dice.uniform(8, 22), dice.uniform(3, 8)
        angles = (np.arange(count) - (count - 1) / 2) * step
        places = [
            (radius * np.sin(a), radius * (1 - np.cos(a)), np.degrees(a))
            for a in np.radians(angles)
        ]
    elif kind == "row":
        across, down = dice.choice([(dice.uniform(1.1, 3.5), 0), (0, 2.6), (1.5, 1)])
        steps = np.arange(count) - (count - 1) / 2
        places = [(n * across, n * down + dice.gauss(0, 0.2), dice.gauss(0, 3)) for n in steps]
    else:
        mess = dice.scale(0.2, 2)
        places = [
            (dice.gauss(0, mess), dice.gauss(0, mess), dice.gauss(0, 30 * mess))
            for _ in range(count - 1)
        ]
    spin = dice.choice([dice.uniform(0, 360)] * 3 + [90 * dice.randrange(4)])
    centres = turned(np.array(places)[:, :2], np.radians(spin))
    return [(x, y, place[2] + spin) for (x, y), place in zip(centres, places, strict=True)]
