"""What Tableside keeps, and that it drops nothing without a word."""

import io
import os

import numpy as np
import pytest
from PIL import Image

from referee.lingo.actions import Pass
from referee.lingo.settings import Settings
from scorekeeper import game_file, store
from scorekeeper.errors import StoreError
from scorekeeper.evidence import Evidence
from scorekeeper.log import Entry
from scorekeeper.records import LARGEST_PICTURE
from tests.card_games.support import Players
from tests.decks.tables import small_deck, swatch
from vision.photos import as_jpeg
from webui.room import open_room


def log_picture(table, picture):
    def with_picture(sitting):
        log = sitting.log
        return sitting.amended(
            log.plus(Entry("a pass", (log.appending(Pass()),), evidence=Evidence(jpeg=picture)))
        )

    table.change(table.snapshot.revision, with_picture)


def kept(table, game=1):
    entries = table.saved(game).sitting.log.entries
    return [table.evidence(number, game) is not None for number in range(len(entries))]


def test_a_large_picture_is_shrunk_and_keeps_its_shape(table):
    noise = as_jpeg(np.random.default_rng(0).integers(0, 256, (700, 1400, 3), np.uint8))
    assert len(noise) > 2 * LARGEST_PICTURE
    log_picture(table, noise)
    assert LARGEST_PICTURE / 3 < len(table.evidence(0)) <= LARGEST_PICTURE
    width, height = Image.open(io.BytesIO(table.evidence(0))).size
    assert width / height == pytest.approx(2, abs=0.02)


def troubles(host):
    return " ".join(trouble["text"] for trouble in host.get("/internal/state").json["troubles"])


def play_games_with_pictures(table, games):
    for _ in range(games):
        table.start(Settings(("Ann", "Bob")))
        for _ in range(2):
            log_picture(table, os.urandom(100_000))


def test_old_pictures_go_only_when_the_host_agrees(room, host, home, monkeypatch):
    monkeypatch.setattr(store, "ASK_EVERY", 700_000)
    play_games_with_pictures(room.table, 3)
    assert troubles(host) == ""
    play_games_with_pictures(room.table, 1)
    assert "Delete the oldest?" in troubles(host)
    assert [kept(room.table, game) for game in (2, 3, 4, 5)] == [[1, 1]] * 4

    offer = host.get("/internal/oldest-photos").json
    assert (offer["games"], offer["bytes"]) == ([2, 3], 400_000)
    host.post("/internal/delete-photos", json={"games": offer["games"]})
    assert [kept(room.table, game) for game in (2, 3, 4, 5)] == [[0, 0], [0, 0], [1, 1], [1, 1]]
    assert (home / "games.sqlite").stat().st_size < 500_000
    assert (troubles(host), host.get("/internal/games").json["photoBytes"]) == ("", 400_000)


def test_the_game_in_play_keeps_its_pictures(room, host):
    play_games_with_pictures(room.table, 1)
    assert host.get("/internal/oldest-photos").json["games"] == []


def test_a_host_who_keeps_them_all_is_asked_again_only_when_they_have_grown(home, monkeypatch):
    monkeypatch.setattr(store, "ASK_EVERY", 500_000)
    asked = []
    for games in (3, 1, 1):
        with open_room(home) as room:
            play_games_with_pictures(room.table, games)
            asked.append(bool(room.caretaker.troubles(is_host=True)))
    assert asked == [True, False, True]


def test_pictures_that_wait_for_the_disk_do_not_fill_the_memory(room, host, monkeypatch):
    def refuse(*_):
        raise StoreError("The disk is full.")

    monkeypatch.setattr(store, "WAITING_PICTURES", 20)
    monkeypatch.setattr(game_file.GameFile, "write", refuse)
    for _ in range(3):
        assert "are lost" not in troubles(host)
        log_picture(room.table, b"ten bytes.")
    assert kept(room.table) == [0, 1, 1]
    assert "are lost" in troubles(host)


@pytest.fixture
def two_card_games(home):
    """Each with a deck of its own. Gives the album's files for each."""
    players, files = Players(home), []
    other = small_deck("Other").without(1).without(2).without(3)
    other = other.with_picture([swatch(60)]).with_picture([swatch(250)])
    for deck in (small_deck(), other):
        players.shelf.decks.save(deck)
        players.start("loonacy", deck=deck.name)
        files.append({home / "album" / f"{f.digest}.jpg" for f in players.sitting.notes.faces})
    players.table.close()
    return files


def album_after_a_start(home):
    with open_room(home):
        return set(home.glob("album/*"))


def test_the_album_keeps_only_what_saved_games_show(home, two_card_games):
    first, second = two_card_games
    assert album_after_a_start(home) == first | second != first
    with open_room(home) as room:
        room.table.delete(2)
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
    with open_room(home):
        assert list(home.glob("decks/*")) == [new]
