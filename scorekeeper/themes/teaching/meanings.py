"""Blends what two larger models and WordNet know of each word into one short vector."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scorekeeper.themes.encoder import Encoder, Floats, unit
from scorekeeper.themes.table import FILLERS, WordTable
from scorekeeper.themes.teaching.checkpoints import MPNET, T5
from scorekeeper.themes.teaching.links import Links, links
from scorekeeper.themes.teaching.vocabulary import vocabulary
from scorekeeper.themes.teaching.wordnet import WordNet

_WIDTH = 256
_STEPS_PER_DEVIATION = 2.0  # Coarser rounding costs accuracy, and finer only megabytes.
_COMMON = 11.5  # the rarity up to which words shape the space and are shown to the teacher

Mask = NDArray[np.bool_]


def word_table(run: Path, share: Path, encoder: Encoder, teacher_python: Path) -> WordTable:
    wordnet, familiar = WordNet(share / "wordnet"), MPNET.tokens()
    entries = vocabulary(share / "dict" / "scowl", wordnet, familiar)
    roots = sorted({entry.root for entry in entries.values()})
    root_rows = {root: row for row, root in enumerate(roots)}
    rows = {word: root_rows[entry.root] for word, entry in entries.items() if word not in FILLERS}
    rarities = np.array([entries[root].rarity for root in roots], np.float32)
    common = rarities <= _COMMON

    small = _cached(run / "small.npz", roots, lambda new: np.array([*map(encoder.encode, new)]))
    asked = common | [root in familiar for root in roots]
    asked_roots = [root for root, is_asked in zip(roots, asked, strict=True) if is_asked]
    taught = _cached(run / "taught.npz", asked_roots, partial(MPNET.encode, teacher_python))
    topical = _whitened(_extended(unit(taught), asked, small), common, 0.5, 400)

    # The output layer of a language model knows which words turn up in the same places.
    t5_tokens = T5.tokens()
    tokens = np.array([t5_tokens.get(f"▁{root}", -1) for root in roots])
    outputs = T5.tensor("lm_head.weight")[tokens[tokens >= 0]]
    outputs = _extended(unit(outputs - outputs.mean(axis=0)), tokens >= 0, topical)

    explained = _neighbourhoods(topical, links(wordnet, rows, roots), rarities)
    views = [topical, 0.8 * _whitened(explained, common, 0.3, 400)]
    views += [0.75 * _whitened(outputs, common, 0.25, 400)]
    blend = _whitened(np.hstack(views), common, 0.25, _WIDTH)
    meanings = np.round(blend * _WIDTH**0.5 * _STEPS_PER_DEVIATION)
    return WordTable(
        words=np.array(list(entries), np.bytes_),
        rarities=np.array([entry.rarity for entry in entries.values()], np.float16),
        rows=np.array([rows.get(word, -1) + 1 for word in entries], np.uint16),
        meanings=np.vstack([np.zeros(_WIDTH), meanings]).astype(np.int8),
        centre=small[common].mean(axis=0),
    )


def _cached(path: Path, words: Sequence[str], encode: Callable[[list[str]], Floats]) -> Floats:
    known = {}
    if path.exists():
        with np.load(path) as saved:
            known = dict(zip(saved["words"].tolist(), saved["vectors"], strict=True))
    if new := [word for word in words if word not in known]:
        known |= dict(zip(new, encode(new), strict=True))
        np.savez(path, words=list(known), vectors=list(known.values()))
    return np.array([known[word] for word in words])


def _extended(vectors: Floats, covered: Mask, guide: Floats) -> Floats:
    """Return a vector for every word, predicting those not `covered` by ridge regression."""
    guide = np.pad(guide, ((0, 0), (0, 1)), constant_values=1)
    seen, ridge = guide[covered], 0.1 * np.eye(guide.shape[1], dtype=np.float32)
    guessed = guide @ np.linalg.solve(seen.T @ seen + ridge, seen.T @ vectors)
    guessed[covered] = vectors
    return unit(guessed)


def _whitened(vectors: Floats, common: Mask, strength: float, width: int) -> Floats:
    """Project onto the principal axes and partly whiten, so that no few axes drown the rest."""
    centred = vectors - vectors[common].mean(axis=0)
    spreads, axes = np.linalg.eigh(centred[common].T @ centred[common] / int(common.sum()))
    spreads, axes = spreads[-width:], axes[:, -width:]
    return unit(centred @ (axes / (spreads + 0.05 * spreads.mean()) ** (strength / 2)))


def _neighbourhoods(vectors: Floats, ties: Links, rarities: Floats) -> Floats:
    """Embed each word by the words that explain it, and the commoner words that it explains."""
    says = np.exp(-(rarities - 8).clip(0) / 4).tolist()
    sums = np.zeros_like(vectors)
    for (word, neighbour), strength in ties.items():
        sums[word] += strength * vectors[neighbour]
        sums[neighbour] += strength * says[word] * vectors[word]
    return unit(sums)
