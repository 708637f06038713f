"""A damaged `games.sqlite` is kept, and what can be read of it goes into a new one."""

import errno
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from referee.games.lingo.settings import Settings
from scorekeeper.errors import NewerFormat, StoreError
from scorekeeper.games import all_games
from scorekeeper.layouts.board.moving import PassTurn
from scorekeeper.library import Library
from scorekeeper.session.manager import SessionManager
from scorekeeper.storage import database as game_file
from scorekeeper.storage.salvage import damaged_copies
from scorekeeper.storage.store import Store
from tests.support import open_manager
from tests.webui.support import play
from webui.services import open_services

GAMES, TURNS, PAGE = 8, 3, 4096


def pass_turn(manager):
    manager.change(manager.snapshot.revision, PassTurn().on)


def turns_by_game(manager):
    return {game: len(manager.saved(game).session.log.steps) for game in manager.saved_ids()}


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """The bytes of a store whose games fill many pages. The third was the last one open."""
    home = tmp_path_factory.mktemp("whole")
    with closing(open_manager(home)) as manager:
        for _ in range(GAMES):
            manager.start(Settings(("Ann", "Bob"), tuple(f"theme {n}" for n in range(250))))
            for _ in range(TURNS):
                pass_turn(manager)
        manager.reopen(3)
    return (home / "games.sqlite").read_bytes()


def lay_down(home, data):
    home.mkdir()
    (home / "games.sqlite").write_bytes(data)
    return home / "games.sqlite"


@pytest.mark.parametrize(
    ("harm", "rescued"),
    [
        (lambda data: bytes(PAGE) + data[PAGE:], GAMES),
        (lambda data: data[:26] + b"?" * 10 + data[36:], GAMES),
        (lambda data: data[:-PAGE], GAMES - 1),
        (lambda data: data[: 5 * PAGE] + b"?" * PAGE + data[6 * PAGE :], GAMES - 1),
        (lambda data: b"not a database" * 100, 0),
    ],
    ids=["first page", "header", "cut short", "a page in the middle", "all of it"],
)
def test_damage_found_at_the_start(home, whole, harm, rescued):
    path = lay_down(home, harm(whole))
    with open_services(home) as services:
        (kept,) = damaged_copies(path)
        (news,) = services.health.troubles(is_host=True)
        assert f"({rescued} games), and kept the damaged file as {kept}" in news.text
        assert list(turns_by_game(services.manager).values()) == [TURNS] * rescued
        assert services.manager.snapshot.game_id == (3 if rescued else 0)
        services.manager.start(Settings(("Cy",)))
    with open_services(home) as services:
        assert services.manager.snapshot.session.standing.players == ("Cy",)
        assert services.health.troubles(is_host=True) == []
    assert kept.read_bytes() == harm(whole)


def test_an_emptied_file_is_not_taken_for_a_first_start(home):
    path = lay_down(home, b"")
    with open_services(home) as services:
        (news,) = services.health.troubles(is_host=True)
        assert news.text.startswith(f"{path} was empty, so the games that it held are lost.")
        services.manager.start(Settings(("Cy",)))
    with open_services(home) as services:
        assert services.manager.snapshot.session.standing.players == ("Cy",)
        assert services.health.troubles(is_host=True) == []


def test_a_first_start_on_a_full_disk_leaves_no_empty_file(home, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(game_file, "migrate", full)
    with open_services(home) as services:
        assert "No space left" in services.health.troubles(is_host=True)[0].text
    monkeypatch.undo()
    with open_services(home) as services:
        assert services.health.troubles(is_host=True) == []


def test_a_second_damage_does_not_overwrite_the_first(home):
    path = lay_down(home, b"")
    for rubbish in (b"first" * 100, b"second" * 100):
        path.write_bytes(rubbish)
        Store(path).close()
    assert [copy.read_bytes()[:5] for copy in damaged_copies(path)] == [b"first", b"secon"]


def test_with_no_room_to_mend_it_play_goes_on_and_it_is_mended_later(home, whole, monkeypatch):
    path = lay_down(home, whole[:-PAGE])
    full = shutil.disk_usage(home)._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    with open_services(home) as services:
        assert "no room to mend it" in services.health.troubles(is_host=True)[0].text
        services.manager.start(Settings(("Cy",)))
        assert path.read_bytes() == whole[:-PAGE]
        monkeypatch.undo()
    with closing(open_manager(home)) as manager:
        assert sorted(turns_by_game(manager).values()) == [0] + [TURNS] * (GAMES - 1)


def test_a_mending_that_was_killed_at_its_last_step_is_finished(home, whole):
    path = lay_down(home, whole)
    path.rename(path.with_suffix(".mending"))
    with closing(open_manager(home)) as manager:
        assert len(manager.saved_ids()) == GAMES


@pytest.mark.parametrize(
    "harm",
    [
        lambda path: path.write_bytes(b"?" * 10_000),
        lambda path: path.write_bytes(b""),
        lambda path: path.unlink(),
    ],
    ids=["overwritten", "emptied", "deleted"],
)
def test_damage_in_the_middle_of_a_game_loses_none_of_it(services, host, home, harm):
    play(host, "CAT")
    harm(home / "games.sqlite")
    play(host, "OW", (8, 7))
    services.manager.close()
    with closing(open_manager(home)) as manager:
        assert turns_by_game(manager) == {1: 2}


def test_a_backup_put_back_in_the_middle_of_a_game_keeps_its_games(services, host, home, whole):
    play(host, "CAT")
    (home / "backup").write_bytes(whole)
    (home / "backup").replace(home / "games.sqlite")
    play(host, "OW", (8, 7))
    services.manager.close()
    with closing(open_manager(home)) as manager:
        assert sorted(turns_by_game(manager).values()) == [2] + [TURNS] * GAMES
        assert manager.snapshot.session.standing.players == ("Ann", "Bob", "Cy")


def test_one_game_full_of_rubbish_is_named_and_spoils_no_other(home, whole):
    with closing(sqlite3.connect(lay_down(home, whole))) as db, db:
        db.execute("UPDATE entries SET edits = '[[]]' WHERE game_id = 3")
    with open_services(home) as services:
        (news,) = services.health.troubles(is_host=True)
        assert "is damaged, and cannot be opened" in news.text
        services.manager.reopen(4)
        pass_turn(services.manager)


def test_a_new_game_is_saved_after_rubbish_at_random_places(tmp_path, whole):
    rng, specs = random.Random(8), all_games(Library(tmp_path))
    for attempt in range(20):
        data, size = bytearray(whole), rng.choice([1, 8, 500])
        for _ in range(rng.randint(1, 4)):  # A page's bookkeeping is at its start.
            at = rng.randrange(0, len(data) - PAGE, PAGE) + rng.randrange(rng.choice([30, PAGE]))
            data[at : at + size] = rng.randbytes(size)
        path = lay_down(tmp_path / str(attempt), data)
        try:
            store = Store(path)
        except NewerFormat:  # The rubbish fell on the version.
            continue
        with closing(SessionManager(store, specs)) as manager:
            for game in manager.saved_ids():
                try:
                    manager.saved(game)
                except StoreError as error:
                    assert "damaged" in str(error) or "newer" in str(error)  # noqa: PT017
            manager.start(Settings(("Cy",)))
        with closing(SessionManager(Store(path), specs)) as manager:
            assert manager.snapshot.session.standing.players == ("Cy",), attempt
        assert all(copy.read_bytes() == data for copy in damaged_copies(path))
