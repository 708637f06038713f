"""Players' names."""

import unicodedata
from collections.abc import Iterable

from scorekeeper.errors import Refused

LONGEST_NAME = 30


def tidy_names(names: Iterable[str]) -> tuple[str, ...]:
    """Return the players' names tidied, without those left blank."""
    players = tuple(filter(None, map(tidied, names)))
    if any(len(name) > LONGEST_NAME for name in players):
        raise Refused(f"Keep each name to {LONGEST_NAME} letters.")
    if len({name.casefold() for name in players}) < len(players):
        raise Refused("Two players have the same name: add an initial to one.")
    return players


def tidied(name: str) -> str:
    printable = (" " if unicodedata.category(c) == "Cc" else c for c in name)
    return " ".join(unicodedata.normalize("NFC", "".join(printable)).split())
