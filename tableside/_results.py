"""What the public API returns and raises."""

from dataclasses import dataclass


class TablesideError(Exception):
    """An input could not be read. The message says why, and what to do."""


@dataclass(frozen=True, kw_only=True)
class BoardReading:
    """Rows and columns count from 0, with the board turned so that its letters stand upright."""

    rows: tuple[str, ...]
    """`.` is an empty square, and `*` a blank or flipped tile."""
    unsure: tuple[tuple[int, int], ...]
    """The (row, column) of each square that holds only a best guess."""
    confidence: tuple[tuple[float, ...], ...]
    """For each square, from 0 to 1."""
    cut_off: bool = False
    """Whether the board or a word may go on beyond the picture."""
