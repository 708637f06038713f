"""Whatever a newer Tableside saved is refused, and not a byte of it changes."""

import io
import json
import sqlite3
import zipfile
from contextlib import closing

import numpy as np
import pytest

from scorekeeper.decks import deck_file
from scorekeeper.errors import Refused
from scorekeeper.library import Library
from scorekeeper.storage import saved
from scorekeeper.storage.schema import FORMAT_VERSION
from scorekeeper.themes.download import ModelError
from scorekeeper.themes.table import WordTable
from tests.decks.tables import small_deck
from tests.webui.support import play
from vision.assets import MODELS
from vision.errors import VisionError
from vision.net import FORMAT_KEY, Net
from webui.app import create_app
from webui.services import open_services


def newer_store(path):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"CREATE TABLE future (x); PRAGMA user_version = {FORMAT_VERSION + 1}")
    return path.read_bytes()


def make_newer(path):
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format": 2}))
    return path.read_bytes()


def test_saved_games(start, home):
    home.mkdir()
    before = newer_store(home / "games.sqlite")
    assert "saved by a newer Tableside" in start().next_complaint()
    assert [path.read_bytes() for path in home.iterdir()] == [before]


def test_saved_games_that_turn_up_in_the_middle_of_one(host, home):
    before = newer_store(home / "synced")
    (home / "synced").replace(home / "games.sqlite")
    play(host, "CAT")
    assert "newer Tableside" in host.get("/internal/state").json["troubles"][0]["text"]
    assert (home / "games.sqlite").read_bytes() == before


def test_a_game_that_this_version_does_not_know(services, host, home):
    services.manager.close()
    with closing(sqlite3.connect(home / "games.sqlite")) as db, db:
        db.execute("UPDATE games SET game = 'chess'")
        before = db.execute("SELECT * FROM games").fetchall()
    with open_services(home) as again:
        assert "newer Tableside" in again.health.troubles(is_host=True)[0].text
    with closing(sqlite3.connect(home / "games.sqlite")) as db:
        assert db.execute("SELECT * FROM games").fetchall() == before


def test_an_invitation(home):
    home.mkdir()
    (path := home / "invitation.json").write_text('{"format": 2}')
    with open_services(home, addresses=lambda: ["127.0.0.1"]) as services:
        create_app(services, "token")
        assert "newer Tableside" in services.health.troubles(is_host=True)[0].text
        services.lan.open()
        assert services.guests.invitation
        services.lan.withdraw()
    assert path.read_text() == '{"format": 2}'


def test_a_deck(home):
    decks, data = Library(home).decks, io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("deck.json", json.dumps({"format": deck_file.FORMAT + 1, "name": "Ours"}))
    (home / "decks").mkdir(parents=True)
    (path := home / "decks" / f"future{deck_file.SUFFIX}").write_bytes(data.getvalue())
    for use in (decks.open, decks.to_teach, lambda key: decks.rename(key, "Other")):
        with pytest.raises(Refused, match="newer Tableside"):
            use("future")
    decks.save(small_deck("Ours"))
    assert path.read_bytes() == data.getvalue()


def test_a_theme_list(home):
    lists = Library(home).theme_lists
    lists.add("Ours.txt", b"Pets")
    before = make_newer(path := next(home.glob("themes/*.json")))
    for use in (lambda: lists.shuffled(["Ours"]), lambda: lists.add("Ours.txt", b"Cats")):
        with pytest.raises(Refused, match="newer Tableside"):
            use()
    assert path.read_bytes() == before


def test_the_history_of_retrained_models(home):
    tile_set = Library(home).workshop.tile_sets.create("Ours", "ABCDEFGHIJ")
    saved.write(path := tile_set.folder / "models.json", tile_set.versions.history)
    before = make_newer(path)
    (candidate := home / "candidate").mkdir()
    for use in (
        tile_set.versions.roll_back,
        lambda: tile_set.versions.adopt(candidate, None, (), False),
    ):
        with pytest.raises(Refused, match="newer Tableside"):
            use()
    assert path.read_bytes() == before


def test_a_model(tmp_path):
    # In the file, the version is a one-letter string that follows its key.
    mark, shipped = FORMAT_KEY.encode() + b"\x12\x01", next(MODELS.rglob("letters.onnx"))
    (tmp_path / "model.onnx").write_bytes(shipped.read_bytes().replace(mark + b"1", mark + b"2"))
    with pytest.raises(VisionError, match="another version of Tableside"):
        Net(tmp_path / "model.onnx")


def test_the_judges_word_table(tmp_path):
    np.savez(tmp_path / "words.npz", format=2)
    with pytest.raises(ModelError, match="newer Tableside"):
        WordTable.load(tmp_path / "words.npz")
