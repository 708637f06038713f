import json
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from tableside import _doctor
from tableside._cli import main
from tests.support import open_manager
from tests.webcams import Ports, plain
from vision.cards.taught.models import load_card_models


@pytest.fixture(autouse=True)
def ports(monkeypatch):
    ports = Ports(monkeypatch)
    ports.plugged[1] = "Overhead", plain(99)
    monkeypatch.setattr(_doctor, "ask_for_camera", lambda: None)
    monkeypatch.setattr(_doctor, "local_addresses", lambda: ["192.168.1.7"])
    return ports


def doctor(*arguments):
    done = CliRunner().invoke(main, ["doctor", "--json", *arguments], catch_exceptions=False)
    return done.exit_code, [json.loads(line) for line in done.stdout.splitlines()]


def said(found, topic, state):
    return " ".join(one["text"] for one in found if (one["topic"], one["state"]) == (topic, state))


def test_a_new_machine_is_reported_on_and_left_as_it_was(home, ports):
    status, found = doctor()
    assert (status, home.exists(), ports.open) == (0, False, [])
    assert said(found, "cameras", "ok") == "Overhead gives pictures of 64 by 48."
    assert "playing cards and Uno load" in said(found, "models", "ok")
    assert "theme judge" in said(found, "models", "note")
    assert str(home) in said(found, "storage", "ok") + said(found, "storage", "note")
    assert "192.168.1.7" in said(found, "network", "ok")


def test_a_missing_camera_and_a_missing_model_are_problems(monkeypatch, tmp_path):
    monkeypatch.setitem(_doctor._SHIPPED, "taught decks", lambda: load_card_models(tmp_path))
    status, found = doctor("--camera", "2")
    assert status == 1
    assert "No camera answers" in said(found, "cameras", "problem")
    assert "install Tableside again" in said(found, "models", "problem")


def test_the_saved_games_are_checked_and_never_touched(home):
    with closing(open_manager(home)):
        assert "is running" in said(doctor()[1], "storage", "note")
    assert "sound: 0 in all" in said(doctor()[1], "storage", "ok")
    path = home / "games.sqlite"
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    assert "newer Tableside" in said(doctor()[1], "storage", "problem")
    path.write_bytes(b"junk" * 999)
    assert "damaged" in said(doctor()[1], "storage", "problem")
    assert path.read_bytes() == b"junk" * 999


def test_a_home_that_cannot_be_written_is_a_problem(home):
    home.write_text("a file in the folder's place")
    assert "cannot be written" in said(doctor()[1], "storage", "problem")
