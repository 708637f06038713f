import pytest

from tests.card_games.support import Players


@pytest.fixture
def players(home):
    players = Players(home)
    yield players
    players.manager.close()
