"""The games that can be played. Each is a folder here, whose `spec.py` has a `spec`."""

import pkgutil
from importlib import import_module

from scorekeeper.library import Library
from scorekeeper.session.spec import AnySpec


def all_games(library: Library) -> tuple[AnySpec, ...]:
    """Return a spec for each game, in the order that the page offers them."""
    folders = pkgutil.iter_modules(__path__, f"{__name__}.")
    specs = (import_module(f"{folder.name}.spec").spec(library) for folder in folders)
    return tuple(sorted(specs, key=lambda spec: (spec.rank, spec.title)))
