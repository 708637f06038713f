"""The public API. It imports vision only when called, so that the command starts quickly."""

import os
from pathlib import Path

from tableside._results import BoardReading, TablesideError


def read_board(photo: str | os.PathLike[str]) -> BoardReading:
    """Reads the tiles in a JPEG, PNG, WebP or HEIC photo. Raises `TablesideError` if it cannot."""
    from tableside._photos import read_photo
    from vision.errors import VisionError

    try:
        return read_photo(Path(photo)).board
    except VisionError as error:
        raise TablesideError(str(error)) from error
