import pytest

from tests.house.support import Players


@pytest.fixture
def players(home):
    players = Players(home)
    yield players
    players.manager.close()
