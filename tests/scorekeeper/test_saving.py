import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from referee.games.lingo.settings import Settings
from scorekeeper.errors import Refused
from scorekeeper.storage.schema import FORMAT_VERSION
from tests.support import open_manager

FIXTURES = Path(__file__).parent.parent / "fixtures"


def table_saved_in(version, home):
    with closing(sqlite3.connect(home / "games.sqlite")) as db:
        db.executescript((FIXTURES / f"games-format-{version}.sql").read_text("utf-8"))
    return closing(open_manager(home))


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_game_saved_in_each_format_opens_whole(tmp_path, version):
    with table_saved_in(version, tmp_path) as manager:
        session = manager.snapshot.session
        state = session.log.state
        assert state.settings.players == ("Ann", "Zoë")
        assert [turn.working for turn in state.turns] == [
            "3 tiles + BAT 3 = 6",
            "0 tiles = 0",
            "2 tiles = 2",
        ]
        assert state.board.rows[4:7] == ("....AT...", ".....O...", ".....*...")
        assert state.themes.of(1) == "Rain"
        assert [tile.letter for tile in session.table.open_tiles] == ["S"]
        assert (session.notes.countdown, session.notes.waits_for_done) == (6, {1})
        assert manager.evidence(session.log.steps[1].move.evidence) == b"picture"


@pytest.mark.parametrize("version", range(2, FORMAT_VERSION + 1))
def test_house_rules_seats_disputes_and_endings_open_whole(tmp_path, version):
    with table_saved_in(version, tmp_path) as manager:
        unfinished, finished = (manager.saved(game).session for game in (2, 3))
    state = unfinished.log.state
    assert (state.players, state.seated, state.mover) == (("Ann", "Bob", "Cy"), (0, 1), 1)
    assert (state.totals, state.stock.bag, state.stock.racks) == ((5, 0, 1), 22, (7, 5, 0))
    assert state.turns[0].plays[0].proposal.chance == 0.97
    assert [ruling.no for ruling in unfinished.log.rulings] == [(1,)]
    assert [dispute.votes for dispute in unfinished.disputes] == [{0: False}]
    assert [tile.letter for tile in unfinished.notes.to_lift] == ["X", "Q"]
    assert (finished.standing.scores, finished.standing.winners) == ((-7, -5), (1,))


def test_a_demo_leaves_the_real_game_as_it_was(players):
    players.play(7, 7, "across", "CAT")
    players.manager.start(Settings(("Owl",)), demo=True)
    players.play(7, 7, "across", "HOOT")
    players.manager.resume()
    assert players.story == ["Ann CAT"]


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        ((" ", ""), "between 1 and 8"),
        (("Zoë", " zoe\u0308"), "same name"),
        (("x" * 31,), "30 letters"),
    ],
)
def test_bad_names_are_refused_and_the_game_is_kept(manager, names, reason):
    before = manager.snapshot
    with pytest.raises(Refused, match=reason):
        manager.start(Settings(names))
    assert manager.snapshot is before


def test_an_import_does_not_take_the_place_of_a_game_that_was_taken_up_again(tmp_path):
    with closing(open_manager(tmp_path)) as manager:
        for name in ("Ann", "Bob"):
            manager.start(Settings((name,)))
        rows = manager.rows(2)
        manager.delete(2)
        manager.resume()
        manager.add_saved(*rows)
        manager.resume()
        assert manager.snapshot.session.standing.players == ("Ann",)
