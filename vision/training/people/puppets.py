"""Jointed figures in any pose, from stick men to cartoons. The head says if one is a person."""

import cv2
import numpy as np
from PIL import Image

from vision.arrays import Array, Points
from vision.scenes.dice import Dice
from vision.training.people.art import Cutout

_SIZE = 320
_UNIT = 52  # pixels from hip to neck
_INK, _PAPER = np.zeros(3), np.full(3, 255)

Stroke = tuple[Points, float, Array]  # a path, its width in units, and its colour


def puppet(dice: Dice, head: Cutout | None = None) -> Cutout:
    """With no head given, it is a person with a plain round one."""
    skin = dice.colour((15, 40), (0.15, 0.6), (0.4, 1))
    colours = [skin, dice.colour(), dice.colour(), dice.colour((10, 50), (0.3, 1), (0.05, 0.9))]
    girth, outline = dice.scale(0.16, 0.42), dice.choice([0, 0.04, 0.08])
    is_sign = head is None and dice.chance(0.5)
    if is_sign:
        colours = [dice.choice([_INK, _INK, dice.colour(value=(0.2, 0.9))])] * 4
        girth, outline = dice.scale(0.05, 0.36), 0
    lean = dice.gauss(0, dice.choice([0.03, 0.1, 0.45]))
    neck = _step(np.pi + lean, dice.uniform(0.75, 1.1))
    radius = dice.scale(0.22, 0.42) if head is None else dice.scale(0.32, 0.8)
    face = neck + _step(np.pi + lean, radius * (1.25 if is_sign and girth > 0.15 else 0.85))
    strokes = _body(dice, neck, girth, *colours[:3])
    if head is None:
        strokes += _plain_head(dice, face, radius, colours[0], colours[3], girth, is_sign)
    image = Image.fromarray(_painted(strokes, outline))
    x, y = face * _UNIT + _SIZE / 2
    if head is not None:
        worn = Image.fromarray(head.pixels)
        worn.thumbnail((2.3 * radius * _UNIT,) * 2, reducing_gap=1)
        image.alpha_composite(worn, (round(x - worn.width / 2), round(y - worn.height / 2)))
    left, top, right, bottom = image.getbbox() or (0, 0, _SIZE, _SIZE)
    return Cutout(
        np.asarray(image)[top:bottom, left:right],
        1 if head is None else head.people,
        face=((x - left) / (right - left), (y - top) / (bottom - top)),
    )


def _step(angle: float, length: float) -> Points:
    """The angle is from straight down."""
    return np.array([length * np.sin(angle), length * np.cos(angle)])


def _body(
    dice: Dice, neck: Points, girth: float, skin: Array, shirt: Array, trousers: Array
) -> list[Stroke]:
    energy, bone = dice.choice([0.06, 0.3, 0.7]), dice.uniform(0.35, 0.75)
    breadth = girth * dice.uniform(1.4, 2.4) if girth > 0.12 else girth
    legs: list[Stroke] = []
    arms: list[Stroke] = []
    for side in (-1, 1):
        offset = np.array([side * (breadth - girth) / 2, 0])
        leg = _limb(offset, side * 0.12 + dice.gauss(0, energy), dice.gauss(0, energy), bone)
        foot = np.array([leg[2], leg[2] + (dice.choice([side, 1]) * 0.16, 0)])
        legs += [(leg, girth, dice.choice([trousers, trousers, skin])), (foot, girth * 0.8, shirt)]
        raised = side * (0.3 + abs(dice.gauss(0, 2 * energy)))
        arm = _limb(neck * 0.85 + 1.6 * offset, raised, dice.gauss(0, 2 * energy), bone * 0.8)
        arms += [(arm, girth * 0.7, skin), (arm[: dice.randint(2, 3)], girth * 0.8, shirt)]
        arms.append((arm[[2, 2]], girth * 0.85, skin))
    trunk = [(np.array([neck * 0.1, neck * (1 - breadth / 2.5)]), breadth, shirt)]
    if dice.chance(0.3):
        hem = [(x, bone) for x in np.linspace(-1, 1, 9) * dice.uniform(0.3, 0.55)]
        trunk += [(np.array([neck * 0.6, end]), max(girth, 0.14), shirt) for end in hem]
    return legs + trunk + arms


def _limb(root: Points, angle: float, bend: float, bone: float) -> Points:
    return np.cumsum([root, _step(angle, bone), _step(angle + bend, bone)], axis=0)


def _plain_head(
    dice: Dice, face: Points, radius: float, skin: Array, hair: Array, girth: float, is_sign: bool
) -> list[Stroke]:
    def mark(width: float, colour: Array, *path: tuple[float, float]) -> Stroke:
        return face + radius * np.array([path[0], *path]), width * radius, colour

    strokes = [mark(2, skin, (0, 0))]
    if not is_sign:
        strokes = [mark(2.1, hair, (0, -0.2), (0, dice.choice([-0.2, 0.3]))), *strokes]
    elif girth < 0.15 and dice.chance(0.7):
        strokes.append(mark(2 - 2 * girth / radius, _PAPER, (0, 0)))
    if dice.chance(0.7):
        glance = dice.uniform(-0.3, 0.3)
        strokes += [mark(0.2, _INK, (glance + side * 0.35, -0.1)) for side in (-1, 1)]
        strokes.append(mark(0.1, _INK, (glance - 0.35, 0.4), (glance, 0.55), (glance + 0.35, 0.4)))
    return strokes


def _painted(strokes: list[Stroke], outline: float) -> Array:
    canvas = np.zeros((_SIZE, _SIZE, 4), np.uint8)
    layers = [[(path, width + 2 * outline, _INK) for path, width, _ in strokes], strokes]
    for path, width, colour in (stroke for layer in layers[not outline :] for stroke in layer):
        points = np.round(path * _UNIT + _SIZE / 2).astype(np.int32)
        thickness = max(1, round(width * _UNIT))
        cv2.polylines(canvas, [points], False, (*colour.tolist(), 255), thickness, cv2.LINE_AA)
    return canvas
