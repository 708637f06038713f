"""A house game at a real table, with a camera that is told what it sees."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from referee.core.house_game import HouseGame
from scorekeeper.cards.indexed.commands import command_for
from scorekeeper.games import all_games
from scorekeeper.library import Library
from tests.card_games import support
from vision.capture.video import Frame
from vision.cards.seen import BACK, Face, Look

NAMES = "Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"
ANN, BOB, CY = 90, 210, 330  # the sides of their arms, at a table of three
PICTURE = np.full((480, 640, 3), 90, np.uint8)
_CARD = np.array([[-3.2, -4.4], [3.2, -4.4], [3.2, 4.4], [-3.2, 4.4]], np.float32)  # centimetres
_PIXELS = 6  # to a centimetre


def face(name, x=0, y=0, whole=True):
    """In centimetres from the middle of the table. `~7H` is a guess."""
    outline = (_CARD + np.float32((x, y))) * _PIXELS + np.float32((320, 240))
    return Face(
        name.lstrip("~"), name[0] != "~", outline, outline[:1] * 0.85 + outline[2] * 0.15, whole
    )


class Players(support.Players):
    def start(self, game, players=2, deck="", **settings):
        """`players` is their names, or how many there are."""
        names = NAMES[:players] if isinstance(players, int) else players
        self._cards, self._showing, self._time = [], {}, 0
        return super().start(game, names, deck=deck, **settings)

    def do(self, *deeds):
        """Commands or actions, from the shared screen."""
        for deed in deeds:
            super().do(command_for(deed, self.session))

    def tap(self, seat, deed):
        """From a phone, or with no seat from the shared screen. It must be theirs to do."""
        command = command_for(deed, self.session)
        if seat is None:
            assert not command.is_private(self.session)
        else:
            assert command.open_to(self.session, seat)
            command = command.as_seat(self.session, seat)
        self.do(command)

    def see(self, *put, take=(), side=None):
        """One look, after the cards `take` have gone and those of `put` have landed.

        Each of `put` is a name, or a name with its x and y. Of the cards on one spot, only the top
        two show. `take` is names, or "all". `side` is that of the arm, and "back" lies face down.
        """
        for name in [card[0] for card in self._cards] if take == "all" else take:
            self._cards.remove(next(card for card in reversed(self._cards) if card[0] == name))
        for card in put:
            self._cards.append((*((card, 0, 0) if isinstance(card, str) else card), object()))
        before, self._showing = self._showing, {}
        for place, (name, x, y, key) in enumerate(self._cards):
            above = [(x - x2, y - y2) for _, x2, y2, _ in self._cards[place + 1 :]]
            if above.count((0, 0)) < 2:
                whole = not any(abs(dx) < 6 and abs(dy) < 8 for dx, dy in above)
                self._showing[key] = replace(face(name, x, y, whole), side=side)
        landed = tuple(one for key, one in self._showing.items() if key not in before)
        gone = tuple(one for key, one in before.items() if key not in self._showing)
        self._show(landed, gone)

    def draw(self, side, x=-12, y=0):
        """A hand comes to a pile of backs, and goes."""
        self._show(drawn_from=(replace(face(BACK, x, y), side=side),))

    def _show(self, landed=(), gone=(), drawn_from=()):
        self._time += 2
        parts = self._showing.values(), landed, gone
        up = (tuple(one for one in part if not one.is_back) for part in parts)
        down = (tuple(one for one in part if one.is_back) for part in parts[:2])
        look = Look(PICTURE, *up, self._time, *down, drawn_from)
        self.watcher.watch(Frame(PICTURE, self._time), look)


HOUSE_GAMES = [
    spec.game.name
    for spec in all_games(Library(Path("nowhere")))
    if isinstance(spec.game, HouseGame)
]
