"""Where the shipped weights and fonts are, in a wheel and in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def _shipped(packed: str, in_checkout: str) -> Path:
    folder = _PACKAGE / packed
    return folder if folder.is_dir() else _PACKAGE.parent / in_checkout


MODELS = _shipped("_models", "models")
FONTS = _shipped("_fonts", "datasets/fonts")
