"""Where the shipped themes are, in a wheel and in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


def _shipped(packed: str, in_checkout: str) -> Path:
    path = _PACKAGE / packed
    return path if path.exists() else _PACKAGE.parent / in_checkout


THEMES = _shipped("_themes.txt", "datasets/themes.txt")
