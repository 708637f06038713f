"""Tableside as a user gets it: in a new environment, away from the checkout, and offline."""

import json
import os
import shutil
import subprocess
import sys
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


@pytest.fixture(params=["uv from a wheel", "pipx from git"])
def installed(request, repository, tmp_path):
    """The installed command, and the options that start it."""
    tools, scripts = tmp_path / "Zoë's tools", tmp_path / "bin"
    places = {"UV_TOOL_DIR": tools, "UV_TOOL_BIN_DIR": scripts, "PIPX_HOME": tmp_path / "pipx"}
    places |= {"PIPX_BIN_DIR": scripts, "PIPX_MAN_DIR": tmp_path, "PYTHONPATH": ""}
    env, python = os.environ | {name: str(place) for name, place in places.items()}, sys.executable
    if request.param.startswith("uv"):
        run(python, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, repository)
        [wheel] = tmp_path.glob("*.whl")
        run(python, "-m", "uv", "tool", "install", "--python", python, wheel, env=env)
    else:
        run(python, "-m", "pipx", "install", f"git+{repository.as_uri()}", env=env)
    (tmp_path / "sitecustomize.py").write_text(OFFLINE, "utf-8")
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path)}}
    yield shutil.which("tableside", path=scripts), options
    for folder in tools, tmp_path / "pipx":
        shutil.rmtree(folder, ignore_errors=True)


def test_it_reads_a_photo_and_the_demos_board(installed, tmp_path, eventually):
    command, options = installed
    Image.fromarray(photograph(LETTERS)).save(tmp_path / "board.jpg", quality=95)
    reading = json.loads(run(command, "read", "board.jpg", "--json", **options))
    assert tuple(reading["rows"]) == rows_of(SMALL_TABLE.shape, LETTERS)

    assert run(command, "people", "board.jpg", **options).endswith("nobody\n")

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
