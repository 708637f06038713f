"""The shipped table of English words, with each one's rarity and embedding."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scorekeeper.themes.arrays import load_arrays, save_arrays
from scorekeeper.themes.encoder import Floats, unit
from scorekeeper.themes.spelling import Ids

# Words that say nothing of a theme, in it or in a play.
FILLERS = frozenset(
    re.findall(
        r"\w+",
        """a an the i me my we us our you your he him his she her it its they them their this that
        these those who which what of in on at to for by from with as and or but so if not no is
        am are was were be being been do does did has have had can could thing things stuff
        something someone anything kinds types""",
    )
)
_PLAIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "æ": "ae", "œ": "oe", "'": "", "\u2019": ""})
_BLOCK = 4096  # rows turned into floats at a time


def plain(text: str) -> str:
    """Return the text in lower case, without accents or apostrophes."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN_LETTERS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@dataclass(frozen=True)
class WordTable:
    words: NDArray[np.bytes_]  # sorted
    rarities: NDArray[np.float16]  # each word's improbability, in nats
    rows: NDArray[np.uint16]  # each word's meaning, which its inflections share; 0 is none
    meanings: NDArray[np.int8]
    centre: Floats  # what the downloaded model gives to every word alike

    @classmethod
    def load(cls, path: Path) -> "WordTable":
        return cls(**load_arrays(path))

    def save(self, path: Path) -> None:
        save_arrays(path, vars(self))

    def direction(self, words: Ids) -> Floats:
        """Return the words' mean embedding as a unit vector, or zero if none has one."""
        return unit(unit(self.meanings[self.rows[words]].astype(np.float32)).sum(axis=0))

    def similarity(self, direction: Floats, words: Ids) -> Floats:
        rows, places = np.unique(self.rows[words], return_inverse=True)
        blocks = (self.meanings[rows[at : at + _BLOCK]] for at in range(0, len(rows), _BLOCK))
        # Not `@`, which would wake BLAS's threads and leave them spinning.
        cosines = [np.einsum("ij,j", unit(block.astype(np.float32)), direction) for block in blocks]
        return np.concatenate(cosines, dtype=np.float32)[places]
