"""A read-only map from text to text, in a tenth of a dict's memory."""

from bisect import bisect_left
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray


class Lookup:
    """Holds sorted lines of a key, a tab and a value, as UTF-8."""

    def __init__(self, lines: NDArray[np.uint8]) -> None:
        self._text = lines.tobytes()
        self._starts = (np.flatnonzero(lines == ord("\n"))[:-1].astype(np.int32) + 1).data

    @staticmethod
    def lines(entries: Mapping[str, str]) -> NDArray[np.uint8]:
        lines = sorted(f"{key}\t{value}".encode() for key, value in entries.items() if value)
        return np.frombuffer(b"\n".join([b"", *lines, b""]), np.uint8)

    def get(self, key: str) -> str:
        """Return the key's value, or an empty string."""
        wanted, text = f"{key}\t".encode(), self._text
        place = bisect_left(self._starts, wanted, key=lambda at: text[at : at + len(wanted)])
        if place == len(self._starts) or not text.startswith(wanted, start := self._starts[place]):
            return ""
        return text[start + len(wanted) : text.index(b"\n", start)].decode()
