"""Where Solitaire's seven piles are in a picture, and which cards lie on each.

A point is a complex number, so that one product turns and scales the whole row.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise
from typing import TypeAlias

import numpy as np

from referee.core.picture_cards import UNKNOWN, Card, face
from referee.games.solitaire.sight import Column
from referee.games.solitaire.state import PILES, State
from scorekeeper.cards.taught.recognising import sure_of
from scorekeeper.layouts.groups import grouped
from vision.arrays import Points
from vision.cards.inputs import area, shared_area
from vision.cards.taught.reading import SeenCard

Row: TypeAlias = tuple[complex, ...]  # the middle of each pile's first face-up card, in pixels

# In card lengths.
_ACROSS, _ALONG = 0.38, 0.9  # how far a pile's head may be from its place
_IN_LINE = 0.25, 1.05  # how far a series' next card may be: across, and along if one was missed
_SPACING = 0.55, 2.5
_OVERLAPS = 0.15  # of a card's area
_STRAYS = 3  # heaps that may be in view at the deal, besides the piles


@dataclass(frozen=True, eq=False)
class Heap:
    """Face-up cards that overlap, from one end to the other.

    Two cards that match look the same whichever lies on top, so only the row tells the head.
    """

    cards: tuple[SeenCard, ...]

    @cached_property
    def head(self) -> complex:
        return _point(self.cards[0].centre)

    @cached_property
    def length(self) -> float:
        return self.cards[0].length

    @property
    def direction(self) -> complex:
        """The way that it has grown. 0 for a single card."""
        return _point(self.cards[-1].centre) - self.head

    @cached_property
    def ways(self) -> tuple["Heap", ...]:
        return (self, Heap(self.cards[::-1])) if len(self.cards) > 1 else (self,)

    def hanging(self, down: complex) -> "Heap":
        return self.ways[-1] if (self.direction / down).real < 0 else self

    def column(self, down: complex) -> Column:
        cards = [_lying(card, self.direction or down) for card in self.cards]
        joints = (b[0] if b[0] != UNKNOWN else a[1] for a, b in pairwise(cards))
        return cards[0][0], *joints, cards[-1][1]


def heaps_of(cards: Sequence[SeenCard]) -> list[Heap]:
    middles = {card: _point(card.centre) for card in cards}
    units = {card: _axis(card) * card.length for card in cards}

    def are_stacked(one: SeenCard, other: SeenCard) -> bool:
        apart = (middles[other] - middles[one]) / units[one]
        return abs(apart) < _IN_LINE[1] and (
            abs(apart.imag) < _IN_LINE[0]
            or shared_area(one.corners, other.corners) > _OVERLAPS * area(one.corners)
        )

    return [Heap(tuple(group)) for group in grouped(cards, are_stacked)]


def down_of(row: Row) -> complex:
    """Towards the player, for whom the first pile is on the left."""
    return 1j * (row[-1] - row[0]) / abs(row[-1] - row[0])


def find_row(heaps: Sequence[Heap], state: State, last: Row) -> Row | None:
    """The camera may have moved since `last`, so cards that are known to head a pile decide."""
    anchors = [(n, way) for heap in heaps for way in heap.ways for n in _headed_by(way, state)]

    def support(row: Row) -> float:
        anchored = sum(_place_of(heap, row) == n for n, heap in anchors)
        placed = len(on_piles(heaps, row))
        # A series that has moved to an empty place must not take the row along with it.
        unmoved = row is last and placed >= max(1, len(heaps) - 1)
        return anchored + 1.5 * unmoved + placed / 100

    return max(_rows(anchors, last), key=support, default=None) or _dealt_row(heaps)


def grows_backwards(heaps: Sequence[Heap], row: Row) -> bool:
    """Whether the series lead away from where the player was taken to sit."""

    def off_its_place(way: Heap) -> float:
        return min(abs(way.head - place) for place in row)

    ways = (min(heap.ways, key=off_its_place) for heap in heaps)
    return sum((w.direction / down_of(row)).real for w in ways if _place_of(w, row) is not None) < 0


def on_piles(heaps: Sequence[Heap], row: Row) -> dict[int, Heap]:
    hanging = (heap.hanging(down_of(row)) for heap in heaps)
    placed = [(n, heap) for heap in hanging if (n := _place_of(heap, row)) is not None]
    return dict(sorted(placed, key=lambda one: -abs(one[1].head - row[one[0]])))


def _point(xy: Points) -> complex:
    return complex(*xy.tolist())


def _axis(card: SeenCard) -> complex:
    """From its first picture towards its second."""
    along = _point(card.corners[2:].mean(axis=0) - card.centre)
    return along / abs(along)


def _lying(card: SeenCard, down: complex) -> Card:
    first, second = sure_of(card)
    return (first, second) if (_axis(card) / down).real > 0 else (second, first)


def _headed_by(heap: Heap, state: State) -> Iterator[int]:
    upper, lower, *_ = heap.column(1j)
    for n, pile in enumerate(state.piles):
        if UNKNOWN not in (upper, lower) and face((upper, lower)) in map(face, pile.series[:1]):
            yield n


def _place_of(heap: Heap, row: Row) -> int | None:
    unit = down_of(row) * heap.length
    apart = [(heap.head - place) / unit for place in row]
    n = min(range(PILES), key=lambda n: abs(apart[n].imag))
    reach = max(_ACROSS, abs(row[-1] - row[0]) / heap.length / (PILES - 1) / 2)
    return n if abs(apart[n].imag) < reach and abs(apart[n].real) < _ALONG else None


def _rows(anchors: Sequence[tuple[int, Heap]], last: Row) -> Iterator[Row]:
    if last:
        yield last
        yield from (tuple(p + heap.head - last[n] for p in last) for n, heap in anchors)
    shape = last or tuple(map(complex, range(PILES)))
    for (n, one), (m, other) in combinations(anchors, 2):
        if (
            n != m
            and _SPACING[0] < abs(other.head - one.head) / abs(m - n) / one.length < _SPACING[1]
        ):
            turn = (other.head - one.head) / (shape[m] - shape[n])
            yield tuple(one.head + (place - shape[n]) * turn for place in shape)


def _dealt_row(heaps: Sequence[Heap]) -> Row | None:
    """The seven that are most nearly in line, from the left of the picture or else from its top."""
    if not PILES <= len(heaps) <= PILES + _STRAYS:
        return None

    def scatter(seven: Sequence[Heap]) -> float:
        points = np.array([(heap.head.real, heap.head.imag) for heap in seven])
        centred = points - points.mean(axis=0)
        return float(np.ptp(centred @ np.linalg.svd(centred)[2][1])) / seven[0].length

    seven = min(combinations(heaps, PILES), key=scatter)
    heads = np.array([heap.head for heap in seven])
    across = heads.real if np.ptp(heads.real) > np.ptp(heads.imag) else heads.imag
    return tuple(heads[across.argsort()].tolist()) if scatter(seven) < _ALONG else None
