"""Things as the page's scripts want them. A game is shown only by way of its view."""

from scorekeeper.house.games import KITS as HOUSE_KITS
from webui.present import house, lingo, loonacy

# For each game, by name: its `present(sitting, viewer)`, and the `LIMITS` that templates need.
PAGES = {"lingo": lingo, **loonacy.PAGES, **{kit.game.name: house for kit in HOUSE_KITS}}

# Each has its templates, scripts and style sheet. "cards" is what the two before it share.
FOLDERS = ["lingo", "loonacy", "house", "cards"]
