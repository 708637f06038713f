"""What the word table, the sentence encoder and the lexicon say of a reading and a theme."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from scorekeeper.themes.encoder import Floats
from scorekeeper.themes.interpreter import Reading
from scorekeeper.themes.lexicon import Lexicon
from scorekeeper.themes.similarity import Similarity, Theme
from scorekeeper.themes.spelling import UNKNOWN, Speller
from scorekeeper.themes.table import FILLERS, WordTable, plain

_SAME_THEME = 0.85  # the cosine from which another theme is no rival to this one
_THEME_SENSES = 3
_COUSIN_STEPS = 2  # up from a theme, to the kinds that its siblings share
_VAGUE = 3000  # kinds of a sense, from which sharing it says nothing
_GLOSS_WORDS = 8
_NEGATIONS = frozenset(("not", "no", "never", "non", "without"))


class Evidence(NamedTuple):
    """The inputs of the judge's weights, beside DeBERTa's answer. Most run from 0 to 1."""

    nearest_word: float  # cosines with the theme
    all_words: float
    whole_phrase: float
    behind_rival: float  # how much nearer the play is to another theme: CARROT to Vegetables
    rivals_ahead: float
    nearer_opposite: float  # how much nearer it is to the theme's opposite
    is_kind: float  # less for a rarer sense
    is_sibling: float
    is_opposite: float
    is_defined_by: float  # its definition has a word of the theme
    defines: float
    is_noun: float
    theme_is_property: float  # "Red things" asks more than "Christmas" does
    theme_is_plural: float
    theme_is_one_word: float
    theme_breadth: float
    luck: float
    is_name: float
    is_phrase: float
    is_respelled: float
    is_coined: float
    is_unknown: float


@dataclass(frozen=True)
class Subject:
    """A theme, with what the lexicon says of it."""

    theme: Theme
    words: frozenset[str]
    senses: frozenset[str]
    broader: frozenset[str]
    opposites: frozenset[str]
    defining: frozenset[str]
    rivals: Floats
    is_property: bool
    is_plural: bool
    kind: str


class Examiner:
    def __init__(
        self,
        table: WordTable,
        speller: Speller,
        lexicon: Lexicon,
        similarity: Similarity,
        rivals: Iterable[str],
    ) -> None:
        self._table, self._speller = table, speller
        self._lexicon, self._similarity = lexicon, similarity
        self._rivals = np.array([self._direction(_words(text)) for text in rivals])

    def subject(self, theme: Theme) -> Subject:
        lexicon, every = self._lexicon, _words(theme.text)
        words = [word for word in every if word not in FILLERS]
        is_property = not {"thing", "things", "stuff"}.isdisjoint(every)
        # "Herbs and spices" names two kinds, and "Farm animals" one.
        names = ["".join(words)] if "and" not in every else words
        senses = [] if is_property else [s for n in names for s in lexicon.nouns(n)[:_THEME_SENSES]]
        above = lexicon.ancestors(senses).items()
        broader = {s for s, steps in above if steps <= _COUSIN_STEPS and self._breadth(s) < _VAGUE}
        return Subject(
            theme,
            frozenset(words) | {word.removesuffix("s") for word in words},
            frozenset(senses),
            frozenset(broader),
            frozenset(other for word in words for other in lexicon.opposites.get(word).split()),
            frozenset(self._defining(words)),
            self._rivals[np.einsum("ij,j", self._rivals, theme.in_table) < _SAME_THEME],
            is_property,
            bool(words) and bool(re.search(r"[^su]s$", words[-1])),
            " or ".join(map(self._singular, names))
            if "and" in every
            else self._singular(" ".join(words)),
        )

    def gloss(self, subject: Subject, reading: Reading) -> str:
        """Return a few words that explain a name or a rare word, in its sense nearest the theme."""
        words = _words(reading.meaning)
        if reading.kind != "name" and UNKNOWN not in self._speller.find(words):
            return ""
        senses = self._lexicon.senses.get("".join(words)).split()
        glosses = (
            " ".join(self._lexicon.definitions.get(s).split()[:_GLOSS_WORDS]) for s in senses
        )
        theme = subject.theme.in_table
        return max(glosses, key=lambda g: np.vdot(theme, self._direction(_words(g))), default="")

    def evidence(self, subject: Subject, reading: Reading, gloss: str) -> Evidence:
        theme, lexicon, words = subject.theme, self._lexicon, _words(reading.meaning)
        # What the table lacks is known by its gloss.
        told = words + _words(gloss) if UNKNOWN in self._speller.find(words) else words
        ids = self._speller.find(told)
        cosines, direction = self._similarity.by_table(theme, ids), self._direction(told)
        own = float(np.vdot(direction, theme.in_table))
        rivals = np.einsum("ij,j", subject.rivals, direction)
        opposed = float(np.vdot(direction, self._direction(subject.opposites)))
        # A phrase is what its last word is, unless it is known whole: POLAR BEAR.
        nouns = lexicon.nouns("".join(words)) or lexicon.nouns(words[-1] if words else "")
        kinds = [lexicon.ancestors([noun]).keys() for noun in nouns]
        ranks = [rank for rank, above in enumerate(kinds, start=1) if above & subject.senses]
        is_opposite = not subject.words.intersection(words) and any(
            word in subject.opposites or subject.words & {*lexicon.opposites.get(word).split()}
            for word in words
        )
        is_denied = not _NEGATIONS.isdisjoint(words[:-1]) and not is_opposite
        return Evidence(
            nearest_word=float(cosines.max(initial=0)),
            all_words=own,
            whole_phrase=self._similarity.by_model(theme, reading.meaning),
            behind_rival=float(rivals.max(initial=0)) - own,
            rivals_ahead=math.log1p((rivals > own).sum()) / math.log1p(len(self._rivals)),
            nearer_opposite=max(0.0, opposed - own) if subject.opposites else 0.0,
            is_kind=1 / ranks[0] if ranks else 0.0,
            is_sibling=not ranks and any(above & subject.broader for above in kinds[:2]),
            is_opposite=is_opposite or is_denied,
            is_defined_by=bool(subject.words & self._defining({*words, "".join(words)})),
            defines=not subject.defining.isdisjoint(words),
            is_noun=lexicon.senses.get(words[-1] if words else "").startswith("n"),
            theme_is_property=subject.is_property,
            theme_is_plural=subject.is_plural,
            theme_is_one_word=len(_words(theme.text)) == 1 and not subject.is_plural,
            theme_breadth=math.log1p(max(map(self._breadth, subject.senses), default=0)) / 8,
            luck=reading.luck / 6,
            is_name=reading.kind == "name",
            is_phrase=len(words) > 1,
            is_respelled=reading.kind == "respelled",
            is_coined=reading.kind == "coinage",
            is_unknown=not direction.any(),
        )

    def _direction(self, words: Iterable[str]) -> Floats:
        ids = self._speller.find(sorted(words))
        return self._table.direction(ids[ids != UNKNOWN])

    def _singular(self, name: str) -> str:
        senses = {*self._lexicon.nouns(name.replace(" ", ""))}
        forms = (re.sub("ies$", "y", name), name.removesuffix("s"), name.removesuffix("es"))
        known = {form: self._lexicon.senses.get(form.replace(" ", "")).split() for form in forms}
        return next((f for f in forms if f != name and senses.intersection(known[f])), name)

    def _breadth(self, sense: str) -> int:
        return int(self._lexicon.breadths.get(sense) or 0)

    def _defining(self, words: Iterable[str]) -> set[str]:
        senses = (sense for word in words for sense in self._lexicon.senses.get(word).split())
        text = " ".join(map(self._lexicon.definitions.get, senses))
        return set(_words(text)) - FILLERS


def _words(text: str) -> list[str]:
    return re.findall(r"\b[a-z0-9]+\b", plain(text))
