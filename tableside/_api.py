"""The public API. It imports vision only when called, so that the command starts quickly."""

import os
from dataclasses import dataclass
from pathlib import Path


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


def read_board(photo: str | os.PathLike[str]) -> BoardReading:
    """Reads the tiles in a JPEG, PNG, WebP or HEIC photo. Raises `TablesideError` if it cannot."""
    from tableside._photos import read_photo
    from vision.errors import VisionError

    try:
        return read_photo(Path(photo)).board
    except VisionError as error:
        raise TablesideError(str(error)) from error
