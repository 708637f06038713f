"""Which words the judge knows, how rare each is, and which share a meaning."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from scorekeeper.themes.lists import built_in
from scorekeeper.themes.table import plain
from scorekeeper.themes.teaching.wordnet import PARTS_OF_SPEECH, WordNet

# SCOWL's sizes, from everyday words to unusual ones, and a word's improbability in each, in nats.
_RARITY = {10: 9.0, 20: 10.0, 35: 11.5, 40: 12.0, 50: 13.0, 55: 14.0, 60: 14.0}
_NAME_RARITY = 13.0
_FAMILIAR, _INFLECTED = -0.7, 0.7
_DERIVED = (("ily", "y"), ("iness", "y"), ("ness", ""), ("ly", ""), ("ly", "le"), ("ally", ""))

# Everyday words that SCOWL lacks or files as abbreviations, or that WordNet marks for a rare sense.
_ALSO = """app apps bbq cd diy dj droid dvd fairy gelato hogwarts hotdog hotdogs ipad jedi lego
    mickey minecraft peter poof puss taco tv ufo ufos uk usa wifi yoda"""
# Words that WordNet leaves unmarked, and that the judge must never read into a wildcard.
_UNFIT = re.compile(
    r"(mother)?fuck.*|(bull)?shit(s|t.*|head.*|load|faced)?|piss.*|bitch.*|slut.*|whor(e.*|ing|ish)"
    r"|fag(s|gots?)?|rap(e[ds]?|ing|ists?)|retards?|retarded|wank.*|porn.*|blowjobs?"
    r"|dildos?|tits|titt(y|ies)|arse(s|holes?)?|bastards?|pussy|pussies|squaws?|negr(ess|oes).*"
)


@dataclass(frozen=True)
class Entry:
    root: str  # the word whose meaning it takes: GHOSTS takes GHOST's
    rarity: float


def vocabulary(scowl: Path, wordnet: WordNet, familiar: Collection[str]) -> dict[str, Entry]:
    """Return the table's words. `familiar` holds those that are one token to the teacher."""
    sizes: dict[str, int] = {}
    for size in _RARITY:
        for word in _listed(scowl, "words", size):
            sizes.setdefault(word, size)
    rarities = {
        word: _RARITY[size]
        for word, size in sizes.items()
        if size <= 50 or word in familiar or wordnet.senses(word, "n")
    }
    rarities |= {"a": _RARITY[10], "i": _RARITY[10]}
    wanted = set(re.findall("[a-z]+", plain(" ".join([*built_in(), _ALSO]))))
    for word in wanted:
        rarities.setdefault(word, _NAME_RARITY)
    names = {name for size in _RARITY for name in _listed(scowl, "upper", size)}
    for word in familiar:
        if re.fullmatch("[a-z]{3,}" if word in names else "[a-z]{5,}", word):
            rarities.setdefault(word, _NAME_RARITY)
    for name in sorted(names):
        if len(name) > 3 and any(len(wordnet.senses(name, part)) > 1 for part in PARTS_OF_SPEECH):
            rarities.setdefault(name, _NAME_RARITY + 1)

    entries: dict[str, Entry] = {}
    for word in sorted(rarities, key=lambda word: (len(word), word)):
        base = next((base for base in _bases(word, wordnet, familiar) if base in rarities), word)
        root = entries[base].root if base in entries else base
        if not any(is_unfit(form, wordnet) for form in {word, root} - wanted):
            rarity = rarities[word] + _FAMILIAR * (word in familiar) + _INFLECTED * (root != word)
            entries[word] = Entry(root, rarity)
    return dict(sorted(entries.items()))


def is_unfit(word: str, wordnet: WordNet) -> bool:
    return wordnet.is_offensive(word) or bool(_UNFIT.fullmatch(word))


def _bases(word: str, wordnet: WordNet, familiar: Collection[str]) -> Iterator[str]:
    """Yield the words that this one may derive from.

    A familiar word with an entry of its own, such as GLASSES, keeps its own meaning.
    """
    if len(word) < 4 or (word in familiar and wordnet.senses(word)):
        return
    if not wordnet.senses(word, "n") or word.endswith(("ing", "s")):
        yield from (base for base in wordnet.bases(word) if len(base) > 1)
    for ending, stem_ending in _DERIVED:
        if word.endswith(ending) and len(word) > len(ending) + 3:
            yield word.removesuffix(ending) + stem_ending


def _listed(scowl: Path, kind: str, size: int) -> Iterator[str]:
    for dialect in ("english", "american", "british"):
        path = scowl / f"{dialect}-{kind}.{size}"
        for line in path.read_text("utf-8").split() if path.exists() else ():
            word = "" if "'" in line else plain(line)
            if re.fullmatch("[a-z]{2,15}", word) and re.search("[aeiouy]", word):
                yield word
