"""The games that can be played. Each is a folder here, whose `spec.py` has a `spec`."""

from __future__ import annotations

import pkgutil
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # They load OpenCV, which `tableside --help` should not wait for.
    from scorekeeper.library import Library
    from scorekeeper.session.spec import AnySpec


def all_games(library: Library) -> tuple[AnySpec, ...]:
    """Return a spec for each game, in the order that the page offers them."""
    folders = pkgutil.iter_modules(__path__, f"{__name__}.")
    specs = (import_module(f"{folder.name}.spec").spec(library) for folder in folders)
    return tuple(sorted(specs, key=lambda spec: (spec.rank, spec.title)))


def games_with_demos() -> list[str]:
    """Return the names of the games whose folders have a `demo.py`, without importing any."""
    demos = Path(__file__).parent.glob("*/demo.py")
    return sorted(demo.parent.name.replace("_", "-") for demo in demos)
