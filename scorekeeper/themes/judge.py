"""Proposes which plays fit a theme, and says how it read them."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from scorekeeper.themes.encoder import Encoder
from scorekeeper.themes.readings import Reader, likeliest, posteriors
from scorekeeper.themes.shipped import TABLE, WEIGHTS
from scorekeeper.themes.similarity import Similarity, Theme
from scorekeeper.themes.spelling import UNKNOWN, Speller
from scorekeeper.themes.table import WordTable, plain

# The chance from which a play scores unclaimed. None is enough while the judge takes association
# for fit: it gives COLD 99.8% for "Hot things".
CONFIDENT = math.inf
UNDECIDED = 0.5  # for what the judge cannot read
LONGEST_PLAY = 60
_SUREST = 6.0  # in log odds; or any far-fetched reading could win by fitting perfectly
_SUREST_IF_UNKNOWN = 2.0  # of a word that the table lacks


@dataclass(frozen=True)
class Opinion:
    reading: str
    chance: float  # that the play fits, starting from even odds

    @property
    def related(self) -> bool:
        return self.chance > UNDECIDED

    @property
    def confident(self) -> bool:
        """Whether the play is sure enough to score with nobody claiming it."""
        return self.chance >= CONFIDENT


class Weights(msgspec.Struct, frozen=True):
    """Logistic weights, from similarity to the log odds of a fit: slopes, then an intercept."""

    table: tuple[float, float]
    model: tuple[float, float]
    both: tuple[float, float, float]


class Judge:
    """Gives opinions on plays. It is immutable, so threads can share it."""

    def __init__(self, folder: Path) -> None:
        encoder, table = Encoder(folder), WordTable.load(TABLE)
        self._speller = Speller(table.words)
        self._reader = Reader(self._speller, table.rarities.astype(np.float64))
        self._similarity = Similarity(table, self._speller, encoder)
        self._weights = msgspec.json.decode(WEIGHTS.read_bytes(), type=Weights)

    def opinions(self, theme: str, plays: Sequence[str]) -> list[Opinion]:
        """Judge each play: its tiles, with `*` for a wildcard, or a reading with spaces."""
        understood = self._similarity.theme(theme)
        return [
            self._opinion(understood, pieces)
            if understood and (pieces := _pieces(play))
            else Opinion(play, UNDECIDED)
            for play in plays
        ]

    def _opinion(self, theme: Theme, pieces: list[str]) -> Opinion:
        spans, tiles = self._reader.spans(pieces), "".join(pieces)
        words = np.concatenate([span.words for span in spans])
        similarity = self._similarity.by_table(theme, words)
        slope, intercept = self._weights.table
        odds = np.exp(np.minimum(slope * similarity + intercept, _SUREST))

        path = likeliest(spans, np.concatenate([span.weights for span in spans]) * (1 + odds))
        reading = " ".join(
            tiles[span.start : span.end] if words[at] == UNKNOWN else self._speller.word(words[at])
            for span, at in path
        )
        known = [at for _, at in path if words[at] != UNKNOWN]
        by_model = self._similarity.by_model(theme, reading)
        if known and theme.in_table.any():
            best = max(known, key=lambda at: similarity[at])
            evidence = min(_linear(self._weights.both, similarity[best], by_model), _SUREST)
            # Among many readings one fits by luck, so it counts only as far as they do on average.
            evidence += min(0, math.log(np.average(odds, weights=posteriors(spans)) / odds[best]))
        elif known or theme.in_table.any():
            evidence = min(_linear(self._weights.model, by_model), _SUREST_IF_UNKNOWN)
        else:  # To the model, any two words of one foreign language are alike.
            return Opinion(reading.upper(), UNDECIDED)
        return Opinion(reading.upper(), 1 / (1 + math.exp(-evidence)))


def _pieces(play: str) -> list[str]:
    """Return the play's words, or none if it is too long or has letters that are not Latin."""
    if len(play) > LONGEST_PLAY:
        return []
    pieces = re.findall(r"[\w*]+", plain(play)[:LONGEST_PLAY].replace("_", " "))
    return pieces if all(map(str.isascii, pieces)) else []


def _linear(weights: Sequence[float], *features: float) -> float:
    return float(sum(w * x for w, x in zip(weights, (*features, 1), strict=True)))
