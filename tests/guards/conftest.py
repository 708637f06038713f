import pytest

from scorekeeper.decks.counter import PeopleCounter
from scorekeeper.themes.keeper import JudgeKeeper
from tests.webui.conftest import app, host, invitation, pair, scan, services  # noqa: F401


@pytest.fixture(autouse=True)
def no_downloads(monkeypatch):
    for keeper in (JudgeKeeper, PeopleCounter):
        monkeypatch.setattr(keeper, "fetch", lambda self: None)
