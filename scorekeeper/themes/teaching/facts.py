"""Makes the lexicon, from WordNet, FreeDict and DeBERTa's word pieces."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from nltk.corpus.reader.wordnet import Lemma, Synset

from scorekeeper.themes.arrays import save_arrays
from scorekeeper.themes.download import KEPT_PIECES
from scorekeeper.themes.lookup import Lookup
from scorekeeper.themes.table import WordTable, plain
from scorekeeper.themes.teaching.checkpoints import DEBERTA, MULTILINGUAL
from scorekeeper.themes.teaching.dictionaries import translations
from scorekeeper.themes.teaching.vocabulary import is_unfit
from scorekeeper.themes.teaching.wordnet import PARTS_OF_SPEECH, WordNet

_NOUN_SENSES, _OTHER_SENSES, _OPPOSED_SENSES = 5, 2, 3
_DEFINITION_WORDS = 14
_LONGEST_KEY = 18
_SHORTEST_NAME = 4
_COMMON = 11.5  # the rarity up to which a word is no name, unless WordNet knows it as nothing else


def save_lexicon(path: Path, share: Path, table: WordTable) -> None:
    wordnet, pieces = WordNet(share / "wordnet"), DEBERTA.pieces()
    rarities = dict(zip(table.words.astype(str).tolist(), table.rarities.tolist(), strict=True))
    lemmas = _lemmas(wordnet, rarities, {piece[1:].lower() for piece, _ in pieces if "▁" in piece})
    senses = {key: _senses(found) for key, found in lemmas.items()}
    used = {sense for found in senses.values() for sense in found}
    above = {sense: _ancestors(sense) for sense in used if sense.pos() == "n"}
    breadths = Counter(parent for parents in above.values() for parent in parents)
    familiar = {plain(piece[1:]) for piece, _ in MULTILINGUAL.pieces() if piece.startswith("▁")}
    names = _names(lemmas, pieces, rarities)
    entries = {
        "senses": {key: " ".join(map(_id, found)) for key, found in senses.items()},
        "parents": {_id(s): " ".join(sorted(map(_id, _parents(s)))) for s in {*above, *breadths}},
        "breadths": {_id(sense): str(count) for sense, count in breadths.items()},
        "definitions": {_id(sense): _definition(sense) for sense in used},
        "opposites": {
            key: " ".join(sorted({word for word in _opposites(found) if word in rarities} - {key}))
            for key, found in lemmas.items()
        },
        "names": {key: name for key, name in names.items() if not is_unfit(key, wordnet)},
        "translations": translations(share / "dictd", rarities, familiar),
        "pieces": {
            piece: f"{n} {score:.1f}" for n, (piece, score) in enumerate(pieces[:KEPT_PIECES])
        },
    }
    save_arrays(path, {name: Lookup.lines(found) for name, found in entries.items()})


def _lemmas(
    wordnet: WordNet, rarities: Mapping[str, float], heard_of: set[str]
) -> dict[str, list[Lemma]]:
    """Return the lemmas of the table's words, of words `heard_of`, and of pairs of either."""
    found: dict[str, list[Lemma]] = {}
    known = heard_of | rarities.keys()
    for name in sorted(wordnet.all_lemma_names(), key=lambda name: (len(name), name)):
        key, words = re.sub("[_'.-]", "", name), name.split("_")
        is_known = key in known or (len(words) == 2 and known.issuperset(words))
        if is_known and re.fullmatch("[a-z]+", key) and len(key) <= _LONGEST_KEY:
            found.setdefault(key, wordnet.lemmas(name, PARTS_OF_SPEECH))
    for key in rarities:
        inherited = next((found[base] for base in wordnet.bases(key) if base in found), [])
        # COLOURS are not only a flag, but JAMES is no plural.
        is_name = key in found and found[key][0].synset().instance_hypernyms()
        if inherited and (key not in found or (key.endswith("s") and not is_name)):
            found[key] = [*inherited, *found.get(key, [])]
    return found


def _senses(lemmas: list[Lemma]) -> list[Synset]:
    """Return a word's main senses, starting with its commonest part of speech."""
    uses: Counter[bool] = Counter()
    for lemma in lemmas:
        uses[lemma.synset().pos() == "n"] += _count(lemma)
    senses = list(
        dict.fromkeys(lemma.synset() for lemma in sorted(lemmas, key=_count, reverse=True))
    )
    nouns = [sense for sense in senses if sense.pos() == "n"][:_NOUN_SENSES]
    others = [sense for sense in senses if sense.pos() != "n"][:_OTHER_SENSES]
    return nouns + others if uses[True] >= uses[False] else others + nouns


def _count(lemma: Lemma) -> int:
    """Return how often WordNet's corpus has the word in this sense."""
    return int(lemma.count())


def _opposites(lemmas: list[Lemma]) -> Iterator[str]:
    """Yield antonyms, with those of the adjectives that a word is like or derives from."""
    for lemma in sorted(lemmas, key=_count, reverse=True)[:_OPPOSED_SENSES]:
        for form in (lemma, *lemma.derivationally_related_forms()):
            sense = form.synset()
            heads = sense.similar_tos() if sense.pos() == "s" else [sense]
            for antonym in (a for head in heads for own in head.lemmas() for a in own.antonyms()):
                others = (*antonym.synset().lemmas(), *antonym.derivationally_related_forms())
                yield from (other.name() for other in others)


def _names(
    lemmas: Mapping[str, list[Lemma]],
    pieces: list[tuple[str, float]],
    rarities: Mapping[str, float],
) -> dict[str, str]:
    """Return the words that are mostly written with a capital, and those that the table lacks."""
    scores = dict(pieces)
    names = {
        piece[1:].lower(): piece[1:]
        for piece, score in pieces
        if re.fullmatch("▁[A-Z][a-z]+", piece) and score > scores.get(piece.lower(), -99) + 1
    }
    names = {key: name for key, name in names.items() if rarities.get(key, 99) > _COMMON}
    for key, found in lemmas.items():
        written = [lemma.name().replace("_", " ") for lemma in found]
        is_own = re.sub("[^a-z]", "", written[0].lower()) == key
        if is_own and (key not in rarities or all(name[0].isupper() for name in written)):
            names[key] = written[0]
    return {key: name for key, name in names.items() if len(key) >= _SHORTEST_NAME}


def _parents(sense: Synset) -> list[Synset]:
    return [*sense.hypernyms(), *sense.instance_hypernyms()]


@cache
def _ancestors(sense: Synset) -> frozenset[Synset]:
    parents = _parents(sense)
    return frozenset(parents).union(*map(_ancestors, parents))


def _id(sense: Synset) -> str:
    return f"{sense.pos()}{sense.offset():x}"


def _definition(sense: Synset) -> str:
    return " ".join(re.sub(r"\(\d.*?\)|[()]", "", sense.definition()).split()[:_DEFINITION_WORDS])
