"""Reading evidence as store format 2 and game file format 1 hold it: as a list of integers.

Nothing here may follow the games as they are now, since those formats will never change.
"""

import json
from collections.abc import Iterator
from itertools import product
from typing import Any

_RANKS = "A", *map(str, range(2, 11)), "J", "Q", "K"
_SYMBOLS = *map(str, range(10)), "draw2", "reverse", "skip"
_STANDARD = map("".join, product(_RANKS, "CDHS"))
_COLOURED = map("-".join, product(("blue", "green", "red", "yellow"), _SYMBOLS))
_CARDS = "?", *sorted(_STANDARD), *sorted([*_COLOURED, "wild", "wild-draw4"])
_PICTURE_GAMES = "loonacy", "peace", "go-fish", "rummy", "solitaire"


def unpacked(game: str, text: str) -> str:
    """Return an entry's evidence in today's JSON. What is not such a list is left as it is."""
    try:
        numbers = json.loads(text)
        if not isinstance(numbers, list):
            return text
        fields = {name: value for name, value in _fields(game, numbers) if value} if numbers else {}
    except (ValueError, TypeError, LookupError):  # One damaged game must not lock up the others.
        return text
    return json.dumps(fields, separators=(",", ":"))


def _fields(game: str, numbers: list[int]) -> Iterator[tuple[str, Any]]:
    if game == "lingo":
        yield "squares", numbers
    elif game in _PICTURE_GAMES:  # A count, twelve numbers a card, and then the game's own.
        end = 1 + 12 * numbers[0]
        cards = _groups(numbers[1:end], 12)
        yield "sightings", [_sighting(one[:2], one[:2], one[2:4], one[4:]) for one in cards]
        if game == "loonacy" and numbers[end:]:
            columns, first, second, *times = numbers[end:]
            yield "film", {"columns": columns, "first": first, "second": second, "times": times}
        else:
            yield "places", _groups(numbers[end:], 2)
    else:  # Ten numbers a card.
        named = ((_CARDS[one[0]], one) for one in _groups(numbers, 10))
        yield "sightings", [_sighting(name, [name], [1 - one[1]], one[2:]) for name, one in named]


def _sighting(card: object, parts: list[Any], unsure: list[int], corners: list[int]) -> object:
    outline = [[x / 1000, y / 1000] for x, y in _groups(corners, 2)]
    doubts = [part for part, flag in zip(parts, unsure, strict=True) if flag]
    return {"card": card, "outline": outline} | ({"doubts": doubts} if doubts else {})


def _groups(numbers: list[int], size: int) -> list[list[int]]:
    return [numbers[start : start + size] for start in range(0, len(numbers), size)]
