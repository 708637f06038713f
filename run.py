#!/usr/bin/env python3
"""Run Tableside with nothing but Python. The first run installs what it needs into .venv.

python3 run.py                  play
python3 run.py test [ARGS]      run the tests
python3 run.py train ...        retrain on your deck or tiles; the first time installs PyTorch
python3 run.py COMMAND [ARGS]   any other `tableside` command; try --help
"""

from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
NOTICES = {
    "": "Installing Tableside. This takes a minute or two, once.",
    "train": "Installing PyTorch and Ultralytics, once. They take about 1 GB of disk, and 6 GB on"
    " Linux, where they include GPU libraries.",
}
NO_PYTORCH = " PyTorch is not made for Intel Macs, macOS before 14, or Windows on ARM."


def install(extra: str) -> None:
    """Does nothing if this extra was installed from this folder and this pyproject.toml."""
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = ENVIRONMENT / f"installed-{extra or 'play'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(NOTICES.get(extra, NOTICES[""]), file=sys.stderr)
    if not PYTHON.exists() or not list(PYTHON.parent.glob("pip*")):
        try:
            venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError):
            sys.exit(
                "Could not make .venv here: allow writing, and on Debian install python3-venv."
            )
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-e", f".[{extra}]" if extra else "."], cwd=ROOT, stdout=sys.stderr):
        advice = "check the internet connection, and run this again."
        sys.exit(f"The installation failed: {advice}{NO_PYTORCH if extra == 'train' else ''}")
    stamp.write_text(wanted)


def hand_over(*arguments: str) -> None:
    command = [str(PYTHON), "-m", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no true exec. Ctrl+C reaches the child too, which may need time to save:
    # if `call` were interrupted, it would kill it.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main(arguments: list[str]) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Tableside needs Python 3.11 or newer: get it from python.org.")
    if arguments[:1] == ["test"]:
        install("test")
        os.chdir(ROOT)
        hand_over("pytest", *arguments[1:])
    install("train" if arguments[:1] == ["train"] and "--help" not in arguments else "")
    if arguments == ["train"]:
        arguments = ["train", "--help"]
    is_for_play = not arguments or arguments[0].startswith("-")
    if is_for_play and arguments[:1] not in (["--help"], ["--version"]):
        arguments = ["play", *arguments]
    hand_over("tableside", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
