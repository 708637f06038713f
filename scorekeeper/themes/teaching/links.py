"""Which words WordNet ties together, and how tightly."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping

from nltk.corpus.reader.wordnet import Synset

from scorekeeper.themes.teaching.wordnet import PARTS_OF_SPEECH, WordNet

_SENSES = 6  # of each part of speech
_IN_COMPOUND = 0.3

Links = dict[tuple[int, int], float]


def links(wordnet: WordNet, rows: Mapping[str, int], roots: list[str]) -> Links:
    """Return the strength of the tie from each root's row to each word that explains it."""
    uses = Counter(
        word for sense in wordnet.all_synsets() for word in {*_words(sense.definition())}
    )
    found: Links = {}

    def link(row: int, word: str, strength: float) -> None:
        if rows.get(word, row) != row:
            found[row, rows[word]] = max(strength, found.get((row, rows[word]), 0))

    for row, root in enumerate(roots):
        for part in PARTS_OF_SPEECH:
            for rank, sense in enumerate(wordnet.senses(root, part)[:_SENSES], start=1):
                for word, strength in _neighbours(sense):
                    telling = min(1, math.log(20_000 / (1 + uses[word])) / 5)
                    link(row, word, strength * max(telling, 0) / rank)
    for name in wordnet.all_lemma_names():
        first, _, second = name.partition("_")
        if first in rows:
            link(rows[first], second, _IN_COMPOUND)
    return found


def _neighbours(sense: Synset) -> Iterator[tuple[str, float]]:
    yield from ((word, 1) for word in (*_names(sense), *_words(sense.definition())))
    yield from ((word, 0.3) for example in sense.examples() for word in _words(example))
    for relation, other in _related(sense):
        strength = 0.4 if relation.startswith("~") else 0.8  # A narrower sense explains less.
        yield from ((word, strength) for name in _names(other)[:3] for word in name.split("_"))


def _related(sense: Synset) -> Iterator[tuple[str, Synset]]:
    """Yield every pointer's symbol and target. NLTK has a public method only for each symbol."""
    for relation in sense._pointers:
        yield from ((relation, other) for other in sense._related(relation))
    for lemma in sense.lemmas():
        for _, relation in sense._lemma_pointers:
            yield from ((relation, other.synset()) for other in lemma._related(relation))


def _names(sense: Synset) -> list[str]:
    return [name.lower() for name in sense.lemma_names()]


def _words(text: str) -> list[str]:
    return re.findall("[a-z]+", text)
