"""From a rendered deal to each net's pictures and answers, differently every time."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.arrays import Array, Points
from vision.cards.indexed import inputs
from vision.cards.indexed.inputs import (
    KINDS,
    LARGEST,
    LONGEST,
    SHORTEST,
    SMALLEST,
    SPOTTER_CELL,
    SYMBOLS,
    USUAL_LENGTH,
    USUAL_SIZE,
)
from vision.cards.indexed.names import COLOURS, JOKER, NAMES, RANKS, WILDS
from vision.cards.inputs import UNIT, area, on_card, shared_area, sides, within
from vision.render.faces.deals import ALL_NAMES, FACE_DOWN, Deal
from vision.render.faces.uno import OTHER_WILD
from vision.render.rng import Rng
from vision.training.faces.spoiling import relit, zoomed
from vision.training.samples import IGNORED, Sample

_SHOWS, _HIDDEN = 0.9, 0.62  # shares of an index; in between, either answer will do
_WINDOW = 128
_WHOLE = 0.04  # the most of a card that is covered


def spotter_samples(deal: Deal, rng: Rng) -> Iterator[Sample]:
    """Each cell's answer is the spotter's numbers and their weight: for an index, then a card."""
    for_indices = min(rng.scale(SMALLEST + 1, LARGEST - 6) / _index_size(deal), 1.4)
    for_cards = rng.scale(SHORTEST - 8, LONGEST + 10) / sides(deal.corners[0]).max()
    # Play looks at every size, so some scenes are far too large.
    zoom = rng.choices([for_indices, for_cards, rng.uniform(1.5, 2.2)], [58, 36, 6])[0]
    deal = relit(zoomed(deal, zoom), rng)
    cards, bare = np.array([_middle(card) for card in deal.corners]), _bareness(deal)
    for _ in range(np.clip(len(deal.picture) // 100, 1, 3)):
        middle = np.array([rng.random(), rng.random()]) * len(deal.picture)
        if len(sights := deal.lures if rng.chance(0.25) else deal.places) and rng.chance(0.9):
            middle = rng.choice(sights)[:2] + [rng.uniform(-52, 52) for _ in range(2)]
        corner = np.clip(middle - _WINDOW / 2, -8, max(len(deal.picture) - _WINDOW + 8, 0)).round()
        shift = np.column_stack([np.eye(2), -corner])
        window = cv2.warpAffine(
            deal.picture, shift, (_WINDOW, _WINDOW), None, cv2.INTER_NEAREST, cv2.BORDER_REPLICATE
        )
        origin = np.array([*corner, 0, 0])
        indices = _cells(deal.places - origin, deal.shown, SMALLEST - 2, USUAL_SIZE, LARGEST + 6)
        middles = _cells(cards - origin, bare, SHORTEST, USUAL_LENGTH, LONGEST)
        middles[1:3] = 0  # A card has an axis, and no direction.
        yield window, np.concatenate([indices, middles])


def _cells(places: Array, shares: Array, smallest: int, usual: int, largest: int) -> Array:
    grid = (np.arange(_WINDOW // SPOTTER_CELL) + 0.5) * SPOTTER_CELL - 0.5
    answer = np.zeros((7, len(grid), len(grid)), np.float32)
    answer[6] = 1
    for (x, y, across, down), shown in zip(places, shares, strict=True):
        size = np.hypot(across, down)
        if shown < _HIDDEN or size > 1.35 * largest or min(x, y) < -8 or max(x, y) > _WINDOW + 8:
            continue
        spread = 2 * max(2.8, min(0.13 * size, 6)) ** 2
        heat = np.outer(np.exp(-((grid - y) ** 2) / spread), np.exp(-((grid - x) ** 2) / spread))
        cut_off = min(x, y, _WINDOW - x, _WINDOW - y) < size * 0.3
        if shown < _SHOWS or cut_off or not smallest < size < largest:
            answer[6][heat > 0.05] = 0
            continue
        angle, nearest = np.arctan2(down, across), heat > answer[0]
        facts = np.cos(angle), np.sin(angle), np.cos(2 * angle), np.sin(2 * angle)
        answer[1:6, nearest] = np.array([*facts, np.log(size / usual)])[:, None]
        answer[0, nearest] = heat[nearest]
    answer[6][answer[0] > 0.1] = 1
    return answer


def namer_samples(deal: Deal, rng: Rng) -> Iterator[Sample]:
    """The answer is the kind, rank, suit, symbol and colour, then the fix, then "right"."""
    if rng.chance(0.3):
        deal = zoomed(deal, min(1, rng.scale(SMALLEST + 2, 28) / _index_size(deal)))
    deal = relit(deal, rng)
    nothing = np.array([0, *[IGNORED] * 4, 0, 0, 0, 0, 0], np.float32)
    for number, place in enumerate(deal.places):
        for by in (0.5, rng.choice([1, 1, 2])) if deal.shown[number] >= _SHOWS else ():
            guess = _jolted(place, by, rng)
            parts = _parts(ALL_NAMES[deal.names[deal.cards[number]]])
            answer = [*parts, *inputs.fix_between(guess, place), _is_right(deal.spots[number])]
            yield inputs.cut_index(deal.picture, guess), np.array(answer, np.float32)
    for decoy in _decoys(deal, rng):
        if not any(_near(decoy, place) for place in deal.places[deal.shown > _HIDDEN]):
            yield inputs.cut_index(deal.picture, decoy), nothing


def outliner_samples(deal: Deal, rng: Rng) -> Iterator[Sample]:
    deal = relit(_perhaps_small(deal, rng), rng)

    def sample(card: int, corners: Points, guess: Points) -> Sample:
        offsets = np.clip(within(guess, corners) - UNIT, -0.8, 0.8)
        answer = np.array([*offsets.ravel(), deal.covered[card] < _WHOLE], np.float32)
        return inputs.cut_card(deal.picture, guess), answer

    for number in np.flatnonzero(deal.shown >= _SHOWS):
        card, spot = deal.cards[number], deal.spots[number]
        corners = on_card(deal.corners[card], np.abs(UNIT - spot.round()))
        guess = inputs.usual_outline(_jolted(deal.places[number], 0.5, rng), _is_right(spot))
        guess += (corners - guess) * rng.choice([0, 0, 0, rng.uniform(0.4, 0.9)])
        yield sample(card, corners, guess if rng.chance(0.55) else _askew(corners, 0.06, rng))
    for card in np.flatnonzero(_bareness(deal) >= _SHOWS).tolist():
        if rng.chance(0.6):
            corners = np.roll(deal.corners[card], rng.choice([0, 2]), axis=0)
            guess = inputs.outline_about(_jolted(_middle(corners), 0.7, rng))
            yield sample(card, corners, guess if rng.chance(0.7) else _askew(corners, 0.06, rng))


def checker_samples(deal: Deal, rng: Rng) -> Iterator[Sample]:
    """The answer is the kind, rank, suit, symbol and colour."""
    deal = relit(_perhaps_small(deal, rng), rng)
    bare = _bareness(deal)
    for card, corners in enumerate(deal.corners):
        has_index = (deal.shown[deal.cards == card] >= _SHOWS).any()
        is_among_backs = (deal.names[card:][:2] == FACE_DOWN).all() and bare[card] > 0.15
        if bare[card] > 0.75 or ((has_index or is_among_backs) and rng.chance(0.3)):
            guess = _askew(np.roll(corners, rng.choice([0, 2]), axis=0), 0.035, rng)
            answer = _card_parts(deal.names[card])
            yield inputs.cut_face(deal.picture, guess), np.array(answer, np.float32)
    anywhere = np.array([rng.random(), rng.random(), 0, rng.scale(0.12, 0.6)]) * len(deal.picture)
    guesses = [inputs.outline_about(inputs.fixed(anywhere, np.array([0, 0, rng.uniform(0, 7), 0])))]
    for lure in rng.sample(list(deal.lures), min(3, len(deal.lures))):
        guesses.append(inputs.usual_outline(_jolted(lure, 1, rng), rng.chance(0.2)))
    for guess in guesses[rng.chance(0.7) :]:
        middle = guess.mean(axis=0)
        is_in_view = (middle > 0).all() and (middle < len(deal.picture)).all()
        faces = deal.corners[deal.names != FACE_DOWN]
        on_faces = sum(shared_area(guess, corners) for corners in faces) / area(guess)
        if is_in_view and on_faces < 0.35:
            yield inputs.cut_face(deal.picture, guess), np.array(_card_parts(None), np.float32)


def _perhaps_small(deal: Deal, rng: Rng) -> Deal:
    length = sides(deal.corners[0]).max()
    return zoomed(deal, min(1, rng.scale(SHORTEST, 100) / length)) if rng.chance(0.3) else deal


def _askew(corners: Points, most: float, rng: Rng) -> Points:
    """Return an outline that is a little off, and more so away from its first corner."""
    errors = rng.noise(5, 2)
    errors = errors[:4] * np.array([0.3, 0.7, 1, 0.7])[:, None] + errors[4] * UNIT * 1.5
    return on_card(corners, UNIT + errors * rng.scale(most / 6, most))


def _middle(corners: Points) -> Array:
    """Return a card's middle, and a vector along it as long as a card of its area would be."""
    along = corners[2:].mean(axis=0) - corners[:2].mean(axis=0)
    along *= np.sqrt(area(corners) / 0.67) / np.linalg.norm(along)
    return np.array([*corners.mean(axis=0), *along])


def _bareness(deal: Deal) -> Array:
    """Return the share of each card that is in the picture and under no other."""
    frame = UNIT * len(deal.picture)
    in_view = [shared_area(card, frame) / area(card) for card in deal.corners]
    return np.asarray(in_view - deal.covered)


def _decoys(deal: Deal, rng: Rng) -> Iterator[Array]:
    """Places that the spotter might take for an index's."""
    for lure in rng.sample(list(deal.lures), min(3, len(deal.lures))):
        yield inputs.fixed(_jolted(lure, 0.5, rng), np.array([0, 0, rng.choice([0, 0, np.pi]), 0]))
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
    for corners in rng.sample(list(deal.corners), 1):
        length = sides(corners).max()
        spot, size = np.array([rng.random(), rng.random()]), length * rng.scale(0.06, 0.5)
        if rng.chance(0.15):  # An Uno card's large symbol.
            spot, size = np.full(2, 0.5), length * rng.uniform(0.35, 0.7)
        elif rng.chance(0.3):  # A corner, which may be bare.
            spot, size = np.abs(rng.choice(UNIT) - (0.12, 0.15)), length * rng.uniform(0.14, 0.3)
        down = (corners[3] - corners[0]) * (1 if spot[1] <= 0.5 else -1)
        place = np.array([*on_card(corners, spot), *(down * size / np.hypot(*down))])
        turn = rng.uniform(0, 7) * rng.chance(0.35)
        yield inputs.fixed(_jolted(place, 1, rng), np.array([0, 0, turn, 0]))
    if rng.chance(0.4):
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


def _card_parts(number: int | None) -> tuple[int, ...]:
    if number is None or number < 0 or ALL_NAMES[number] == OTHER_WILD:
        kind = None if number is None else "back" if number == FACE_DOWN else "stranger"
        return KINDS.index(kind), *[IGNORED] * 4
    return _parts(ALL_NAMES[number])


def _parts(name: str) -> tuple[int, ...]:
    if name == JOKER:
        return 1, len(RANKS), *[IGNORED] * 3
    if name == OTHER_WILD:
        return _parts("wild")
    if name in NAMES["standard"]:
        return 1, *divmod(NAMES["standard"].index(name), 4), IGNORED, IGNORED
    if name in WILDS:
        return 2, IGNORED, IGNORED, SYMBOLS.index(name), IGNORED
    colour, symbol = name.split("-")
    return 2, IGNORED, IGNORED, SYMBOLS.index(symbol), COLOURS.index(colour)


def _index_size(deal: Deal) -> float:
    return float(np.hypot(*deal.places[:, 2:].T).mean()) if len(deal.places) else USUAL_SIZE
