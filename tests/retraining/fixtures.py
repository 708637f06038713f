"""Shared with the tests of the page and of real training."""

import pytest

from scorekeeper.library import Library
from scorekeeper.retraining import extra, learning
from tests.retraining.support import WITH_ENYE, StandIn, add_tiles


@pytest.fixture
def workshop(home):
    workshop = Library(home).workshop
    yield workshop
    workshop.close()


@pytest.fixture
def tiles(workshop):
    return add_tiles(workshop.tile_sets.create("Año", WITH_ENYE))


@pytest.fixture
def trainer(tmp_path, monkeypatch):
    stand_in = StandIn(tmp_path / "stand-in")
    monkeypatch.setattr(learning, "COMMAND", stand_in.command)
    monkeypatch.setattr(extra, "is_installed", lambda: True)
    return stand_in
