"""Typed text as tiles."""

import unicodedata
from typing import Annotated

import msgspec

from referee.core.edition import Edition
from scorekeeper.errors import Refused
from vision.tiles.inputs import BLANK

Typed = Annotated[str, msgspec.Meta(max_length=100)]

_IGNORED = str.maketrans("-", " ", "'\u2019,.!?")


def capitals(text: str) -> str:
    typed = unicodedata.normalize("NFKC", text).strip()
    return "".join(c.upper() if len(c.upper()) == 1 else c for c in typed)  # ß is one tile


def words(text: str) -> list[str]:
    found = capitals(text).translate(_IGNORED).split()
    if not found or not all(c.isalpha() or c == BLANK for word in found for c in word):
        raise Refused(f"Type letters only, with {BLANK} for a blank or flipped tile.")
    return found


def letters(text: str) -> str:
    """Spaces and punctuation take no square."""
    return "".join(words(text))


def letter(text: str, edition: Edition | None = None) -> str:
    """Return the one tile that the text names. An edition may have tiles of two letters."""
    found = letters(text)
    if first_tile(found, edition) != found:
        raise Refused("A tile shows one letter.")
    return found


def first_tile(typed: str, edition: Edition | None) -> str:
    """Return the tile with which these letters start, or refuse if the edition has none."""
    if edition is None:
        return typed[0]
    if fitting := [tile for tile in +edition.tiles if typed.startswith(tile)]:
        return max(fitting, key=len)
    name = "blank" if typed[0] == BLANK else typed[0]
    raise Refused(f"The {edition.name} set has no {name}.")


def tiles(text: str, edition: Edition) -> tuple[str, ...]:
    """Return the tiles that the text names. A space keeps two letters from being one tile."""
    found = []
    for word in words(text):
        while word:
            found.append(first_tile(word, edition))
            word = word[len(found[-1]) :]
    return tuple(found)
