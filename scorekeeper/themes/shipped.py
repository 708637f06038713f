"""Where the shipped themes and the judge's own files are, in a wheel and in a checkout."""

from pathlib import Path

from vision.assets import MODELS

_PACKAGE = Path(__file__).parent.parent


def _shipped(packed: str, in_checkout: str) -> Path:
    path = _PACKAGE / packed
    return path if path.exists() else _PACKAGE.parent / in_checkout


THEMES = _shipped("_themes.txt", "datasets/themes.txt")
TABLE = MODELS / "themes.npz"
WEIGHTS = MODELS / "themes.json"
