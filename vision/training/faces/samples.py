"""From a rendered deal to each net's pictures and answers, differently every time."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.cards.indexed import inputs
from vision.cards.indexed.inputs import LARGEST, SMALLEST, SPOTTER_CELL, SYMBOLS, USUAL_SIZE
from vision.cards.indexed.names import COLOURS, NAMES, WILDS
from vision.cards.inputs import UNIT, on_card, sides, within
from vision.render.faces.deals import ALL_NAMES, Deal
from vision.render.rng import Rng
from vision.training.samples import IGNORED, Sample

_SHOWS, _HIDDEN = 0.9, 0.62  # shares of an index; in between, either answer will do
_WINDOW = 128
_WHOLE = 0.04  # the most of a card that is covered
_LEVELS = np.linspace(0, 1, 256)[:, None, None]
_GRAIN = (16 * Rng("grain").noise(1024, 1024, 3).clip(-4, 4)).astype(np.int8)


def spotter_samples(deal: Deal, rng: Rng) -> Iterator[Sample]:
    """Each cell's answer is its heat, the spotter's other five numbers, and the heat's weight."""
    zoom = rng.scale(SMALLEST + 1, LARGEST - 6) / _index_size(deal)
    # Play looks at every size, so some scenes are far too small and some far too large.
    zoom = rng.choices([min(zoom, 1.4), 0.3, rng.uniform(1.5, 2.2)], [84, 6, 10])[0]
    deal = _relit(_zoomed(deal, zoom), rng)
    cells = _WINDOW // SPOTTER_CELL
    grid = (np.arange(cells) + 0.5) * SPOTTER_CELL - 0.5
    for _ in range(2 if len(deal.picture) < 2 * _WINDOW else 3):
        middle = np.array([rng.random(), rng.random()]) * len(deal.picture)
        if len(deal.places) and rng.chance(0.85):
            middle = rng.choice(deal.places)[:2] + [rng.uniform(-52, 52) for _ in range(2)]
        corner = np.clip(middle - _WINDOW / 2, -8, max(len(deal.picture) - _WINDOW + 8, 0)).round()
        shift = np.column_stack([np.eye(2), -corner])
        window = cv2.warpAffine(
            deal.picture, shift, (_WINDOW, _WINDOW), None, cv2.INTER_NEAREST, cv2.BORDER_REPLICATE
        )
        answer = np.zeros((7, cells, cells), np.float32)
        answer[6] = 1
        for place, shown in zip(deal.places, deal.shown, strict=True):
            (x, y), size = place[:2] - corner, np.hypot(*place[2:])
            if shown < _HIDDEN or size > 1.5 * LARGEST or min(x, y) < -8 or max(x, y) > _WINDOW + 8:
                continue
            spread = 2 * max(2.8, 0.13 * size) ** 2
            heat = np.outer(
                np.exp(-((grid - y) ** 2) / spread), np.exp(-((grid - x) ** 2) / spread)
            )
            cut_off = min(x, y, _WINDOW - x, _WINDOW - y) < size * 0.3
            if shown < _SHOWS or cut_off or not SMALLEST - 2 < size < LARGEST + 6:
                answer[6][heat > 0.05] = 0
                continue
            angle, nearest = np.arctan2(place[3], place[2]), heat > answer[0]
            facts = np.cos(angle), np.sin(angle), np.cos(2 * angle), np.sin(2 * angle)
            answer[1:6, nearest] = np.array([*facts, np.log(size / USUAL_SIZE)])[:, None]
            answer[0, nearest] = heat[nearest]
        answer[6][answer[0] > 0.1] = 1
        yield window, answer


def namer_samples(deal: Deal, rng: Rng) -> Iterator[Sample]:
    """The answer is the kind, rank, suit, symbol and colour, then the fix, then "right"."""
    if rng.chance(0.4):
        deal = _zoomed(deal, min(1, rng.scale(SMALLEST + 2, 26) / _index_size(deal)))
    deal = _relit(deal, rng)
    nothing = np.array([0, *[IGNORED] * 4, 0, 0, 0, 0, 0], np.float32)
    for number, place in enumerate(deal.places):
        if deal.shown[number] >= _SHOWS:
            guess = _jolted(place, rng.choice([0.5, 1, 1.5]), rng)
            parts = _parts(ALL_NAMES[deal.names[deal.cards[number]]])
            answer = [*parts, *inputs.fix_between(guess, place), _is_right(deal.spots[number])]
            yield inputs.cut_index(deal.picture, guess), np.array(answer, np.float32)
    for decoy in _decoys(deal, rng):
        if not any(_near(decoy, place) for place in deal.places[deal.shown > _HIDDEN]):
            yield inputs.cut_index(deal.picture, decoy), nothing


def outliner_samples(deal: Deal, rng: Rng) -> Iterator[Sample]:
    deal = _relit(deal, rng)
    for number in np.flatnonzero(deal.shown >= _SHOWS):
        card, spot = deal.cards[number], deal.spots[number]
        corners = on_card(deal.corners[card], np.abs(UNIT - spot.round()))
        if rng.chance(0.45):
            guess = inputs.usual_outline(_jolted(deal.places[number], 0.5, rng), _is_right(spot))
        else:
            errors = np.array([rng.gauss(0, 1) for _ in range(10)]).reshape(5, 2)
            errors = errors[:4] * np.array([0.3, 0.7, 1, 0.7])[:, None] + errors[4] * UNIT * 1.5
            guess = on_card(corners, UNIT + errors * rng.scale(0.01, 0.06))
        offsets = np.clip(within(guess, corners) - UNIT, -0.8, 0.8)
        answer = np.array([*offsets.ravel(), deal.covered[card] < _WHOLE], np.float32)
        yield inputs.cut_card(deal.picture, guess), answer


def _decoys(deal: Deal, rng: Rng) -> Iterator[Array]:
    """Places that the spotter might take for an index's."""
    for number, place in enumerate(deal.places):
        if 0.2 < deal.shown[number] < _HIDDEN and rng.chance(0.5):
            yield _jolted(place, 1, rng)
        elif deal.shown[number] >= _SHOWS and rng.chance(0.12):
            turn = rng.choice([np.pi, np.pi, rng.uniform(1, 2 * np.pi - 1)])
            yield inputs.fixed(_jolted(place, 1, rng), np.array([0, 0, turn, 0]))
        elif deal.shown[number] >= _SHOWS and rng.chance(0.16):  # A part of it, or a pip nearby.
            part = [rng.gauss(0, 0.15), rng.gauss(0, 0.3), 0, rng.uniform(-1.5, -0.7)]
            nearby = [rng.gauss(0, 0.7), rng.gauss(0.3, 0.7), 0, rng.uniform(-0.7, 0.4)]
            turn = rng.choice([0, 0, np.pi, rng.uniform(0, 7)])
            yield inputs.fixed(place, np.add(rng.choice([part, nearby]), (0, 0, turn, 0)))
    for corners in rng.sample(list(deal.corners), min(2, len(deal.corners))):
        length = sides(corners).max()
        spot, size = np.array([rng.random(), rng.random()]), length * rng.scale(0.06, 0.5)
        if rng.chance(0.15):  # An Uno card's large symbol.
            spot, size = np.full(2, 0.5), length * rng.uniform(0.35, 0.7)
        elif rng.chance(0.3):  # A corner, which may be bare, or a joker's.
            spot, size = np.abs(rng.choice(UNIT) - (0.12, 0.15)), length * rng.uniform(0.14, 0.3)
        down = (corners[3] - corners[0]) * (1 if spot[1] <= 0.5 else -1)
        place = np.array([*on_card(corners, spot), *(down * size / np.hypot(*down))])
        turn = rng.uniform(0, 7) * rng.chance(0.35)
        yield inputs.fixed(_jolted(place, 1, rng), np.array([0, 0, turn, 0]))
    if rng.chance(0.8):
        x, y = (rng.random() * len(deal.picture) for _ in range(2))
        turn = rng.choice([rng.uniform(0, 7), np.pi / 2 * rng.randrange(4)])
        yield inputs.fixed(np.array([x, y, 0, rng.scale(12, 60)]), np.array([0, 0, turn, 0]))


def _near(decoy: Array, place: Array) -> bool:
    x, y, turn, growth = np.abs(inputs.fix_between(place, decoy))
    return bool(max(x, y) < 0.42 and turn < 0.85 and growth < 0.65)


def _jolted(place: Array, by: float, rng: Rng) -> Array:
    return inputs.fixed(place, by * np.array([rng.gauss(0, s) for s in (0.06, 0.07, 0.13, 0.11)]))


def _is_right(spot: Array) -> bool:
    return bool((spot[0] > 0.5) != (spot[1] > 0.5))


def _parts(name: str) -> tuple[int, ...]:
    if name in NAMES["standard"]:
        return 1, *divmod(NAMES["standard"].index(name), 4), IGNORED, IGNORED
    if name in WILDS:
        return 2, IGNORED, IGNORED, SYMBOLS.index(name), IGNORED
    colour, symbol = name.split("-")
    return 2, IGNORED, IGNORED, SYMBOLS.index(symbol), COLOURS.index(colour)


def _index_size(deal: Deal) -> float:
    return float(np.hypot(*deal.places[:, 2:].T).mean()) if len(deal.places) else USUAL_SIZE


def _zoomed(deal: Deal, zoom: float) -> Deal:
    side = round(len(deal.picture) * zoom)
    zoom, picture = side / len(deal.picture), deal.picture
    if zoom < 0.65:
        picture = cv2.blur(picture, (3, 3))
    return replace(
        deal,
        picture=cv2.resize(picture, (side, side)),
        corners=(deal.corners + 0.5) * zoom - 0.5,
        places=deal.places * zoom + np.array([1, 1, 0, 0]) * (zoom - 1) / 2,
    )


def _relit(deal: Deal, rng: Rng) -> Deal:
    return deal if rng.chance(0.3) else replace(deal, picture=_harshly_lit(deal.picture, rng))


def _harshly_lit(picture: Picture, rng: Rng) -> Picture:
    """Lamplight, dusk, sheen or a blown exposure, beyond what the renderer's tables have."""
    if rng.chance(0.35):
        vivid = rng.uniform(0.55, 1.35)
        picture = cv2.transform(picture, vivid * np.eye(3) + (1 - vivid) / 3)
    warmth = rng.choice([0, rng.gauss(0, 0.15), rng.gauss(0, 0.15), rng.uniform(0, 0.6)])
    tint = np.exp([0, -0.45 * warmth + rng.gauss(0, 0.03), -warmth * rng.uniform(1, 2.2)])
    gain = rng.choice([1, 1, rng.scale(0.18, 1), rng.uniform(1, 1.55)])
    sheen = rng.choice([0, 0, rng.uniform(0, 0.45)])
    curve = (sheen + (1 - sheen) * _LEVELS ** rng.scale(0.7, 1.5)) * gain * tint / tint.max()
    picture = cv2.LUT(picture, np.clip(255 * curve, 0, 255).astype(np.uint8))
    if rng.chance(0.3):
        top, left = (rng.randrange(len(_GRAIN) - len(picture)) for _ in range(2))
        grain = _GRAIN[top:, left:][: len(picture), : len(picture)]
        picture = cv2.addWeighted(picture, 1, grain, gain * rng.uniform(1, 7) / 16, 0, dtype=0)
    if rng.chance(0.25):
        jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(45, 90)])[1]
        picture = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return picture
