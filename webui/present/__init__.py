"""Things as the page's scripts want them. A game is shown only by way of its view."""

from types import ModuleType

from scorekeeper.session.spec import AnySpec
from webui.present import house, lingo, loonacy

_OWN_PRESENTERS = {"lingo": lingo, **loonacy.PAGES}

# Each has its templates, scripts and style sheet. "cards" is what the two before it share.
FOLDERS = ["lingo", "loonacy", "house", "cards"]


def presenter(spec: AnySpec) -> ModuleType:
    """Return the module with a game's `present(session, viewer)`, and its templates' `LIMITS`."""
    return _OWN_PRESENTERS.get(spec.game.name, house)
