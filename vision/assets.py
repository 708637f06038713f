"""Where shipped files are, in a wheel and in a checkout."""

from pathlib import Path

_ROOT = Path(__file__).parents[1]


def shipped(in_wheel: str, in_checkout: str) -> Path:
    """The pairs are those of `force-include` in pyproject.toml."""
    packed = _ROOT / in_wheel
    return packed if packed.exists() else _ROOT / in_checkout


MODELS = shipped("vision/_models", "models")
FONTS = shipped("vision/_fonts", "datasets/fonts")
