"""`run.py` when the installation fails, and the command among a user's own scripts."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support import COMMAND

ROOT = Path(__file__).parents[2]


def test_with_no_wheels_it_names_the_cause_and_leaves_nothing_behind(tmp_path):
    for name in "run.py", "pyproject.toml":
        shutil.copy(ROOT / name, tmp_path)
    done = subprocess.run(
        [sys.executable, tmp_path / "run.py", "--version"],
        capture_output=True,
        text=True,
        env=os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path)},
    )
    assert "is not made for Python" in done.stderr
    assert "internet" not in done.stderr
    assert not (tmp_path / ".venv").exists()


def test_a_users_own_vision_py_is_not_taken_for_ours(tmp_path):
    (tmp_path / "vision.py").write_text("raise SystemExit('not ours')")
    done = subprocess.run([*COMMAND, "read", "a.jpg"], cwd=tmp_path, capture_output=True, text=True)
    assert "a.jpg does not exist" in done.stderr
