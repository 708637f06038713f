"""Typed text as tiles."""

import unicodedata
from typing import Annotated

import msgspec

from scorekeeper.errors import Refused
from vision.tiles.inputs import BLANK

Typed = Annotated[str, msgspec.Meta(max_length=100)]

_IGNORED = str.maketrans("-", " ", "'\u2019,.!?")


def words(text: str) -> list[str]:
    typed = unicodedata.normalize("NFKC", text).translate(_IGNORED)
    upper = "".join(c.upper() if len(c.upper()) == 1 else c for c in typed)  # ß is one tile
    found = upper.split()
    if not found or not all(c.isalpha() or c == BLANK for word in found for c in word):
        raise Refused(f"Type letters only, with {BLANK} for a blank or flipped tile.")
    return found


def letters(text: str) -> str:
    """Spaces and punctuation take no square."""
    return "".join(words(text))


def letter(text: str) -> str:
    if len(found := letters(text)) > 1:
        raise Refused("A tile shows one letter.")
    return found
