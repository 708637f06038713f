"""The limits on what may be played. Tiles alone raise a hint, and only a typed reading a foul."""

import re
import unicodedata
from collections.abc import Container, Iterator

from referee.core.board import WILDCARD, Run, Square
from referee.core.game import Foul

_TOO_EASY = ("A", "AN", "I", "THE", "DA", "THA")


def hints(run: Run, new: Container[Square]) -> Iterator[str]:
    plain = "".join(unicodedata.normalize("NFD", letter)[0] for letter in run.word)
    if re.fullmatch("[B-DF-HJ-NP-TV-XZ]+", plain):
        yield "It has no vowel. Dropped vowels and acronyms are not allowed."
    if re.search(r"(\w)\1\1", run.word):
        yield "It has one letter three times running. Padding is not allowed."
    if re.fullmatch("[IVXLCDM]+", run.word):
        yield "It has only numeral letters. Roman numerals are not allowed."
    if _ends_in_new_wildcard(run, new):
        yield "It ends in a new wildcard, which may not just make a plural."


def fits(reading: str, run: Run) -> bool:
    letters = reading.replace(" ", "")
    return len(letters) == len(run.word) and all(
        tile in (letter, WILDCARD) for letter, tile in zip(letters, run.word, strict=True)
    )


def reading_fouls(reading: str) -> Iterator[Foul]:
    words = reading.split()
    if words[0] in _TOO_EASY:
        yield Foul("easy-opening", "A play may not open with the word A, AN, I, THE, DA or THA.")
    if any(len(word) == 1 and word not in ("A", "I") for word in words):
        yield Foul("one-letter-word", "No single letter but A or I may stand for a word.")


def may_be_plural(reading: str, run: Run, new: Container[Square]) -> bool:
    return _ends_in_new_wildcard(run, new) and reading[-1] in "SZ"


def _ends_in_new_wildcard(run: Run, new: Container[Square]) -> bool:
    return run.word[-1] == WILDCARD and run.squares[-1] in new
