import pytest

from scorekeeper.themes.keeper import JudgeKeeper
from tests.webui.conftest import app, host, invitation, pair, scan, services  # noqa: F401


@pytest.fixture(autouse=True)
def no_downloads(monkeypatch):
    monkeypatch.setattr(JudgeKeeper, "fetch", lambda self: None)
