"""Shipped facts about words: kinds, opposites, definitions, names and translations."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from scorekeeper.themes.arrays import load_arrays
from scorekeeper.themes.lookup import Lookup


@dataclass(frozen=True)
class Lexicon:
    """A key is in plain lower case with no spaces, as tiles are. A sense has WordNet's id."""

    senses: Lookup  # a word's, the commonest first; a noun's id starts with "n"
    parents: Lookup  # the senses that a sense is a kind of
    breadths: Lookup  # how many kinds of a sense there are
    definitions: Lookup  # by sense
    opposites: Lookup
    names: (
        Lookup  # as they are written, with terms that the word table lacks: "van Gogh", "soy sauce"
    )
    translations: Lookup  # "French:dog Spanish:dog"
    pieces: Lookup  # DeBERTa's, each with its id and its log probability

    @classmethod
    def load(cls, path: Path) -> "Lexicon":
        return cls(**{name: Lookup(lines) for name, lines in load_arrays(path).items()})

    def nouns(self, word: str) -> list[str]:
        senses = self.senses.get(word) or self.senses.get(word.removesuffix("s"))
        return [sense for sense in senses.split() if sense.startswith("n")]

    def ancestors(self, senses: Iterable[str]) -> dict[str, int]:
        """Return the senses and all that they are kinds of, each with the steps up to it."""
        found: dict[str, int] = {}
        level, steps = set(senses), 0
        while level:
            found |= dict.fromkeys(level, steps)
            level = {parent for sense in level for parent in self.parents.get(sense).split()}
            level, steps = level - found.keys(), steps + 1
        return found

    def translated(self, word: str) -> dict[str, str]:
        """Return the English words that a foreign one may mean, each with the language."""
        pairs = (entry.split(":") for entry in reversed(self.translations.get(word).split()))
        return {english: language for language, english in pairs}
