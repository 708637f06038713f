"""Pictures of none, one or many people, among creatures and things, any way up."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.people import fitted
from vision.render.cards.art import Art
from vision.render.optics import develop, light
from vision.render.paint import blend, fill, flat, star
from vision.render.rng import Rng
from vision.training.people.sprites import NOBODY, Sprite, Sprites

TURN_SHARES = 0.7, 0.06, 0.18, 0.06
_AREA = 288**2  # pixels


@dataclass(frozen=True)
class Scene:
    picture: Picture  # as the net takes it
    people: Array  # left, top, right and bottom, as shares
    turns: int


def scene(sprites: Sprites, rng: Rng) -> Scene:
    count, share = rng.choice([1, 1, 1, 1, 2, 2, 3, 3, 4, 5, 6, 8]), rng.choice([0, 0.6, 0.6, 1, 1])
    cast = [
        sprites.person(rng) if rng.chance(share) else sprites.nobody(rng, 0.6) for _ in range(count)
    ]
    places = np.array([*_places(cast, rng)])
    extent = np.array([places[:, :2].min(axis=0), places[:, 2:].max(axis=0)])
    room = (extent[1] - extent[0]) * [
        rng.choice([0.02, 0.1, 0.3, 0.7]) * rng.random() for _ in "xy"
    ]
    size = extent[1] - extent[0] + room / np.sqrt(count)
    size = np.maximum(size, size.max() / rng.choice([1.3, 2, 3, 5][count > 3 :]))
    corner = (
        extent[1] - size + (size - extent[1] + extent[0]) * (rng.uniform(0.3, 0.7), rng.random())
    )
    zoom = np.sqrt(_AREA / size.prod())
    width, height = (size * zoom).astype(int)
    canvas, people = _ground(height, width, rng), [NOBODY]
    for sprite, place in zip(cast, (places - np.tile(corner, 2)) * zoom, strict=True):
        people.append(_with_props(canvas, sprite, place, sprites, rng))
    if rng.chance(0.3):
        light(canvas, rng.random(), rng)
        canvas = develop(canvas, 60, rng.random(), rng)
    boxes = np.vstack(people) / np.tile(canvas.shape[1::-1], 2)
    (turns,) = rng.choices(range(4), TURN_SHARES)
    for _ in range(turns):
        boxes = boxes[:, [1, 2, 3, 0]] * (1, -1, 1, -1) + (0, 1, 0, 1)
    return Scene(fitted(np.rot90(canvas.clip(0, 255).astype(np.uint8), turns)), boxes, turns)


def _places(cast: list[Sprite], rng: Rng) -> Iterator[tuple[float, float, float, float]]:
    """Yield a box for each, in rows. They may stand shoulder to shoulder."""
    across = rng.randint(-(-len(cast) // 3), min(len(cast), 7)) if len(cast) > 3 else len(cast)
    gap, uneven, right = rng.choice([-0.2, -0.05, 0.1, 0.2, 0.5]), rng.choice([0.05, 0.4]), 0.0
    for number, sprite in enumerate(cast):
        shape = sprite.pixels.shape[1] / len(sprite.pixels) * rng.scale(0.65, 1.15)
        height = min(1, 1.2 / shape) * (1 - uneven * rng.random())
        left = right + gap * height * shape if number % across else rng.uniform(0, 0.3)
        right, bottom = left + height * shape, number // across * 1.08 + rng.uniform(0, 0.06)
        yield left, bottom - height, right, bottom


def _ground(height: int, width: int, rng: Rng) -> Array:
    if rng.chance(0.55):
        return flat(height, width, np.full(3, 255))
    if rng.chance(0.2):
        return Art().painting(height, width, rng)
    canvas = flat(height, width, rng.colour(value=(0.3, 1)))
    for _ in range(rng.randrange(4)):
        x, y, size = rng.random() * width, rng.random() * height, rng.scale(20, 200)
        fill(canvas, rng.colour(), star(x, y, size, size * rng.random(), rng.randint(2, 9), x))
    return canvas


def _with_props(canvas: Array, sprite: Sprite, place: Array, sprites: Sprites, rng: Rng) -> Array:
    """Paint a sprite, perhaps against a blot and with things about it, and return its people."""
    size, middle = place[2:] - place[:2], (place[:2] + place[2:]) / 2
    if rng.chance(0.15):
        blot = star(0, 0, 0.55, rng.uniform(0.3, 0.55), rng.randint(2, 9), rng.random() * 6)
        fill(canvas, rng.colour(value=(0.4, 1)), middle + blot * size)
    if rng.chance(0.2):  # One of a scene, as at a desk or in a boat
        _paint(canvas, sprites.nobody(rng, 0.1), _within(place, rng.uniform(0.5, 1), rng))
        place = _within(place, rng.uniform(0.55, 0.95), rng)
    people = _paint(canvas, sprite, place)
    if rng.chance(0.2):
        lower = place + (0, (place[3] - place[1]) * 0.45, 0, 0)
        _paint(canvas, sprites.nobody(rng, 0.1), _within(lower, rng.uniform(0.4, 0.9), rng))
    return people


def _within(place: Array, share: float, rng: Rng) -> Array:
    size = place[2:] - place[:2]
    corner = place[:2] + size * (1 - share) * (rng.random(), rng.random())
    return np.hstack([corner, corner + size * share])


def _paint(canvas: Array, sprite: Sprite, place: Array) -> Array:
    size = np.maximum(place[2:] - place[:2], 2).astype(int)
    pixels = cv2.resize(sprite.pixels, size.tolist(), interpolation=cv2.INTER_AREA)
    blend(canvas, pixels[..., :3], pixels[..., 3].clip(0, 1), *place[:2].astype(int))
    people: Array = sprite.people * np.tile(size, 2) + np.tile(place[:2], 2)
    return people
