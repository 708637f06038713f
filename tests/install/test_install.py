"""Tableside as a user gets it: in a new environment, away from the checkout, and offline."""

import json
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from PIL import Image

from tests.support import SMALL_TABLE, across, photograph, rows_of

ROOT = Path(__file__).parents[2]
LETTERS = across(4, 2, "GHOST")
# Run as the environment's Python starts. It ends any program that reaches past loopback.
OFFLINE = """
import os, sys

def refuse(event, arguments):
    host = {"socket.connect": lambda: arguments[1][0], "socket.getaddrinfo": lambda: arguments[0]}
    if event in host and host[event]() not in ("127.0.0.1", "0.0.0.0"):
        print("went online:", arguments, file=sys.stderr, flush=True)
        os._exit(99)

sys.addaudithook(refuse)
"""


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The checkout as it is now, committed in a folder whose name has a space and an accent."""
    if not shutil.which("git"):
        assert not os.environ.get("CI")
        pytest.skip("needs git")
    copy = tmp_path_factory.mktemp("source") / "Zoë's games"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests", "dist"))
    git = "git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-C", copy
    for step in ["init"], ["-c", "core.compression=0", "add", "."], ["commit", "-m", "All"]:
        run(*git, "-c", "commit.gpgsign=false", *step)
    return copy


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """Both installs share it, so that the dependencies are fetched once."""
    folder = tmp_path_factory.mktemp("new") / "environment"
    venv.create(folder, symlinks=os.name != "nt")
    (folder / "sitecustomize.py").write_text(OFFLINE, "utf-8")
    yield folder
    shutil.rmtree(folder)


@pytest.fixture(params=["wheel", "git"])
def installed(request, repository, environment, tmp_path):
    """The options that start the installed command."""
    scripts = environment / ("Scripts" if os.name == "nt" else "bin")
    pip, source = (sys.executable, "-m", "pip"), f"git+{repository.as_uri()}"
    if request.param == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, repository)
        [source] = tmp_path.glob("*.whl")
    run(*pip, "--python", environment, "install", "--no-compile", source)
    yield (
        shutil.which("tableside", path=scripts),
        {
            "cwd": tmp_path,
            "env": os.environ | {"PYTHONPATH": str(environment)},
        },
    )
    run(*pip, "--python", environment, "uninstall", "--yes", "tableside")


def test_it_reads_a_photo_and_the_demos_board(installed, tmp_path, eventually):
    command, options = installed
    Image.fromarray(photograph(LETTERS)).save(tmp_path / "board.jpg", quality=95)
    reading = json.loads(run(command, "read", "board.jpg", "--json", **options))
    assert tuple(reading["rows"]) == rows_of(SMALL_TABLE.shape, LETTERS)

    demo = [command, "demo", "--no-browser", "--port", "0"]
    with subprocess.Popen(demo, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            address, opener = process.stdout.readline().strip(), build_opener(ProxyHandler({}))

            def fetch(path):
                with opener.open(address.replace("/?", f"/{path}?")) as response:
                    return response.read()

            for path in ("static/js/main.js", "internal/fonts/Cabin-SemiBold.otf"):
                assert fetch(path)
            assert b"Starter" in fetch("internal/decks")
            eventually(lambda: json.loads(fetch("internal/state"))["camera"]["grid"], seconds=120)
            assert process.poll() is None
        finally:
            process.terminate()
