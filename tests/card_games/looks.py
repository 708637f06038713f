"""Tables for the watchers: as a faultless reader would report them, or rendered.

A table is a list of `("Owl/Cat", x, y[, degrees])` in centimetres, with later cards on top. No
names is a card face down, and a `~` before a name makes it only the reader's best guess.
"""

from functools import partial

import numpy as np

from scorekeeper.cards.taught.watcher import CardsInView
from tests.card_games.support import IDS, cloth, laid
from vision.cards.inputs import area, panels, shared_area
from vision.cards.taught.reading import Half, SeenCard
from vision.render.cards.table import Laid

PICTURE = np.zeros((400, 400, 3), np.uint8)
BLANK = np.zeros((87, 56, 3), np.uint8)


def row(*names, x=0, y=0):
    return [(name, x + 6.2 * n, y) for n, name in enumerate(names)]


def seen(table):
    outlines = [Laid(BLANK, *where).footprint * 4 + 200 for _, *where in table]
    for n, (names, *_) in enumerate(table):
        parts = panels(outlines[n], 2)
        cover = [
            max((shared_area(part, above) / area(part) for above in outlines[n + 1 :]), default=0)
            for part in parts
        ]
        if min(cover) < 0.7:
            halves = tuple(map(_half, (names or "?/?").split("/"), cover, parts))
            under = np.repeat(cover, 2)
            yield SeenCard(outlines[n], bool(names), under, np.zeros(4), 1, halves, BLANK)


def _half(name, covered, corners):
    picture = None if name == "?" or covered >= 0.4 else IDS[name.lstrip("~")]
    return Half(picture, 0.55 if name.startswith("~") else 1, covered, corners)


def show(players, table, is_photo=False):
    watcher = players.watcher
    watcher.change(partial(watcher.took, look=CardsInView(PICTURE, tuple(seen(table)), is_photo)))


def rendered(table):
    return [laid(*card) for card in table]


def photograph(players, table, span, size=(1280, 960)):
    players.watcher.see_photo(cloth(span, size).photograph(rendered(table)).picture)
