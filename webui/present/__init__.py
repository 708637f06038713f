"""Things as the page's scripts want them. A game is shown only by way of its view."""

from webui.present import lingo, loonacy

# For each game, by name: its `present(sitting, viewer)`, the `FOLDER` of its templates, scripts
# and style sheet, and the `LIMITS` that those templates need.
PAGES = {"lingo": lingo, **loonacy.PAGES}
