import configparser
import plistlib
import shlex
import subprocess
import sys

import pytest
from click.testing import CliRunner
from PIL import Image

from tableside._cli import main

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it runs what it makes")


@pytest.fixture(autouse=True)
def python(tmp_path, monkeypatch):
    """Stands in for an interpreter at an awkward path, and prints its arguments."""
    (python := tmp_path / "Zoë's 100% games").write_text('#!/bin/sh\necho "$@"\n')
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    return python


def shortcut():
    assert CliRunner().invoke(main, ["shortcut"], catch_exceptions=False).exit_code == 0


def test_on_linux_it_is_a_desktop_entry(tmp_path):
    shortcut(), shortcut()
    entries = configparser.ConfigParser()  # It undoes %% too.
    entries.read(tmp_path / ".local/share/applications/tableside.desktop", "utf-8")
    entry = entries["Desktop Entry"]
    assert subprocess.check_output(shlex.split(entry["Exec"])) == b"-P -m tableside play\n"
    assert Image.open(entry["Icon"]).size == (512, 512)


def test_on_macos_it_is_an_application(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    shortcut()
    bundle = tmp_path / "Applications/Tableside.app/Contents"
    about = plistlib.loads((bundle / "Info.plist").read_bytes())
    *_, opened = shlex.split((bundle / "MacOS" / about["CFBundleExecutable"]).read_text())
    assert subprocess.check_output([opened]) == b"-P -m tableside play\n"
    assert Image.open(bundle / "Resources" / f"{about['CFBundleIconFile']}.icns").format == "ICNS"


def test_on_windows_the_paths_never_enter_the_script(monkeypatch, python):
    calls = []
    monkeypatch.setattr(subprocess, "run", lambda command, env, **_: calls.append((command, env)))
    monkeypatch.setattr(sys, "platform", "win32")
    shortcut()
    ((command, env),) = calls
    assert "Zoë" not in " ".join(command)
    assert (env["LINK_TARGET"], Image.open(env["LINK_ICON"]).format) == (str(python), "ICO")
