import pytest

from scorekeeper.decks.store import STARTER, DeckStore


@pytest.fixture
def deck_store(home):
    return DeckStore()


@pytest.fixture(scope="session")
def starter(tmp_path_factory):
    return DeckStore(tmp_path_factory.mktemp("decks")).open(STARTER)


@pytest.fixture(scope="session")
def reader(starter):
    return starter.reader()
