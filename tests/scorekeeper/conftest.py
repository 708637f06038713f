import pytest

from scorekeeper.lingo.commands.moving import Done, TypeWord


class Players:
    """Acts at a table, and reads the game back in few words."""

    def __init__(self, table):
        self.table = table

    def do(self, *commands):
        for command in commands:
            self.table.change(self.table.snapshot.revision, command.on)

    def play(self, row, col, direction, word):
        """Types a whole turn, and gives its number."""
        self.do(TypeWord((row, col), direction, word), Done())
        return self.last

    @property
    def sitting(self):
        return self.table.snapshot.sitting

    @property
    def state(self):
        return self.sitting.log.state

    @property
    def last(self):
        return self.sitting.last_lay.move.id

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
def players(table):
    return Players(table)
