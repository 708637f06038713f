"""Princeton's WordNet, from the files of Debian's wordnet-base, read by NLTK."""

import io
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nltk.data
from nltk.corpus.reader.wordnet import Lemma, Synset, WordNetCorpusReader

PARTS_OF_SPEECH = "nvar"
_OFFENSIVE_USAGES = {"disparagement.n.01", "ethnic_slur.n.01", "obscenity.n.02"}
_LEXICOGRAPHER_FILES = 45


class WordNet(WordNetCorpusReader):  # type: ignore[misc]
    def __init__(self, folder: Path) -> None:
        nltk.data.path.append(str(folder))  # NLTK reads corpora only from folders on this list.
        with warnings.catch_warnings(action="ignore"):  # It warns that there is only English.
            super().__init__(str(folder), omw_reader=None)
        counted = map(str.split, (folder / "cntlist.rev").read_text("ascii").splitlines())
        self._counts = {key: int(count) for key, _, count in counted}

    def open(self, file: str) -> Any:
        """Stand in for `lexnames`, which Debian leaves out. Its names are not used here."""
        if file == "lexnames":
            return io.StringIO("".join(f"{n} unnamed 0\n" for n in range(_LEXICOGRAPHER_FILES)))
        return super().open(file)

    def map_wn(self, version: str = "") -> None:
        """Skip the mapping to NLTK's own copy of WordNet, which only other languages need."""

    def lemma_count(self, lemma: Lemma) -> int:
        """Answer from memory. NLTK searches the file each time, which takes minutes in all."""
        return self._counts.get(lemma.key(), 0)

    def senses(self, word: str, parts: str = PARTS_OF_SPEECH) -> list[Synset]:
        """Return the senses of exactly this word, the commonest of each part of speech first."""
        return list(dict.fromkeys(lemma.synset() for lemma in self.lemmas(word, parts)))

    def bases(self, form: str) -> Iterator[str]:
        """Yield the words that this may be an inflection of, irregular ones first.

        `morphy` would give only the form itself if that is a word, and BELIEF for BELIEVES.
        """
        for part in PARTS_OF_SPEECH:
            yield from self._exception_map[part].get(form, ())
        for part in PARTS_OF_SPEECH:
            for ending, stem_ending in self.MORPHOLOGICAL_SUBSTITUTIONS[part]:
                base = form.removesuffix(ending) + stem_ending
                if form.endswith(ending) and ending != "ves" and self.senses(base, part):
                    yield base

    def is_offensive(self, word: str) -> bool:
        senses = self.senses(word)
        return 3 * sum(map(_is_offensive, senses)) > len(senses)


def _is_offensive(sense: Synset) -> bool:
    usages = sense.usage_domains()
    usages += [usage.synset() for lemma in sense.lemmas() for usage in lemma.usage_domains()]
    return any(usage.name() in _OFFENSIVE_USAGES for usage in usages) or bool(
        re.search(r"offensive (term|name)|obscene term|slur", sense.definition())
    )
