"""Everyday foreign words with their English, from the FreeDict dictionaries that Debian packs."""

import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from scorekeeper.themes.table import FILLERS, plain

# A word of several languages is put down to the first.
_LANGUAGES = {
    "spa": "Spanish",
    "fra": "French",
    "ita": "Italian",
    "deu": "German",
    "por": "Portuguese",
    "nld": "Dutch",
}
_REVERSED = ("spa", "fra", "ita")  # whose own dictionaries are small
PACKAGES = [f"{code}-eng" for code in _LANGUAGES] + [f"eng-{code}" for code in _REVERSED]
_MOST_MEANINGS = 3
_EVERYDAY = 12.5  # the rarity up to which an English word's translations are wanted
_LONGEST_GERMAN = 13


def translations(
    folder: Path, rarities: Mapping[str, float], familiar: Collection[str]
) -> dict[str, str]:
    """Return the lexicon's translations. `familiar` has the commonest words of any language."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for code, language in _LANGUAGES.items():
        pairs = list(_pairs(folder / f"freedict-{code}-eng.dict.dz"))
        if code in _REVERSED:
            pairs += [(b, a) for a, b in _pairs(folder / f"freedict-eng-{code}.dict.dz")]
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for foreign, english in pairs:
            if rarities.get(english, 99) <= _EVERYDAY and english not in FILLERS:
                counts[foreign][english] += 1
        for foreign, meanings in counts.items():
            # The German dictionary is huge, and a player's Dutch or Portuguese is small.
            is_everyday = code == "deu" and meanings.total() > 1 and len(foreign) <= _LONGEST_GERMAN
            if foreign in familiar or code in _REVERSED or (is_everyday and len(foreign) > 5):
                ranked = sorted(meanings, key=lambda word: rarities[word] - meanings[word])
                for english in ranked[:_MOST_MEANINGS]:
                    found[foreign].setdefault(english, language)
    return {
        foreign: " ".join(f"{language}:{english}" for english, language in meanings.items())
        for foreign, meanings in found.items()
        if foreign not in meanings
    }


def _pairs(path: Path) -> Iterator[tuple[str, str]]:
    """Yield each one-word headword with each of its one-word translations."""
    head = None
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for line in lines:
            if entry := " /" in line and re.match(r"(\S.*?) /[^/]+/", line):
                head = _word(entry[1])
            elif head and not line.startswith("  "):
                text = re.sub(r"<.*?>|\[.*?\]|\(.*?\)|^\d+\.", "", line)
                yield from ((head, word) for word in map(_word, text.split(",")) if word)


def _word(text: str) -> str | None:
    word = text.strip()
    word = "" if " " in word else word.lower() if word.isascii() else plain(word)
    return word if re.fullmatch("[a-z]{3,15}", word) else None
