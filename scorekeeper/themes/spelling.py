"""Finds known words by their letters, by their sound, or one typo away."""

from collections.abc import Sequence
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from scorekeeper.themes.sounds import skeleton, sounds

WILDCARD = "*"
UNKNOWN = -1  # in place of a word
Ids = NDArray[np.intp]


class Speller:
    """A word's id is its index in a sorted array, which takes a tenth of a dict's memory."""

    def __init__(self, words: NDArray[np.bytes_]) -> None:
        self._words = words
        lengths = np.strings.str_len(words)
        letters = words.view(np.uint8).reshape(len(words), -1)
        self._ids_by_length = {int(n): np.flatnonzero(lengths == n) for n in np.unique(lengths)}
        self._columns = {n: letters[ids, :n].T.copy() for n, ids in self._ids_by_length.items()}
        self._sounds = np.concatenate(
            [_bytes(sounds(part.astype(str).tolist())) for part in np.array_split(words, 16)]
        )
        skeletons = _bytes([skeleton(sound.decode()) for sound in self._sounds])
        self._by_skeleton = np.argsort(skeletons, kind="stable")
        self._skeletons = skeletons[self._by_skeleton]
        backwards = np.array([word[::-1] for word in words.tolist()], words.dtype)
        self._by_ending = np.argsort(backwards)
        self._backwards = backwards[self._by_ending]

    def word(self, word_id: int) -> str:
        return str(self._words[word_id].decode())

    def find(self, spellings: Sequence[str]) -> Ids:
        """Return each spelling's word id, or UNKNOWN."""
        wanted = _bytes(spellings)
        places = self._words.searchsorted(wanted.astype(self._words.dtype)) % len(self._words)
        return np.where(self._words[places] == wanted, places, UNKNOWN)

    def matching(self, pattern: str) -> Ids:
        if len(pattern) not in self._columns:
            return np.zeros(0, np.intp)
        ids = self._ids_by_length[len(pattern)]
        fits = np.ones(len(ids), bool)
        for letter, column in zip(pattern, self._columns[len(pattern)], strict=True):
            if letter != WILDCARD:
                fits &= column == ord(letter)
        return ids[fits]

    def starting_with(self, letters: str) -> Ids:
        return np.arange(*_range_of(self._words, letters))

    def ending_with(self, letters: str) -> Ids:
        return self._by_ending[slice(*_range_of(self._backwards, letters[::-1]))]

    def sounding_like(self, spellings: Sequence[str]) -> list[dict[int, int]]:
        """For each spelling, map the words with its skeleton to how many of their sounds differ."""
        heard = sounds(spellings)
        skeletons = _bytes([skeleton(sound) for sound in heard])
        cut = skeletons.astype(self._skeletons.dtype)
        starts, ends = self._skeletons.searchsorted(cut), self._skeletons.searchsorted(cut, "right")
        return [
            {
                word: sum(map(str.__ne__, sound, self._sounds[word].decode()))
                for word in self._by_skeleton[start:end].tolist()
            }
            if start < end and len(sound) <= self._skeletons.itemsize
            else {}
            for sound, start, end in zip(heard, starts.tolist(), ends.tolist(), strict=True)
        ]

    def one_slip_from(self, spelling: str) -> Ids:
        """Return the words made by adding, dropping or changing a letter, or swapping two."""
        cuts = [(spelling[:at], spelling[at:]) for at in range(len(spelling) + 1)]
        slips = [head + tail[1:] for head, tail in cuts]
        slips += [head + tail[1:2] + tail[:1] + tail[2:] for head, tail in cuts]
        slips += [
            head + letter + rest
            for head, tail in cuts
            for rest in (tail, tail[1:])
            for letter in ascii_lowercase
        ]
        found = self.find(slips)
        return np.unique(found[found != UNKNOWN])


def _range_of(words: NDArray[np.bytes_], opening: str) -> tuple[int, int]:
    """Return where the sorted words that start with `opening` start and end."""
    if len(opening) >= words.itemsize:
        return 0, 0
    start, end = words.searchsorted(np.array([opening, opening + "~"], words.dtype))
    return start, end


def _bytes(texts: Sequence[str]) -> NDArray[np.bytes_]:
    return np.array(texts, np.bytes_)
