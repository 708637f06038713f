import pytest

from scorekeeper.layouts.board.moving import Done, TypeWord
from tests.house.support import Players

GAME = """#player1 ann Ann Lee
#player2 bob Bob
>ann: AEGMNRS 8H GAMES +18 18
>bob: AEIOUUZ -UU +0 0
>ann: ?EINQRU L3 QUIrE. +28 46
#note It is a
good word.
>ann: ?EINQRU (challenge) +5 51
>bob: AEIOTTZ J7 Z.T +14 14
>bob: AEIOTTZ -- -14 0
>ann: DENORST - +0 51
>bob: AEIOTTZ H8 (G)OAT +5 5
"""


class Crossworders(Players):
    def begin(self, players=2, **choices):
        return self.start("crossword", players, **choices)

    def play(self, row, col, direction, word):
        """Types a word, closes the turn, and returns what it scored."""
        self.do(TypeWord((row, col), direction, word), Done())
        return self.state.turns[-1].score

    @property
    def totals(self):
        return self.session.standing.scores


@pytest.fixture
def players(home):
    players = Crossworders(home)
    yield players
    players.manager.close()
