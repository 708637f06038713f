"""Naming the corner indices that have been spotted in a picture."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.arrays import Array, Picture
from vision.cards.indexed import inputs
from vision.cards.indexed.names import Pack
from vision.cards.indexed.spotting import WORTH_A_LOOK, are_same, distinct
from vision.net import Net

_MAY_BE, _IS = 0.1, 0.5  # the namer's belief that it has an index, at first sight and at the last
_SAME_INDEX = 0.3  # sizes apart
_CERTAIN, _ON_THE_SPOT = 0.97, 0.15  # a probability; the most by which the place is corrected
_HALF_TURN = np.array([1, 1, -1, -1])


@dataclass(frozen=True, eq=False)
class Index:
    place: Array
    right: bool  # whether it is in a right-hand corner, as one reads it
    belief: float  # that it is an index at all
    odds: Array  # the logarithm of each name's probability, in the order of `READABLE`

    @cached_property
    def centre(self) -> tuple[float, float]:
        return float(self.place[0]), float(self.place[1])

    @cached_property
    def foot(self) -> complex:
        """The vector from its head to its foot."""
        return complex(*self.place[2:])

    @property
    def size(self) -> float:
        return abs(self.foot)

    @cached_property
    def chance(self) -> float:
        """The probability of its likeliest name, if it is an index."""
        return float(np.exp(self.odds.max()))

    @property
    def standing(self) -> float:
        """The evidence of a card, up to 1. It is less for a vague name, as a poker chip's is."""
        return self.belief**3 * min(1, self.chance + 0.05) ** 2


def read_indices(picture: Picture, spots: Array, pack: Pack, namer: Net) -> list[Index]:
    """Return the indices in a picture, each with the odds of its names.

    Unless it is plain at once, each is looked at again where the first look puts it.
    """
    kind = inputs.KINDS.index(pack)
    if not len(spots):
        return []
    places, heat = spots[:, :4], spots[:, 4]
    first = _ask(picture, places, namer)
    # The spotter is surer of an index's line than of which end is its head.
    refused = np.flatnonzero((_belief(first, kind) < _IS) & (heat > 2 * WORTH_A_LOOK))
    if len(refused):
        places = np.vstack([places, places[refused] * _HALF_TURN])
        first = np.vstack([first, _ask(picture, places[len(heat) :], namer)])
        heat = np.concatenate([heat, heat[refused]])
    kept = _belief(first, kind) > _MAY_BE
    if not kept.any():
        return []
    first, heat, places = first[kept], heat[kept], _moved(places[kept], first[kept])
    said, is_plain = first.copy(), _is_plain(first, pack)
    is_read = are_same(places, places[is_plain], _SAME_INDEX).any(axis=1)
    if len(again := np.flatnonzero(~is_read)):
        second = _ask(picture, places[again], namer)
        said[again], places[again] = (first[again] + 2 * second) / 3, _moved(places[again], second)
    beliefs = _belief(said, kind) * np.minimum(1, 0.6 + 1.5 * heat) * (is_plain | ~is_read)
    sides, odds = (said[:, inputs.RIGHT] > 0).tolist(), inputs.odds_in(said, pack)
    indices = map(Index, places, sides, beliefs.tolist(), odds)
    return best_of(index for index in indices if index.belief > _IS)


def best_of(indices: Iterable[Index]) -> list[Index]:
    """Return the surest reading of each index, the surest first."""
    ranked = sorted(indices, key=lambda index: -index.belief)
    return [ranked[n] for n in distinct(places_of(ranked), _SAME_INDEX)]


def places_of(indices: Iterable[Index]) -> Array:
    return np.reshape([index.place for index in indices], (-1, 4))


def _ask(picture: Picture, places: Array, namer: Net) -> Array:
    return namer(np.array([inputs.cut_index(picture, place) for place in places]))


def _moved(places: Array, said: Array) -> Array:
    fixes = np.clip(said[:, inputs.FIX], -0.5, 0.5)
    return np.array([inputs.fixed(*pair) for pair in zip(places, fixes, strict=True)])


def _is_plain(said: Array, pack: Pack) -> Array:
    chances = np.exp(inputs.odds_in(said, pack).max(axis=1))
    is_certain = chances * _belief(said, inputs.KINDS.index(pack)) > _CERTAIN
    return np.asarray(is_certain & (abs(said[:, inputs.FIX]).max(axis=1) < _ON_THE_SPOT))


def _belief(said: Array, kind: int) -> Array:
    return np.asarray(inputs.kinds_in(said)[:, kind])
