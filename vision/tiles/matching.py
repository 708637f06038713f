"""Knowing played tiles again in a reading, by their letters and their neighbours."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from vision.arrays import Array, Square
from vision.tiles.inputs import BLANK, EMPTY, SYMBOLS
from vision.tiles.reading import Reading

# What each played tile adds to the log odds that the crossword lies here.
_SAME_LETTER, _SAME_BLANK, _SOME_TILE, _MISSING, _OTHER_LETTER = 2.7, 1.5, 0.7, -1.5, -2.0
_OFF_THE_READING = -0.7
# One line may have been taken back or laid afresh. That has a cost, and its faults count less.
_RELAID, _RELAID_SHARE = -2.0, 0.15
_PLENTY, _SHARE_OF_FEW, _SHARE_OF_MANY = 9.0, 0.6, 0.25
_PLACINGS = 3


@dataclass(frozen=True)
class Match:
    origin: Square
    evidence: float  # log odds
    needed: float  # the least that chance would seldom give
    share: float  # of the evidence that a perfect reading would give


class Pattern:
    """`looks` is how squares were last read, which matters where players have said otherwise."""

    def __init__(
        self, played: Mapping[Square, str], looks: Mapping[Square, str], symbols: str = SYMBOLS
    ) -> None:
        self.squares = list(played)
        self._squares = np.array(self.squares)
        self._gains = np.array([_gains(tile, looks.get(s), symbols) for s, tile in played.items()])
        self._lines = np.vstack([np.unique(axis)[:, None] == axis for axis in self._squares.T])

    def matches(self, reading: Reading) -> list[Match]:
        """The best few origins for the reading, best first."""
        low, high = self._squares.min(axis=0), self._squares.max(axis=0)
        origins = np.indices(high - low + reading.shape).reshape(2, -1).T + low + 1 - reading.shape
        everywhere = (reading.odds * reading.visible[..., None]) @ self._gains.T
        at = self._squares - origins[:, None]
        inside = ((at >= 0) & (at < reading.shape)).all(axis=-1)
        rows, cols = np.moveaxis(at * inside[..., None], -1, 0)
        gains = np.where(inside, everywhere[rows, cols, np.arange(at.shape[1])], _OFF_THE_READING)

        faults = np.minimum(gains, 0) @ self._lines.T
        pardons = np.maximum(_RELAID - (1 - _RELAID_SHARE) * faults.min(axis=1), 0)
        pardoned = self._lines[faults.argmin(axis=1)] & (gains < 0) & (pardons > 0)[:, None]
        evidence = gains.sum(axis=1) + pardons
        perfect = self._gains.max(axis=1)
        possible = np.maximum(~pardoned @ perfect, 2 * _SAME_LETTER)
        needed = np.clip(_SHARE_OF_FEW * possible, None, _PLENTY).clip(_SHARE_OF_MANY * possible)
        shares = evidence / perfect.sum()
        return [
            Match(tuple(origins[i].tolist()), float(evidence[i]), needed[i], shares[i])
            for i in np.argsort(-evidence)[:_PLACINGS]
        ]


def plain(letter: str) -> str:
    """Return the letter without its accent, as the shipped nets name it."""
    return unicodedata.normalize("NFD", letter)[0]


def _gains(letter: str, look: str | None, symbols: str) -> Array:
    """Return the evidence for this played tile from each symbol that its square may be read as."""
    named = letter if letter in symbols else plain(letter)
    gains = np.full(len(symbols), _OTHER_LETTER if named in symbols else _SOME_TILE)
    gains[symbols.index(EMPTY)] = 0 if letter == BLANK or look == EMPTY else _MISSING
    for symbol in {named, look or EMPTY} & {*symbols} - {EMPTY}:
        gains[symbols.index(symbol)] = _SAME_BLANK if symbol == BLANK else _SAME_LETTER
    return gains
