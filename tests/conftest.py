import sqlite3
import subprocess
import time
from contextlib import closing

import pytest
from PIL import Image

import vision  # noqa: F401  It turns telemetry off, before a test imports a library.
from referee.games.lingo.settings import Settings
from tests.support import COMMAND, open_manager
from vision.tiles.models import load_models
from webui import server, tls_listener

SLOW = {"browser", "install", "survival", "training"}  # folders, and then files
SLOW |= {"test_doubtful_boards.py", "test_live_table.py", "test_watching.py"}


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="Run the slow tests and downloads too.")


def pytest_collection_modifyitems(config, items):
    """Leaves out the slow tests, unless they are asked for by the flag or by their path."""
    if config.getoption("--slow") or config.args_source is pytest.Config.ArgsSource.ARGS:
        return
    slow = {i for i in items if SLOW & {*i.path.parts[-2:]} or "model" in i.fixturenames}
    config.hook.pytest_deselected(items=[*slow])
    items[:] = [item for item in items if item not in slow]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLESIDE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def no_usual_ports(monkeypatch):
    """On those, a test's phone could reach the server of a test that runs beside it."""
    monkeypatch.setattr(server, "USUAL_PORT", 0)
    monkeypatch.setattr(tls_listener, "USUAL_PORT", 0)


@pytest.fixture(autouse=True)
def plain_pillow(monkeypatch, opener=Image.open):
    """Ultralytics, which only training imports, replaces Pillow's opener for the whole process."""
    monkeypatch.setattr(Image, "open", opener)


@pytest.fixture(scope="session")
def models():
    return load_models()


@pytest.fixture
def manager(home):
    """A game between Ann, Bob and Cy, saved in the test's own home."""
    manager = open_manager(home)
    manager.start(Settings(("Ann", "Bob", "Cy"), tuple(f"theme {n}" for n in range(12))))
    yield manager
    manager.close()


@pytest.fixture
def launch():
    """Starts the real command, and gives its process and the page's address."""
    processes = []

    def launch(*arguments, port=0):
        command = [*COMMAND, *map(str, arguments), "--no-browser", "--port", str(port)]
        process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        processes.append(process)
        address = process.stdout.readline().strip()
        assert address.startswith("http://127.0.0.1:"), process.stderr.read()
        return process, address

    yield launch
    for process in processes:
        process.terminate()
        assert "Traceback" not in process.communicate(timeout=30)[1]


@pytest.fixture
def eventually():
    def eventually(condition, seconds=30):
        deadline = time.monotonic() + seconds
        while not (outcome := condition()):
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.05)
        return outcome

    return eventually


@pytest.fixture
def saved(home, request):
    """The `players` at a table that has the games of the test module's FIXTURE."""
    home.mkdir()
    with closing(sqlite3.connect(home / "games.sqlite")) as db:
        db.executescript(request.module.FIXTURE.read_text("utf-8"))
    return request.getfixturevalue("players")
