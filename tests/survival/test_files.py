"""Saved files are for their owner alone, and outlast a power cut."""

import os
import stat
import sys

import pytest

from scorekeeper.storage.files import make_folder, write_whole
from tests.support import across, photograph
from vision.capture.photos import as_jpeg
from webui.services import open_services

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It has no such permissions.")


def open_to_others(folder):
    """The files that another user could reach from this folder, and read."""
    found = []
    for path in folder.iterdir():
        if path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
            found += open_to_others(path) if path.is_dir() else [path]
    return found


@pytest.fixture
def busy_home(home, request):
    """A folder of the user's own choosing, in which some of everything has been saved."""
    mask = os.umask(0o022)
    home.mkdir()
    host = request.getfixturevalue("host")
    for route, body in [
        ("photo", {"data": as_jpeg(photograph(across(4, 3, "CAT")))}),
        ("theme-lists?name=Ours&label=ours.txt", {"data": "Pets\nFear\n"}),
        ("decks", {"json": {"name": "Ours"}}),
        ("start/peace", {"json": {"players": ["Ann", "Bob"], "deck": "Starter"}}),
    ]:
        assert host.post(f"/internal/{route}", **body).status_code == 200
    os.umask(mask)
    request.getfixturevalue("services").manager.close()
    assert {"games.sqlite", "album", "decks", "themes"} <= {path.name for path in home.iterdir()}
    return home


def test_nothing_saved_can_be_read_by_other_users(busy_home):
    assert open_to_others(busy_home) == []


def test_what_was_left_open_is_closed_at_the_next_start(busy_home):
    for path in busy_home.rglob("*"):
        path.chmod(0o755 if path.is_dir() else 0o644)
    (not_ours := busy_home / "games.txt").touch()
    not_ours.chmod(0o644)
    with open_services(busy_home):
        assert open_to_others(busy_home) == [not_ours]


def test_a_replaced_file_and_each_new_folder_reach_the_disk(tmp_path, monkeypatch):
    path, synced = tmp_path / "decks" / "ours" / "deck", []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((os.fstat(fd).st_ino, path.exists())))
    make_folder(path.parent)
    write_whole(path, b"new")
    top, decks, ours, file = (p.stat().st_ino for p in (tmp_path, *path.parents[1::-1], path))
    assert synced == [(top, False), (decks, False), (file, False), (ours, True)]
