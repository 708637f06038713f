"""Tiles on no board, given rows and columns neighbour by neighbour, so that the rows may drift."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from vision.arrays import Array, Points, Shape, Square
from vision.tiles.grid import Grid

TOLERANCE = 0.3  # how far a tile may lie from where its neighbours put it, in squares
SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))
_STIFFNESS = 0.25  # how firmly the steps near a tile are held to those of the whole chain
_MOST_TILES = 200
_SEEDS = 120


@dataclass(frozen=True, eq=False)
class Chain:
    tiles: Mapping[Square, Points]
    steps: Array  # to the next row and the next column, for wherever the tiles cannot say

    @cached_property
    def squares(self) -> Array:
        return np.array(list(self.tiles))

    @cached_property
    def points(self) -> Points:
        return np.array(list(self.tiles.values()))

    @cached_property
    def mean_steps(self) -> Array:
        spread = self.squares - self.squares.mean(axis=0)
        hold = 0.2 * np.eye(2)
        return np.linalg.solve(spread.T @ spread + hold, spread.T @ self.points + hold @ self.steps)

    @property
    def is_line(self) -> bool:
        return not np.ptp(self.squares, axis=0).all()

    def locate(self, squares: Array) -> tuple[Points, Array]:
        """Where squares lie and the steps there, by least squares that favour the nearest tiles."""
        weights = (0.5 + np.square(squares[:, None] - self.squares).sum(axis=-1)) ** -2.0
        weights /= weights.sum(axis=1, keepdims=True)
        middles = weights @ self.squares
        spread = self.squares - middles[:, None]
        weighted = (spread * weights[..., None]).swapaxes(1, 2)
        steps = np.linalg.solve(
            weighted @ spread + _STIFFNESS * np.eye(2),
            weighted @ self.points + _STIFFNESS * self.mean_steps,
        )
        return weights @ self.points + ((squares - middles)[:, None] @ steps)[:, 0], steps

    def grid(self, origin: Square, shape: Shape) -> Grid:
        rows, cols = shape
        corners = np.indices((rows + 1, cols + 1)).reshape(2, -1).T + origin - 0.5
        return Grid(self.locate(corners)[0].reshape(rows + 1, cols + 1, 2))

    def grown(self, spots: Points, likely: Collection[Square] = ()) -> "Chain":
        """Return the chain plus spots next to it, past a line's end, or on `likely` squares."""
        chain = self
        while len(chain.tiles) < _MOST_TILES:
            found = (
                chain._spots_on(chain._next_to(), spots)
                or chain._spots_on(chain._past_line_ends(), spots)
                or chain._spots_on(set(likely) - chain.tiles.keys(), spots, most=1)
            )
            if not found:
                break
            chain = Chain({**chain.tiles, **found}, self.steps)
        return chain

    def _next_to(self) -> set[Square]:
        return {(r + dr, c + dc) for r, c in self.tiles for dr, dc in SIDES} - self.tiles.keys()

    def _past_line_ends(self) -> set[Square]:
        """Return the squares one gap beyond each line, since the finder may miss a flipped tile."""
        return {
            (r + 2 * dr, c + 2 * dc)
            for r, c in self.tiles
            for dr, dc in SIDES
            if (r - dr, c - dc) in self.tiles
        } - self.tiles.keys()

    def _spots_on(
        self, wanted: set[Square], spots: Points, most: int | None = None
    ) -> dict[Square, Points]:
        """Return the spots that lie on the wanted squares, nearest to the chain first."""
        if not wanted or not len(spots) or abs(np.linalg.det(self.mean_steps)) < 1:
            return {}
        squares = np.array(sorted(wanted))
        away = (spots - self.locate(squares)[0][:, None]) @ np.linalg.inv(self.mean_steps)
        misses = np.square(away).sum(axis=-1)
        hits = np.flatnonzero(misses.min(axis=1) < TOLERANCE**2)
        distances = np.abs(squares[hits, None] - self.squares).sum(axis=-1).min(axis=1)
        return {
            (int(squares[hit, 0]), int(squares[hit, 1])): spots[misses[hit].argmin()]
            for hit in hits[np.argsort(distances)][:most]
        }


def find_chains(spots: Points, pitches: tuple[float, float]) -> list[Chain]:
    """Every way of chaining the spots with steps in this range of lengths. They may overlap."""
    chains: list[Chain] = []
    indices = {spot.tobytes(): index for index, spot in enumerate(spots)}
    linked: dict[frozenset[int], set[int]] = {}  # the chains in which two spots are neighbours
    for first, *others in _seeds(spots, pitches):
        if set.intersection(*(linked.get(frozenset((first, i)), set()) for i in others)):
            continue
        chain = _started(spots[first], spots[others]).grown(spots)
        members = {square: indices[point.tobytes()] for square, point in chain.tiles.items()}
        for (row, col), index in members.items():
            for beside in members.keys() & {(row + 1, col), (row, col + 1)}:
                linked.setdefault(frozenset((index, members[beside])), set()).add(len(chains))
        chains.append(chain)
    return chains


def _seeds(spots: Points, pitches: tuple[float, float]) -> Iterator[tuple[int, ...]]:
    """Yield the spots that may start a chain: pairs, then corners, which also show a slant."""
    distances = np.linalg.norm(spots[:_SEEDS, None] - spots, axis=-1)
    near = [
        [i for i in np.argsort(row)[1:5].tolist() if pitches[0] < row[i] < pitches[1]]
        for row in distances
    ]
    for first, others in enumerate(near):
        yield from ((first, other) for other in others[:1])
    for first, others in enumerate(near):
        corners = [pair for pair in combinations(others, 2) if _is_corner(spots, first, pair)]
        yield from ((first, *pair) for pair in corners[:1])


def _is_corner(spots: Points, first: int, others: tuple[int, int]) -> bool:
    steps = spots[list(others)] - spots[first]
    short, long = np.linalg.norm(steps, axis=1)
    return bool(abs(np.linalg.det(steps)) > 0.8 * short * long and long < 1.8 * short)


def _started(first: Points, others: Points) -> Chain:
    """Return a chain of the first spots, with rows and columns that are not mirrored."""
    if len(others) == 1:
        x, y = others[0] - first
        return Chain({(0, 0): first, (0, 1): others[0]}, np.array([(-y, x), (x, y)]))
    below, beside = others if np.linalg.det(others - first) < 0 else others[::-1]
    return Chain({(0, 0): first, (1, 0): below, (0, 1): beside}, np.array([below, beside]) - first)
