"""Takes an invented word apart: GINFINITY is GIN + INFINITY, and PURRFECT is PURR + PERFECT."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from scorekeeper.themes.readings import Doubles
from scorekeeper.themes.spelling import UNKNOWN, Ids, Speller

_SHORTEST_WORD, _SHORTEST_CLIPPING, _SHORTEST_REST = 3, 4, 3
# Costs in nats, on top of the two words' rarities.
_CLIPPED, _EACH_LOST_LETTER = 3.0, 0.7
# Endings that coin a word from any other, though they end few real ones or none.
_SUFFIXES = ("y", "o", "ie", "zilla", "orama", "arama", "tron", "ster", "meister", "topia", "fest")


@dataclass(frozen=True)
class Coinage:
    key: int  # the word that carries the meaning
    parts: tuple[str, str]
    cost: float


class Coiner:
    def __init__(self, speller: Speller, rarities: Doubles) -> None:
        self._speller, self._rarities = speller, rarities

    def coinages(self, tiles: str) -> Iterator[Coinage]:
        """Yield each way to read the tiles as a word, set into the start or the end of another."""
        for cut in range(1, len(tiles)):
            head, tail = tiles[:cut], tiles[cut:]
            first, last = self._speller.find([head, tail]).tolist()
            keys = {first: 0.0} if first != UNKNOWN and cut >= _SHORTEST_WORD else {}
            if not keys and cut >= _SHORTEST_CLIPPING:  # as CHOCO is, in CHOCOHOLIC
                longer = self._speller.starting_with(head)
                keys = dict.fromkeys(longer[np.argsort(self._rarities[longer])[:3]], _CLIPPED)
            if keys and (host := self._ending(tiles, cut)):
                for key, cost in keys.items():
                    parts = self._speller.word(key), host[1]
                    yield Coinage(key, parts, self._rarities[key] + cost + host[0])
            is_key = last != UNKNOWN and len(tail) >= _SHORTEST_WORD and cut >= _SHORTEST_REST
            if is_key and (host := self._host(self._speller.starting_with(head), tiles)):
                yield Coinage(last, (host[1], tail), self._rarities[last] + host[0])

    def _ending(self, tiles: str, cut: int) -> tuple[float, str] | None:
        """Return the cost and the word that the tiles after `cut` are the end of."""
        tail = tiles[cut:]
        if tail in _SUFFIXES or (tail[0] in (tiles[cut - 1], *"aio") and tail[1:] in _SUFFIXES):
            return float(self._rarities.mean()), f"-{tail}"
        if len(tail) < _SHORTEST_REST:
            return None
        # A vowel may join the two, as in STINK-A-SAURUS.
        joined = tail[0] in "aeio" and len(tail) > _SHORTEST_CLIPPING
        return self._host(self._speller.ending_with(tail[joined:]), tiles)

    def _host(self, words: Ids, tiles: str) -> tuple[float, str] | None:
        """Return the cost and the word that is likeliest, and loses fewest letters to the tiles."""
        hosts = []
        for word in words[np.argsort(self._rarities[words])[:30]]:
            text = self._speller.word(word)
            lost = next(
                n
                for n in range(len(text) + 1)
                if tiles.endswith(text[n:]) or tiles.startswith(text[: len(text) - n])
            )
            changes = lost + abs(len(text) - len(tiles)) / 4
            hosts.append((self._rarities[word] + _EACH_LOST_LETTER * changes, text))
        return min(hosts, default=None)
