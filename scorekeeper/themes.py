"""The theme cards."""

import random
from pathlib import Path

_PACKAGE = Path(__file__).parent
_PACKED, _IN_CHECKOUT = _PACKAGE / "_themes.txt", _PACKAGE.parent / "datasets" / "themes.txt"


def shuffled_themes() -> tuple[str, ...]:
    themes = (_PACKED if _PACKED.exists() else _IN_CHECKOUT).read_text("utf-8").splitlines()
    return tuple(random.sample(themes, len(themes)))
