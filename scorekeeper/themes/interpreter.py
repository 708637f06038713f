"""Chooses the one reading of a play that its player most likely meant, given the theme."""

import math
import re
from dataclasses import dataclass
from typing import Literal

import numpy as np

from scorekeeper.themes.coinages import Coiner
from scorekeeper.themes.lexicon import Lexicon
from scorekeeper.themes.readings import LONGEST_PHRASE, Doubles, Reader, likeliest, posteriors
from scorekeeper.themes.similarity import Similarity, Theme
from scorekeeper.themes.spelling import UNKNOWN, WILDCARD, Ids, Speller
from scorekeeper.themes.table import plain

LONGEST_PLAY = 60
Kind = Literal["word", "name", "foreign", "phrase", "respelled", "coinage", "unknown"]

# From a word's cosine with the theme to the log odds that it fits, as on our own plays.
_SLOPE, _INTERCEPT = 21.407, -2.75
_SUREST = 6.0  # in log odds; or any far-fetched reading could win by fitting perfectly
_UNCOMMON = 12.0  # the rarity from which a word may be foreign, though the table has it
_SHORTEST_COINAGE = 5
# In log odds, how much better a coinage must fit than the plain reading, and a translation than
# the English word of the same spelling.
_BETTER = 2.0
_PLAINLY = 3.0  # the log odds from which a guess is better than a name with no definition
_FAR_FETCHED = 16.5  # the cost from which only a fit to the theme justifies a respelling
_GARBLED = 19.0  # the cost from which a respelled reading is worse than a coinage that fits as well


@dataclass(frozen=True)
class Reading:
    kind: Kind
    shown: str  # to the players
    meaning: str  # in English words
    luck: float = 0.0  # in log odds, how much worse the play's other readings fit
    language: str = ""


def pieces_of(play: str) -> list[str]:
    """Return the play's words, or none if it is too long or has letters that are not Latin."""
    if len(play) > LONGEST_PLAY:
        return []
    pieces = re.findall(r"[\w*]+", plain(play)[:LONGEST_PLAY].replace("_", " "))
    return pieces if all(map(str.isascii, pieces)) else []


class Interpreter:
    """A word, a name or a foreign word is itself. Only other plays are respelled or split."""

    def __init__(
        self, speller: Speller, rarities: Doubles, lexicon: Lexicon, similarity: Similarity
    ) -> None:
        self._speller, self._rarities = speller, rarities
        self._lexicon, self._similarity = lexicon, similarity
        self._reader, self._coiner = Reader(speller, rarities), Coiner(speller, rarities)

    def read(self, theme: Theme, pieces: list[str]) -> Reading:
        tiles = "".join(pieces)
        itself = self._itself(theme, tiles) if len(pieces) == 1 else None
        if itself and itself.kind == "word" and " " in itself.meaning:  # DRAG IN, or DRAGON?
            guess = self._guessed(theme, pieces)
            gain = self._best(theme, guess.meaning) - self._best(theme, itself.meaning)
            return guess if guess.kind == "respelled" and gain > _BETTER else itself
        if itself and (itself.kind != "name" or self._lexicon.senses.get(tiles)):
            return itself
        guess = self._guessed(theme, pieces)
        # A name that is only known to be written somewhere may be a spelling too, as SKOOL is.
        is_plain = guess.kind != "word" and self._best(theme, guess.meaning) > _PLAINLY
        return itself if itself and not is_plain else guess

    def _guessed(self, theme: Theme, pieces: list[str]) -> Reading:
        tiles, (spelled, cost) = "".join(pieces), self._spelled(theme, pieces)
        may_be_coined = len(pieces) == 1 and _SHORTEST_COINAGE <= len(tiles) <= LONGEST_PHRASE
        if may_be_coined and WILDCARD not in tiles:
            if coined := self._coined(theme, tiles, spelled, cost):
                return coined
            is_far = spelled.kind == "respelled" and cost > _FAR_FETCHED
            if is_far and self._best(theme, spelled.meaning) < 0:  # NUTELLA is not NAUGHTILY.
                return Reading("unknown", tiles, tiles)
        return spelled

    def _itself(self, theme: Theme, tiles: str) -> Reading | None:
        (word,) = self._speller.find([tiles])
        name = self._lexicon.names.get(tiles)
        is_english = word != UNKNOWN and self._rarities[word] < _UNCOMMON
        if not is_english and (meanings := self._lexicon.translated(tiles)):
            odds = self._log_odds(theme, self._speller.find([*meanings]))
            english = [*meanings][odds.argmax()]
            as_english = self._best(theme, tiles) if word != UNKNOWN else 0.0 if name else -math.inf
            if odds.max() > as_english + _BETTER:
                return Reading("foreign", tiles, english, language=meanings[english])
        if name:
            return Reading("word" if name.islower() else "name", plain(name), name)
        return Reading("word", tiles, tiles) if word != UNKNOWN else None

    def _spelled(self, theme: Theme, pieces: list[str]) -> tuple[Reading, float]:
        """Return the best reading as a run of words, and its cost whatever the theme."""
        spans, tiles = self._reader.spans(pieces), "".join(pieces)
        words = np.concatenate([span.words for span in spans])
        weights = np.concatenate([span.weights for span in spans])
        odds = np.exp(self._log_odds(theme, words))
        path = likeliest(spans, weights * (1 + odds))
        text = " ".join(
            tiles[span.start : span.end] if words[at] == UNKNOWN else self._speller.word(words[at])
            for span, at in path
        )
        cost = -sum(math.log(weights[at]) for _, at in path)
        if not (known := [at for _, at in path if words[at] != UNKNOWN]):
            return Reading("unknown", text, text), cost
        # Among many readings one fits by luck, so it counts only as far as they do on average.
        luck = math.log(odds[known].max() / np.average(odds, weights=posteriors(spans)))
        as_laid = re.fullmatch(tiles.replace(WILDCARD, "."), text.replace(" ", ""))
        kind: Kind = "respelled" if not as_laid else "phrase" if len(path) > 1 else "word"
        return Reading(kind, text, text, max(0.0, luck)), cost

    def _coined(self, theme: Theme, tiles: str, spelled: Reading, cost: float) -> Reading | None:
        """Return the play as a coinage, if that is a better reading than `spelled`."""
        if not (coinages := list(self._coiner.coinages(tiles))):
            return None
        odds = self._log_odds(theme, np.array([coinage.key for coinage in coinages]))
        costs = np.array([coinage.cost for coinage in coinages])
        best = int((2 * np.logaddexp(0, odds) - costs).argmax())
        gain = odds[best] - self._best(theme, spelled.meaning)
        is_clean = spelled.kind == "phrase" and min(map(len, spelled.meaning.split())) > 2
        is_garbled = cost > _GARBLED and not is_clean and costs[best] < cost
        if not ((gain > _BETTER / 2 and odds[best] > 0) or (is_garbled and gain > -_BETTER)):
            return None
        coinage = coinages[best]
        return Reading("coinage", " + ".join(coinage.parts), self._speller.word(coinage.key))

    def _best(self, theme: Theme, text: str) -> float:
        return float(self._log_odds(theme, self._speller.find(text.split())).max())

    def _log_odds(self, theme: Theme, words: Ids) -> Doubles:
        cosines = self._similarity.by_table(theme, words).astype(np.float64)
        return np.minimum(_SLOPE * cosines + _INTERCEPT, _SUREST)
