"""No library reports its use, however Tableside is started."""

import os
import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import onnxruntime
import pytest
from PIL import Image

from tests.support import across, photograph
from vision.assets import MODELS
from vision.net import Net

ROOT = Path(__file__).parents[2]
# Run as Python starts. It ends the program before a library can load with its telemetry on.
TRIPWIRE = """
import os, sys

SWITCHES = {
    "onnxruntime": "ORT_DISABLE_TELEMETRY",
    "huggingface_hub": "HF_HUB_DISABLE_TELEMETRY",
    "hf_xet": "HF_HUB_DISABLE_TELEMETRY",
}

class Tripwire:
    def find_spec(self, name, *_):
        if name in SWITCHES and os.environ.get(SWITCHES[name]) != "1":
            print(name, "was imported with its telemetry on", file=sys.stderr, flush=True)
            os._exit(99)

sys.meta_path.insert(0, Tripwire())
"""
# `python -m a.b` imports `a` before anything else, so a package stands for all of its modules.
STARTED = sorted(
    package.parent.name
    for package in ROOT.glob("*/__init__.py")
    if any(
        path.name == "__main__.py"
        or re.search(r"__main__|import onnxruntime|from huggingface_hub", path.read_text("utf-8"))
        for path in package.parent.rglob("*.py")
    )
)


@pytest.fixture
def python(tmp_path):
    """Runs Python for a user who has opted out of nothing, with `user` as the home folder."""
    (tmp_path / "sitecustomize.py").write_text(TRIPWIRE)
    (tmp_path / "user").mkdir()
    opt_outs = r".*TELEMETRY.*|DO_NOT_TRACK|.*_OFFLINE|CI|XDG_CACHE_HOME|HF_HOME"
    plain = {name: value for name, value in os.environ.items() if not re.fullmatch(opt_outs, name)}
    plain |= {"HOME": str(tmp_path / "user"), "PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}"}

    def python(*arguments, **variables):
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(command, env=plain | variables, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return python


def test_the_tripwire_trips(python):
    with pytest.raises(AssertionError, match="onnxruntime was imported with its telemetry on"):
        python("-c", "import onnxruntime")
    assert {"benchmarks", "scorekeeper", "tableside", "vision"} <= set(STARTED)


@pytest.mark.parametrize("package", STARTED)
def test_each_package_turns_it_off_for_itself_and_its_subprocesses(python, package):
    child = "import hf_xet, onnxruntime; print(hf_xet.XetConfig().get('telemetry.enabled'))"
    parent = f"import subprocess, sys, {package}; subprocess.check_call(sys.argv[1:])"
    assert python("-c", parent, sys.executable, "-c", child, ORT_DISABLE_TELEMETRY="0") == "False\n"


@pytest.mark.parametrize(
    "start",
    [
        ("-m", "tableside", "read"),
        ("-c", "import sys, tableside; tableside.read_board(sys.argv[1])"),
    ],
    ids=["command", "API"],
)
def test_reading_a_photo_leaves_no_device_id_and_no_queued_event(python, tmp_path, start):
    Image.fromarray(photograph(across(4, 3, "CAT"))).save(tmp_path / "board.png")
    python(*start, tmp_path / "board.png")
    assert [*(tmp_path / "user").rglob("*")] == []


def test_the_tests_themselves_have_it_off(python):
    python("-m", "pytest", "--collect-only", "-p", "no:cacheprovider", __file__)


def test_the_hub_learns_nothing_though_a_program_imported_it_first(python):
    heard = []

    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append((self.path, self.headers["User-Agent"]))
            self.send_error(404)

        do_HEAD = do_GET

    program = """
import sys
del sys.meta_path[0]
import huggingface_hub.constants
from scorekeeper.storage.home import home
from scorekeeper.themes.download import ModelError, download
try:
    download(home(), print)
except ModelError:
    pass
"""
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        python("-c", program, HF_ENDPOINT=f"http://127.0.0.1:{hub.server_port}")
        hub.shutdown()
    assert {path.rpartition("/")[2] for path, _ in heard} == {"tokenizer.json"}
    assert not any("torch" in agent or "agent" in agent for _, agent in heard)


def test_onnx_runtime_is_silenced_though_a_program_imported_it_first(monkeypatch):
    calls, session = [], onnxruntime.InferenceSession
    monkeypatch.setattr(onnxruntime, "disable_telemetry_events", lambda: calls.append("silenced"))
    monkeypatch.setattr(
        onnxruntime, "InferenceSession", lambda *given: calls.append("opened") or session(*given)
    )
    Net(MODELS / "letters.onnx")
    assert calls == ["silenced", "opened"]
