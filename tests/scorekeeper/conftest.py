import pytest

from scorekeeper.layouts.board.moving import Done, TypeWord
from tests.support import AtTable


class Players(AtTable):
    def play(self, row, col, direction, word):
        """Types a whole turn, and gives its number."""
        self.do(TypeWord((row, col), direction, word), Done())
        return self.last

    @property
    def last(self):
        return self.session.table.last_lay.move.id

    @property
    def story(self):
        """Each turn as its player and the letters that it laid."""
        names = self.state.players
        letters = ("".join(tile.letter for tile in turn.tiles) for turn in self.state.turns)
        return [
            f"{names[t.seat]} {laid or 'passes'}"
            for t, laid in zip(self.state.turns, letters, strict=True)
        ]


@pytest.fixture
def players(manager):
    return Players(manager)
