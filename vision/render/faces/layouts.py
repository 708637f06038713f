"""Where the cards of a training scene lie."""

import numpy as np

from vision.render.rng import Rng
from vision.render.tabletop import turned

Place = tuple[float, float, float]  # centimetres, and degrees clockwise

_INDEX_TO_MIDDLE = np.array([(2.5, 3.2)])


def any_layout(span: float, rng: Rng) -> list[Place]:
    """Return places for a few cards, in a picture that is `span` centimetres across."""
    kind = rng.choices(["apart", "scattered", "fan", "row", "pile"], [5, 2, 4.5, 2, 2.5])[0]
    cards, room = rng.randint(3, 6), max(span / 2 - 4.5, 2)
    if kind == "apart":
        gap = rng.choice([0.1, 0.5, 1.8])
        columns, rows = (
            (2, 1) if span < 17 else (3, 1) if span < 21 else rng.choice([(2, 2), (3, 2)])
        )
        places = [
            (
                (column - (columns - 1) / 2) * (6.2 + gap),
                (row - (rows - 1) / 2) * (8.8 + gap),
                rng.gauss(0, 8 * gap) + 180 * rng.randrange(2),
            )
            for column in range(columns)
            for row in range(rows)
        ]
    elif kind == "scattered":
        places = [
            (rng.uniform(-room, room), rng.uniform(-room, room), rng.uniform(0, 360))
            for _ in range(cards)
        ]
    elif kind == "fan":
        step, radius = rng.uniform(8, 22), rng.uniform(3, 8)
        angles = (np.arange(cards) - (cards - 1) / 2) * step
        places = [
            (radius * np.sin(a), radius * (1 - np.cos(a)), np.degrees(a))
            for a in np.radians(angles)
        ]
    elif kind == "row":
        across, down = rng.choice([(rng.scale(0.95, 3.5), 0), (0, 2.6), (1.5, 1)])
        steps = np.arange(cards) - (cards - 1) / 2
        places = [(n * across, n * down + rng.gauss(0, 0.2), rng.gauss(0, 3)) for n in steps]
    else:
        mess = rng.scale(0.2, 2)
        places = [
            (rng.gauss(0, mess), rng.gauss(0, mess), rng.gauss(0, 30 * mess))
            for _ in range(cards - 1)
        ]
    return _spun(places, rng)


def tight_fan(cards: int, reach: float, rng: Rng) -> list[Place]:
    """Return a bridge hand, spread unevenly, that shows little but the first `reach` of each card.

    The indices run through the middle of the picture.
    """
    radius, loosest = rng.scale(6, 40), rng.uniform(1.05, 1.7)
    angles = np.cumsum([reach * rng.uniform(0.92, loosest) / radius for _ in range(cards)])
    untidiness, places = rng.scale(0.03, 0.3), []
    for angle in (angles - angles.mean()).tolist():
        out = radius + rng.gauss(0, untidiness)
        turn = angle + rng.gauss(0, 0.15 * untidiness)
        x, y = turned(_INDEX_TO_MIDDLE, turn)[0] + (
            out * np.sin(angle),
            radius - out * np.cos(angle),
        )
        places.append((x, y - 2, np.degrees(turn)))
    return _spun(places, rng)


def _spun(places: list[Place], rng: Rng) -> list[Place]:
    spin = rng.choice([rng.uniform(0, 360)] * 3 + [90 * rng.randrange(4)])
    centres = turned(np.array(places)[:, :2], np.radians(spin))
    return [(x, y, place[2] + spin) for (x, y), place in zip(centres, places, strict=True)]
