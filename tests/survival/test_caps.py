"""What Tableside keeps, and that it drops nothing without a word."""

import io
import os

import numpy as np
import pytest
from PIL import Image

from referee.core.tile_game import Pass
from referee.games.lingo.settings import Settings
from scorekeeper.errors import StoreError
from scorekeeper.session.evidence import Evidence
from scorekeeper.session.log import Entry
from scorekeeper.session.records import LARGEST_PICTURE
from scorekeeper.storage import database as game_file
from scorekeeper.storage import store
from tests.card_games.support import Players
from tests.decks.tables import small_deck, swatch
from vision.capture.photos import as_jpeg
from webui.services import open_services


def log_picture(manager, picture):
    def with_picture(session):
        log = session.log
        return session.table.amended(
            log.plus(Entry("a pass", (log.appending(Pass()),), evidence=Evidence(jpeg=picture)))
        )

    manager.change(manager.snapshot.revision, with_picture)


def kept(manager, game=1):
    entries = manager.saved(game).session.log.entries
    return [manager.evidence(number, game) is not None for number in range(len(entries))]


def test_a_large_picture_is_shrunk_and_keeps_its_shape(manager):
    noise = as_jpeg(np.random.default_rng(0).integers(0, 256, (700, 1400, 3), np.uint8))
    assert len(noise) > 2 * LARGEST_PICTURE
    log_picture(manager, noise)
    assert LARGEST_PICTURE / 3 < len(manager.evidence(0)) <= LARGEST_PICTURE
    width, height = Image.open(io.BytesIO(manager.evidence(0))).size
    assert width / height == pytest.approx(2, abs=0.02)


def troubles(host):
    return " ".join(trouble["text"] for trouble in host.get("/internal/state").json["troubles"])


def play_games_with_pictures(manager, games):
    for _ in range(games):
        manager.start(Settings(("Ann", "Bob")))
        for _ in range(2):
            log_picture(manager, os.urandom(100_000))


def test_old_pictures_go_only_when_the_host_agrees(services, host, home, monkeypatch):
    monkeypatch.setattr(store, "ASK_EVERY", 700_000)
    play_games_with_pictures(services.manager, 3)
    assert troubles(host) == ""
    play_games_with_pictures(services.manager, 1)
    assert "Delete the oldest?" in troubles(host)
    assert [kept(services.manager, game) for game in (2, 3, 4, 5)] == [[1, 1]] * 4

    offer = host.get("/internal/oldest-photos").json
    assert (offer["games"], offer["bytes"]) == ([2, 3], 400_000)
    host.post("/internal/delete-photos", json={"games": offer["games"]})
    assert [kept(services.manager, game) for game in (2, 3, 4, 5)] == [
        [0, 0],
        [0, 0],
        [1, 1],
        [1, 1],
    ]
    assert (home / "games.sqlite").stat().st_size < 500_000
    assert (troubles(host), host.get("/internal/games").json["photoBytes"]) == ("", 400_000)


def test_the_game_in_play_keeps_its_pictures(services, host):
    play_games_with_pictures(services.manager, 1)
    assert host.get("/internal/oldest-photos").json["games"] == []


def test_a_host_who_keeps_them_all_is_asked_again_only_when_they_have_grown(home, monkeypatch):
    monkeypatch.setattr(store, "ASK_EVERY", 500_000)
    asked = []
    for games in (3, 1, 1):
        with open_services(home) as services:
            play_games_with_pictures(services.manager, games)
            asked.append(bool(services.health.troubles(is_host=True)))
    assert asked == [True, False, True]


def test_pictures_that_wait_for_the_disk_do_not_fill_the_memory(services, host, monkeypatch):
    def refuse(*_):
        raise StoreError("The disk is full.")

    monkeypatch.setattr(store, "WAITING_PICTURES", 20)
    monkeypatch.setattr(game_file.Database, "write", refuse)
    for _ in range(3):
        assert "are lost" not in troubles(host)
        log_picture(services.manager, b"ten bytes.")
    assert kept(services.manager) == [0, 1, 1]
    assert "are lost" in troubles(host)


@pytest.fixture
def two_card_games(home):
    """Each with a deck of its own. Gives the album's files for each."""
    players, files = Players(home), []
    other = small_deck("Other").without(1).without(2).without(3)
    other = other.with_picture([swatch(60)]).with_picture([swatch(250)])
    for deck in (small_deck(), other):
        players.library.decks.save(deck)
        players.start("loonacy", deck=deck.name)
        files.append({home / "album" / f"{f.digest}.jpg" for f in players.session.notes.faces})
    players.manager.close()
    return files


def album_after_a_start(home):
    with open_services(home):
        return set(home.glob("album/*"))


def test_the_album_keeps_only_what_saved_games_show(home, two_card_games):
    first, second = two_card_games
    assert album_after_a_start(home) == first | second != first
    with open_services(home) as services:
        services.manager.delete(2)
    assert album_after_a_start(home) == first


@pytest.mark.parametrize("size", [0, 1000])
def test_the_album_is_left_alone_while_damaged_games_may_need_it(home, two_card_games, size):
    (home / "games.sqlite").write_bytes(b"?" * size)
    assert album_after_a_start(home) == set.union(*two_card_games)


def test_the_album_is_left_alone_while_the_games_are_moved_away(home, two_card_games):
    (home / "games.sqlite").rename(home / "backup.sqlite")
    assert album_after_a_start(home) == set.union(*two_card_games)


def test_what_a_killed_program_was_writing_is_swept_up_in_time(home):
    (home / "decks").mkdir(parents=True)
    old, new = home / "decks" / ".old.partial", home / "decks" / ".new.partial"
    for path in (old, new):
        path.touch()
    os.utime(old, (0, 0))
    with open_services(home):
        assert list(home.glob("decks/*")) == [new]
