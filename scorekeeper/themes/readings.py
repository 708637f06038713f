"""Every way to read a play's tiles as words, and how likely each is whatever the theme."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from scorekeeper.themes.spelling import UNKNOWN, WILDCARD, Ids, Speller

LONGEST_PHRASE = 25

# Costs in nats, on top of a word's rarity.
_RESPELLED, _EACH_CHANGED_SOUND, _SLIP = 4.0, 1.5, 9.0
_RUN_TOGETHER = 1.0
_INVENTED, _EACH_INVENTED_LETTER = 10.0, 2.0
_BARRED_OPENINGS = ("a", "an", "i", "the")

Doubles = NDArray[np.float64]


@dataclass(frozen=True)
class Span:
    """The words that a stretch of tiles may spell."""

    start: int
    end: int
    words: Ids
    weights: Doubles


class Reader:
    def __init__(self, speller: Speller, rarities: Doubles) -> None:
        self._speller, self._rarities = speller, rarities

    def spans(self, pieces: Sequence[str]) -> list[Span]:
        """Return the possible words, sorted by where they start.

        A single piece is a run of tiles, which may be split into a phrase. Several pieces are words
        that a player typed.
        """
        spans, start = [], 0
        for piece in pieces:
            (word,) = self._speller.find([piece])
            if word != UNKNOWN:  # A real word is never corrected.
                spans.append(self._span(start, start + len(piece), {word: 0.0}))
            else:
                spans += self._guesses(start, piece)
                if len(pieces) == 1 and len(piece) <= LONGEST_PHRASE:
                    spans += self._phrase_words(piece)
            start += len(piece)
        return sorted((span for span in spans if len(span.words)), key=lambda span: span.start)

    def _guesses(self, start: int, piece: str) -> Iterator[Span]:
        end, wildcards = start + len(piece), piece.count(WILDCARD)
        invented = _INVENTED + _EACH_INVENTED_LETTER * (len(piece) - wildcards)
        yield Span(start, end, np.array([UNKNOWN]), np.exp([-invented]))
        if wildcards:
            yield self._matching(start, piece)
        if wildcards <= 1 and 3 <= len(piece) - wildcards <= LONGEST_PHRASE:
            spellings = sorted({piece.replace(WILDCARD, letter) for letter in ascii_lowercase})
            yield self._span(start, end, _respellings(*self._speller.sounding_like(spellings)))
        if not wildcards and 5 <= len(piece) <= LONGEST_PHRASE:
            yield self._span(start, end, dict.fromkeys(self._speller.one_slip_from(piece), _SLIP))

    def _phrase_words(self, tiles: str) -> Iterator[Span]:
        plain = []
        for start, end in combinations(range(len(tiles) + 1), 2):
            part = tiles[start:end]
            if part == tiles or (start == 0 and part in _BARRED_OPENINGS):
                continue
            if WILDCARD not in part:
                plain.append((start, part))
            elif 2 * part.count(WILDCARD) < len(part):
                yield self._matching(start, part, _RUN_TOGETHER)
        words = self._speller.find([part for _, part in plain]).tolist()
        unknown = []
        for (start, part), word in zip(plain, words, strict=True):
            if word != UNKNOWN:
                yield self._span(start, start + len(part), {word: 0.0}, _RUN_TOGETHER)
            elif 3 <= len(part) <= 12:
                unknown.append((start, part))
        heard = self._speller.sounding_like([part for _, part in unknown])
        for (start, part), alike in zip(unknown, heard, strict=True):
            if near := {word: changes for word, changes in alike.items() if changes <= 1}:
                yield self._span(start, start + len(part), _respellings(near), _RUN_TOGETHER)

    def _matching(self, start: int, pattern: str, cost: float = 0) -> Span:
        words = self._speller.matching(pattern)
        return Span(start, start + len(pattern), words, np.exp(-self._rarities[words] - cost))

    def _span(self, start: int, end: int, costs: dict[int, float], cost: float = 0) -> Span:
        words = np.fromiter(costs, np.intp)
        return Span(start, end, words, np.exp(-self._rarities[words] - list(costs.values()) - cost))


def _respellings(*heard: dict[int, int]) -> dict[int, float]:
    costs: dict[int, float] = {}
    for alike in heard:
        for word, changes in alike.items():
            cost = _RESPELLED + _EACH_CHANGED_SOUND * changes
            costs[word] = min(cost, costs.get(word, cost))
    return costs


def posteriors(spans: Sequence[Span]) -> Doubles:
    """Return the chance that each word of each span is in the reading, by forward-backward."""
    length, totals = max(span.end for span in spans), [span.weights.sum() for span in spans]
    before, after = [1.0] + [0.0] * length, [0.0] * length + [1.0]
    for span, total in zip(spans, totals, strict=True):
        before[span.end] += before[span.start] * total
    for span, total in zip(spans[::-1], totals[::-1], strict=True):
        after[span.start] += total * after[span.end]
    return np.concatenate(
        [span.weights * (before[span.start] * after[span.end] / after[0]) for span in spans]
    )


def likeliest(spans: Sequence[Span], weights: Doubles) -> list[tuple[Span, int]]:
    """Return the best reading, by Viterbi: its spans, each with its word's index in `weights`."""
    best: dict[int, tuple[float, list[tuple[Span, int]]]] = {0: (1.0, [])}
    first = 0
    for span in spans:
        if span.start in best:
            place = first + int(weights[first : first + len(span.words)].argmax())
            weight, path = best[span.start]
            if span.end not in best or weight * weights[place] > best[span.end][0]:
                best[span.end] = weight * weights[place], [*path, (span, place)]
        first += len(span.words)
    return best[max(span.end for span in spans)][1]
