"""Rendered examples for each net: pictures and targets, stacked."""

from collections.abc import Iterator
from typing import TypeAlias

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.cards import inputs
from vision.cards.inputs import UNIT, Lie, on_card, overlap
from vision.render.cards.art import Art, oval
from vision.render.cards.deals import MOST_CARDS, any_deal, any_design
from vision.render.cards.designs import OnePicture, TwoPictures
from vision.render.cards.table import CARD_LENGTH, CardScene, expose
from vision.render.paint import box, fill, flat, paste
from vision.render.rng import Rng
from vision.render.tabletop import turned

Samples: TypeAlias = tuple[Array, Array]

SCENE_PIXELS = 512
PICTURES, VIEWS = 6, 3  # in one of the embedder's examples
_OUTLINES = 20  # from one scene


def from_a_deal(art: Art, rng: Rng) -> dict[str, Samples]:
    scene, cards, face_down = any_deal(art, SCENE_PIXELS, rng)
    square = bool(cards) and cards[0].side.shape[0] == cards[0].side.shape[1]
    return from_a_scene(scene, face_down, square, rng)


def from_a_scene(
    scene: CardScene, face_down: list[bool], square: bool, rng: Rng
) -> dict[str, Samples]:
    """Return the finder's and the outliner's samples. A `square` card has no upright to learn."""
    picture = _compressed(scene.picture, rng)
    lies = {
        number: lie
        for number, down in enumerate(face_down)
        if (lie := _lie(scene, number, down)) is not None
    }
    boxes = np.full((MOST_CARDS, 6), -1, np.float32)
    for row, (number, lie) in enumerate(lies.items()):
        centre, size, degrees = cv2.minAreaRect(scene.corners[number].astype(np.float32))
        angle = np.radians(degrees + 90 * (size[0] < size[1]))
        boxes[row] = lie, *(np.array([*centre, max(size), min(size)]) / SCENE_PIXELS), angle
    guesses = [*_near_cards(scene, lies, square, rng), *_not_cards(scene, rng)]
    samples = {inputs.FINDER: (picture[None], boxes[None])}
    if guesses:
        crops = [inputs.cut_surroundings(picture, guess) for guess, _ in guesses]
        samples[inputs.OUTLINER] = np.stack(crops), np.stack([target for _, target in guesses])
    return samples


def _lie(scene: CardScene, number: int, down: bool) -> Lie | None:
    """Return how a card lies, or None if it shows too little to be found."""
    under, hidden = scene.under[number].mean(), scene.hidden[number].mean()
    middle = scene.corners[number].mean(axis=0)
    if under + hidden > (0.55 if down else 0.66) or not all(0 < at < SCENE_PIXELS for at in middle):
        return None
    return Lie.FACE_DOWN if down else Lie.OVERLAPPED if under > 0.12 else Lie.FACE_UP


def _near_cards(
    scene: CardScene, lies: dict[int, Lie], square: bool, rng: Rng
) -> Iterator[tuple[Points, Array]]:
    """Yield outlines as rough as the finder's, or nearly right as on a second look."""
    # The top of a pile is both the hardest to outline and the one that a game needs.
    tops = {n for n in lies if any(overlap(scene.corners[n], c) > 0.3 for c in scene.corners[:n])}
    weights = [0.3 if lie is Lie.OVERLAPPED else 3 if n in tops else 1 for n, lie in lies.items()]
    count = min(_OUTLINES, 6 * len(lies))
    for number in rng.choices(list(lies), weights, k=count) if lies else ():
        corners, clear = scene.corners[number], scene.under[number].mean() < 0.12
        guess, slip = corners, rng.scale(0.005, 0.05)
        if rng.chance(0.55):
            guess = cv2.boxPoints(cv2.minAreaRect(corners.astype(np.float32)))
            slip = rng.scale(0.015, 0.11 if clear else 0.05)
        middle = guess.mean(axis=0)
        squat = np.ptp(np.log(inputs.sides(corners))) < 0.2
        spin = rng.uniform(-0.7, 0.7) * (1 if squat else 0.6) if clear and rng.chance(0.35) else 0
        guess = middle + turned(guess - middle, rng.gauss(spin, slip))
        wobble = (UNIT - 0.5) * rng.noise(2) + 0.7 * rng.noise(2) + 0.3 * rng.noise(4, 2)
        guess = np.roll(on_card(guess, UNIT + slip * wobble), rng.randrange(4), axis=0)

        to_unit = cv2.getPerspectiveTransform(guess.astype(np.float32), UNIT)
        seen = cv2.perspectiveTransform(corners[None].astype(np.float32), to_unit)[0]
        turns = int(np.argmin([np.square(np.roll(seen, n, 0) - UNIT).sum() for n in range(4)]))
        quarters = np.column_stack([seen, scene.under[number], scene.hidden[number]])
        facts = 1, lies[number] is Lie.FACE_DOWN, 0.5 if square else turns % 2 == 0
        yield guess, np.append(np.roll(quarters, turns, axis=0), facts).astype(np.float32)


def _not_cards(scene: CardScene, rng: Rng) -> Iterator[tuple[Points, Array]]:
    """Yield negatives: bare table, one panel of a card, two cards taken as one, and the like."""
    for _ in range(4):
        if len(scene.corners) and rng.chance(0.6):
            parts = [box(0.08, 0.05, 0.92, 0.48), box(0, 0, 2.1, 1), UNIT + (0, 0.55), UNIT + 0.5]
            parts.append(box(0, 0, 0.24, rng.uniform(0.15, 0.3)))  # miniatures
            corners = np.roll(rng.choice(list(scene.corners)), rng.choice([0, 2]), axis=0)
            guess = on_card(corners, rng.choice(parts))
        else:
            outline = box(-0.7, -1, 0.7, 1) * rng.scale(15, 200)
            middle = np.array([rng.random(), rng.random()]) * SCENE_PIXELS
            guess = turned(outline, rng.choice([0, rng.uniform(0, np.pi)])) + middle
        if all(overlap(guess, corners) < 0.5 for corners in scene.corners):
            yield guess, np.zeros(inputs.IS_UPRIGHT + 1, np.float32)


def from_a_deck(art: Art, rng: Rng) -> dict[str, Samples]:
    """Return several views each of several pictures of one deck, all the same way up."""
    design = any_design(art, rng)
    views: list[list[Picture]] = [[] for _ in range(PICTURES)]
    if isinstance(design, TwoPictures):
        for _ in range(VIEWS):
            for pair in np.reshape(rng.sample(range(PICTURES), PICTURES), (-1, 2)).tolist():
                upper, lower = seen_views(design.face(*pair), 2, rng)
                views[pair[0]].append(upper)
                views[pair[1]].append(lower[::-1, ::-1] if design.opposed else lower)
    else:
        assert isinstance(design, OnePicture)
        for own, picture in zip(views, rng.sample(range(52), PICTURES), strict=True):
            face = design.face(picture)
            own += [seen_views(face, 1, rng)[0] for _ in range(VIEWS)]
    return {inputs.EMBEDDER: (np.array(views)[None], np.zeros((1, 1), np.float32))}


def seen_views(
    face: Picture, pictures_per_card: int, rng: Rng, shortest: float = 66
) -> list[Picture]:
    """Return a card's pictures as cut from a photo: small, dim, askew, perhaps under a thumb.

    The card is at least `shortest` pixels long.
    """
    length = rng.scale(shortest, 200)
    size = np.array([length * face.shape[1] / face.shape[0], length])
    size[rng.randrange(2)] *= rng.choice([1, rng.uniform(0.55, 1)])
    width, height = (size * 1.15 + 8).astype(int).tolist()
    canvas = flat(height, width, rng.colour())
    corners = turned((UNIT - 0.5) * size, rng.gauss(0, 0.03)) + (width / 2, height / 2)
    small = cv2.resize(
        face, np.round(size * 1.2).astype(int).tolist(), interpolation=cv2.INTER_AREA
    )
    sprite = np.dstack([small, np.ones(small.shape[:2], np.float32)])
    grey = sprite[..., :3].mean(axis=2, keepdims=True)
    sprite[..., :3] = grey + (sprite[..., :3] - grey) * rng.uniform(0.55, 1.2)
    paste(canvas, sprite, corners)
    if rng.chance(0.15):
        x, y = on_card(corners, np.array([rng.randrange(2), rng.random()]))
        thumb = oval(x, y, length * rng.uniform(0.08, 0.22), length * 0.1, rng.gauss(0, 0.5))
        fill(canvas, rng.choice([rng.colour((8, 32), (0.2, 0.6), (0.3, 1)), rng.colour()]), thumb)
    canvas *= rng.choice([1, 1, 1, rng.scale(0.3, 1.35)])
    picture = _compressed(expose(canvas, length / CARD_LENGTH, rng.uniform(0.2, 1.1), rng), rng)
    slip = rng.scale(0.004, 0.035) * (rng.noise(4, 2) / 2 + (UNIT - 0.5) * 2 * rng.noise(1))
    found = on_card(corners, UNIT + slip + rng.scale(0.003, 0.025) * rng.noise(2))
    return [inputs.cut_view(picture, panel) for panel in inputs.panels(found, pictures_per_card)]


def _compressed(picture: Picture, rng: Rng) -> Picture:
    _, encoded = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(50, 97)])
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR))
