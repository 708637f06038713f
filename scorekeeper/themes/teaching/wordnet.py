"""What teaching needs of Princeton's WordNet, from the files of Debian's wordnet-base."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

_PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_OFFENSIVE_USAGES = {"n06717170", "n06718862", "n07124340"}  # disparaging, a slur, obscene
_ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
}


@dataclass(frozen=True)
class Sense:
    names: tuple[str, ...]
    pointers: tuple[tuple[str, str], ...]  # a relation's symbol, and another sense's key
    definition: str
    examples: str

    @property
    def is_offensive(self) -> bool:
        marked = any(kind == ";u" and key in _OFFENSIVE_USAGES for kind, key in self.pointers)
        return marked or bool(
            re.search(r"offensive (term|name)|obscene term|slur", self.definition)
        )


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.senses: dict[str, Sense] = {}
        # For each name and part of speech, its senses' keys, commonest first.
        self.index: dict[str, dict[str, list[str]]] = {}
        self._irregular: dict[str, list[str]] = {}
        for letter, part in _PARTS.items():
            for line in _entries(folder / f"data.{part}"):
                self.senses[letter + line[:8]] = _sense(line)
            for name, _, count, *fields in map(str.split, _entries(folder / f"index.{part}")):
                keys = [letter + offset for offset in fields[-int(count) :]]
                self.index.setdefault(name, {})[letter] = keys
            for form, *bases in map(str.split, _entries(folder / f"{part}.exc")):
                self._irregular.setdefault(form, []).extend(bases)

    def bases(self, form: str) -> Iterator[str]:
        """The words that this may be an inflection of."""
        yield from self._irregular.get(form, ())
        for letter, rules in _ENDINGS.items():
            for ending, stem_ending in (rule.split(":") for rule in rules.split()):
                base = form.removesuffix(ending) + stem_ending
                if form.endswith(ending) and letter in self.index.get(base, ()):
                    yield base

    def is_offensive(self, word: str) -> bool:
        senses = [self.senses[key] for keys in self.index.get(word, {}).values() for key in keys]
        return 3 * sum(sense.is_offensive for sense in senses) > len(senses)


def _entries(path: Path) -> list[str]:
    return [line for line in path.read_text("utf-8").splitlines() if not line.startswith(" ")]


def _sense(line: str) -> Sense:
    head, _, gloss = line.partition("|")
    fields = head.split()
    names_end = 4 + 2 * int(fields[3], 16)
    names = tuple(name.partition("(")[0].lower() for name in fields[4:names_end:2])
    starts = range(names_end + 1, names_end + 1 + 4 * int(fields[names_end]), 4)
    pointers = tuple((fields[at], fields[at + 2] + fields[at + 1]) for at in starts)
    definition, _, examples = gloss.partition('"')
    return Sense(names, pointers, definition, examples)
