"""What Windows and macOS do differently, as far as any system can act it out."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
from PIL import Image

from scorekeeper.storage.database import uri_of
from tests.support import across, photograph, tableside
from vision import files

ROOT = Path(__file__).parents[2]


def test_a_name_outside_the_code_page_is_printed_whole(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    Image.fromarray(photograph(across(4, 3, "CAT"))).save(tmp_path / "Łódź.png")
    done = tableside("read", tmp_path / "Łódź.png", tmp_path / "Żary.png")
    assert "Łódź.png" in done.stdout
    assert "Żary.png does not exist" in done.stderr


def test_annotations_differ_by_more_than_case(tmp_path):
    photos = tmp_path / "Turn.png", tmp_path / "turn.jpg"
    for photo in photos:
        Image.fromarray(photograph(across(4, 3, "CAT"))).save(photo)
    tableside("read", *photos, "--annotate", tmp_path / "out")
    assert len({path.name.casefold() for path in (tmp_path / "out").iterdir()}) == 2


@pytest.mark.parametrize(("refusals", "kept"), [(2, b"new"), (3, b"old")])
def test_a_file_that_is_briefly_open_is_still_replaced(tmp_path, monkeypatch, refusals, kept):
    (path := tmp_path / "status.json").write_bytes(b"old")
    errors, replace = [PermissionError()] * refusals, Path.replace

    def held_open(source, target):
        if errors:
            raise errors.pop()
        return replace(source, target)

    monkeypatch.setattr(files, "_WAITS", (0, 0))
    monkeypatch.setattr(Path, "replace", held_open)
    if kept == b"old":
        with pytest.raises(PermissionError):
            files.replace_file(path, b"new")
    else:
        files.replace_file(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [kept]


def test_sqlite_finds_a_file_on_a_drive_on_a_share_and_under_any_name(tmp_path):
    assert uri_of(PureWindowsPath(r"C:\My games\g")) == "file:///C:/My%20games/g"
    assert uri_of(PureWindowsPath(r"\\attic\games\g")) == "file:////attic/games/g"
    with closing(sqlite3.connect(uri_of(path := tmp_path / "Ł #1 100%"), uri=True)) as db:
        db.execute("CREATE TABLE games (id)")
    assert path.exists()


_SLOW_TO_SAVE = """
import sys, time
try:
    print("playing", flush=True)
    sys.stdin.read()
except KeyboardInterrupt:
    time.sleep(1)
    sys.exit(7)
"""
_AS_ON_WINDOWS = """
import signal, sys, types, run
signal.signal(signal.SIGINT, signal.default_int_handler)
run.os, run.PYTHON = types.SimpleNamespace(name="nt"), sys.executable
run.hand_over("slow_to_save")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a process group to stand for Ctrl+C.")
def test_the_launcher_lets_tableside_finish_after_ctrl_c(tmp_path):
    (tmp_path / "slow_to_save.py").write_text(_SLOW_TO_SAVE)
    with subprocess.Popen(
        [sys.executable, "-c", _AS_ON_WINDOWS],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": f"{ROOT}:{tmp_path}"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
    ) as launcher:
        assert launcher.stdout.readline() == b"playing\n"
        os.killpg(launcher.pid, signal.SIGINT)
        assert launcher.wait(60) == 7
