"""Small pieces of English."""

from collections.abc import Iterable

MINUS = "\N{MINUS SIGN}"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Iterable[str]) -> str:
    """Such as "Ann, Bob and Cy"."""
    *others, last = [*words] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def signed(number: int) -> str:
    return f"{MINUS if number < 0 else '+'}{abs(number)}"


def spelled(tiles: Iterable[str]) -> str:
    """Return tiles as one word, in which a tile of two letters is in brackets."""
    return "".join(f"[{tile}]" if len(tile) > 1 else tile for tile in tiles)
