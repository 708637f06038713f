"""Reads and writes the judge's shipped files of arrays."""

import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from scorekeeper.themes.download import ModelError

FORMAT = 1


def load_arrays(path: Path) -> dict[str, Any]:
    try:
        with np.load(path) as saved:
            arrays = dict(saved)
    except (OSError, EOFError, ValueError, BadZipFile, zlib.error) as error:
        raise ModelError(f"{path} is missing or damaged: install Tableside again.") from error
    if arrays.pop("format") > FORMAT:
        raise ModelError(f"{path} was made for a newer Tableside: upgrade to use it.")
    return arrays


def save_arrays(path: Path, arrays: Mapping[str, Any]) -> None:
    np.savez_compressed(path, format=FORMAT, **arrays)
