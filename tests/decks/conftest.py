import pytest

from scorekeeper.decks.shelf import STARTER, Shelf


@pytest.fixture
def shelf(home):
    return Shelf()


@pytest.fixture(scope="session")
def starter(tmp_path_factory):
    return Shelf(tmp_path_factory.mktemp("decks")).open(STARTER)


@pytest.fixture(scope="session")
def reader(starter):
    return starter.reader()
