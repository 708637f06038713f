"""Cutouts composed into a picture on a card, photographed, and labelled."""

import string
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.people import CELLS, SIDE, framed
from vision.scenes import optics, paint
from vision.scenes.dice import Dice
from vision.training.people.art import Art
from vision.training.people.casting import Role, cast
from vision.training.people.styles import Style, any_style, backed, wobbled

MOST_ROLES = 16
_CANVAS = 264


@dataclass(frozen=True)
class Scene:
    frame: Picture  # upright
    owners: Array  # CELLS x CELLS: whose mark may lie in each cell, from 1; 0 is nobody's
    people: Array  # by owner


@dataclass(frozen=True)
class _Layer:
    pixels: Array  # RGBA, as large as the canvas
    people: int
    face: Array | None


def compose(art: Art, dice: Dice) -> Scene:
    roles, (width, height) = _fitted(cast(art, dice), dice)
    style, mixed = any_style(dice), dice.chance(0.4)
    covered, owners = np.zeros((height, width), bool), np.zeros((height, width), np.uint8)
    people, layers = np.zeros(MOST_ROLES, np.int64), list[_Layer]()
    for role in roles[: MOST_ROLES - 1]:
        layer = _drawn(role, any_style(dice) if mixed else style, (width, height), dice)
        solid = layer.pixels[..., 3] > 80
        if layer.people and _is_hidden(layer, solid, covered):
            continue
        layers.append(layer)
        if layer.people:
            people[len(layers)] = layer.people
            owners[_markable(layer, solid) & ~covered & (owners == 0)] = len(layers)
        covered |= solid
    canvas = _backdrop(height, width, dice)
    for layer in reversed(layers):
        paint.blend(canvas, layer.pixels[..., :3], paint.as_alpha(layer.pixels[..., 3]))
    _print_on(canvas, ~covered, dice)
    frame, (left, top), size = framed(_photographed(canvas, dice))
    whole = np.zeros((SIDE, SIDE), np.uint8)
    resized = cv2.resize(owners, size.tolist(), interpolation=cv2.INTER_NEAREST)
    whole[top : top + size[1], left : left + size[0]] = resized
    cell = SIDE // CELLS
    return Scene(frame, whole[cell // 2 :: cell, cell // 2 :: cell], people)


def _fitted(roles: list[Role], dice: Dice) -> tuple[list[Role], tuple[int, int]]:
    """The roles in pixels, and the size of a canvas that holds them."""
    low = np.min([role.centre - role.size / 2 for role in roles], axis=0)
    extent = np.max([role.centre + role.size / 2 for role in roles], axis=0) - low
    room = extent * dice.scale(0.97, dice.choice([1.15, 1.3, 1.9 if len(roles) < 4 else 1.3]))
    if dice.chance(0.7):
        room = np.maximum(room, room.max() * np.array([dice.uniform(0.7, 1.1) for _ in "xy"]))
    room = np.maximum(room, room.max() / 4)
    low = low - (room - extent) * (dice.uniform(0.3, 0.7), dice.uniform(0.3, 0.7))
    zoom = _CANVAS / room.max()
    width, height = np.round(room * zoom).astype(int).tolist()
    return [Role(r.cutout, (r.centre - low) * zoom, r.size * zoom) for r in roles], (width, height)


def _drawn(role: Role, style: Style, canvas: tuple[int, int], dice: Dice) -> _Layer:
    size = np.maximum(role.size, 8).round().astype(int)
    pixels = cv2.resize(role.cutout.pixels, size.tolist(), interpolation=cv2.INTER_AREA)
    if role.cutout.face is None and dice.chance(0.7):
        pixels = backed(pixels, dice)
    pixels = style(pixels, dice)
    if dice.chance(0.3):
        pixels = wobbled(pixels, dice)
    angle = dice.gauss(0, dice.choices([0.01, 0.12, 0.5], [5, 4, 1])[0])
    stretch = np.diag([dice.choice([-1, 1]) * dice.scale(0.82, 1.15), 1])
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]) @ stretch
    warp = np.column_stack([turn, role.centre - turn @ size / 2])
    face = None if role.cutout.face is None else warp @ (*(size * role.cutout.face), 1)
    return _Layer(cv2.warpAffine(pixels, warp, canvas), role.cutout.people, face)


def _is_hidden(layer: _Layer, solid: Array, covered: Array) -> bool:
    """Whether too little shows for anyone to count it. The head is taken to be at the top."""
    rows = np.flatnonzero(solid.any(axis=1))
    if len(rows) < 12:
        return True
    top = np.s_[: rows[0] + len(rows) // 3]
    head = covered[top][solid[top]] if layer.face is None else covered[_markable(layer, solid)]
    most = 0.6 if layer.people == 1 else 0.12
    return bool(not head.size or head.mean() > 0.25 or covered[solid].mean() > most)


def _markable(layer: _Layer, solid: Array) -> Array:
    """The face if it is known, and otherwise anywhere on the figure."""
    if layer.face is None:
        return cv2.dilate(solid.astype(np.uint8), np.ones((5, 5), np.uint8)).astype(bool)
    centre = layer.face.round().astype(int).tolist()
    return cv2.circle(np.zeros(solid.shape, np.uint8), centre, 8, (1,), -1).astype(bool)


def _backdrop(height: int, width: int, dice: Dice) -> Array:
    def tint() -> Array:
        return dice.colour(saturation=(0, dice.choice([0.3, 0.9])), value=(0.55, 1))

    canvas = paint.flat(height, width, np.full(3, 255) if dice.chance(0.55) else tint())
    if dice.chance(0.12):
        wash = dice.field(height, width, dice.scale(8, 200), dice.choice([1, 5]))
        paint.blend(canvas, tint(), np.clip(0.4 + wash * dice.scale(0.2, 3), 0, 1))
    for _ in range(dice.choices([0, 1, 4], [7, 2, 1])[0]):
        x, y = dice.gauss(0.5, 0.2) * width, dice.gauss(0.5, 0.2) * height
        outer = dice.uniform(0.15, 0.55) * _CANVAS
        inner, points = outer * dice.choice([1, 1, 0.7]), dice.choice([2, 3, 8, 20])
        paint.fill(canvas, tint(), paint.star(x, y, outer, inner, points, dice.choice([0.785, x])))
    return canvas


def _print_on(canvas: Array, free: Array, dice: Dice) -> None:
    """What else a cut from a card may hold: words, a border, and a miniature in a corner."""
    height, width = free.shape
    ink = np.zeros(free.shape, np.uint8)
    for _ in range(dice.choices([0, 1, 3], [16, 3, 1])[0]):
        words = "".join(dice.choices(string.ascii_letters + "  !?", k=dice.randint(3, 12)))
        place = dice.randrange(width // 2), dice.randrange(height)
        cv2.putText(ink, words, place, dice.randrange(8), dice.scale(0.4, 1.3), (255,), 2)
    if dice.chance(0.2):
        left, top, right, bottom = (dice.randint(-10, 8) for _ in range(4))
        cv2.rectangle(
            ink, (left, top), (width - right, height - bottom), (255,), dice.randint(1, 9)
        )
    if dice.chance(0.08):
        miniature = cv2.resize(canvas, None, fx=0.16, fy=0.16, interpolation=cv2.INTER_AREA)
        rows, cols = miniature.shape[:2]
        left, top = dice.choice([3, width - cols - 3]), dice.choice([3, height - rows - 3])
        paint.blend(canvas, miniature, free[top : top + rows, left : left + cols], left, top)
    paint.blend(canvas, dice.colour(), paint.as_alpha(ink * free))


def _photographed(canvas: Array, dice: Dice) -> Picture:
    if dice.chance(0.55):
        zoom, wear = dice.uniform(0.38, 1), dice.random()
        canvas = cv2.resize(canvas, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        optics.light(canvas, wear, dice)
        canvas = optics.develop(canvas, 35, wear, dice)
    quality = [cv2.IMWRITE_JPEG_QUALITY, dice.randint(45, 95)]
    _, jpeg = cv2.imencode(".jpg", np.clip(canvas, 0, 255).astype(np.uint8), quality)
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
