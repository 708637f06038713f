"""Which words WordNet ties together, and how tightly."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping

from scorekeeper.themes.teaching.wordnet import Sense, WordNet

_SENSES = 6  # of each part of speech
_IN_COMPOUND = 0.3

Links = dict[tuple[int, int], float]


def links(wordnet: WordNet, rows: Mapping[str, int], roots: list[str]) -> Links:
    """From each root's row to the rows of the words that explain it."""
    uses = Counter(
        word for sense in wordnet.senses.values() for word in {*_words(sense.definition)}
    )
    found: Links = {}

    def link(row: int, word: str, strength: float) -> None:
        if rows.get(word, row) != row:
            found[row, rows[word]] = max(strength, found.get((row, rows[word]), 0))

    for row, root in enumerate(roots):
        for keys in wordnet.index.get(root, {}).values():
            for rank, key in enumerate(keys[:_SENSES], start=1):
                for word, strength in _neighbours(wordnet.senses[key], wordnet):
                    telling = min(1, math.log(20_000 / (1 + uses[word])) / 5)
                    link(row, word, strength * max(telling, 0) / rank)
    for name in wordnet.index:
        first, _, second = name.partition("_")
        if first in rows:
            link(rows[first], second, _IN_COMPOUND)
    return found


def _neighbours(sense: Sense, wordnet: WordNet) -> Iterator[tuple[str, float]]:
    yield from ((word, 1) for word in (*sense.names, *_words(sense.definition)))
    yield from ((word, 0.3) for word in _words(sense.examples))
    for relation, key in sense.pointers:
        is_narrower = relation.startswith("~")
        for name in wordnet.senses[key].names[:3]:
            yield from ((word, 0.4 if is_narrower else 0.8) for word in name.split("_"))


def _words(text: str) -> list[str]:
    return re.findall("[a-z]+", text)
