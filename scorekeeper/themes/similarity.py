"""The cosine similarity of a word or a reading to a theme, by the table and by the encoder."""

import re
from dataclasses import dataclass

import numpy as np

from scorekeeper.themes.encoder import Encoder, Floats, unit
from scorekeeper.themes.spelling import UNKNOWN, Ids, Speller
from scorekeeper.themes.table import WordTable, plain

MOST_CHARACTERS = 200


@dataclass(frozen=True)
class Theme:
    text: str
    in_table: Floats  # zero if the table has none of its words
    in_model: Floats


class Similarity:
    """The table is the better judge of single words. The model reads any phrase or name."""

    def __init__(self, table: WordTable, speller: Speller, encoder: Encoder) -> None:
        self._table, self._speller, self._encoder = table, speller, encoder

    def theme(self, text: str) -> Theme | None:
        """Embed a theme. Returns None if it has no Latin letter or digit for the model to read."""
        words = re.findall(r"\b[a-z0-9]+\b", plain(text[:MOST_CHARACTERS]))
        if not words:
            return None
        found = self._speller.find(words)
        direction = self._table.direction(found[found != UNKNOWN])
        return Theme(text[:MOST_CHARACTERS], direction, self._embed(" ".join(words)))

    def by_table(self, theme: Theme, words: Ids) -> Floats:
        return np.where(words == UNKNOWN, 0, self._table.similarity(theme.in_table, words))

    def by_model(self, theme: Theme, reading: str) -> float:
        return float(np.vdot(theme.in_model, self._embed(reading)))

    def _embed(self, text: str) -> Floats:
        return unit(self._encoder.encode(text) - self._table.centre)
