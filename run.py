#!/usr/bin/env python3
"""Run Tableside with nothing but Python. The first run installs what it needs into .venv.

python3 run.py                  play
python3 run.py test [ARGS]      run the quick tests; with --slow, all of them
python3 run.py train ...        retrain on your deck or tiles; the first time installs PyTorch
python3 run.py COMMAND [ARGS]   any other `tableside` command; try --help
"""

from __future__ import annotations

import hashlib
import os
import platform
import shutil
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
SAFE_PYTHON = "3.12"  # Every library has wheels for it.
NO_WHEELS = "No matching distribution", "ResolutionImpossible", "requires a different Python"
NO_PYTORCH = " PyTorch is not made for Intel Macs, macOS before 14, or Windows on ARM."


def install(extra: str) -> None:
    """Does nothing if this extra was installed from this folder and this pyproject.toml."""
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = ENVIRONMENT / f"installed-{extra or 'play'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(NOTICES.get(extra, NOTICES[""]), file=sys.stderr)
    # One that never worked may have been made by a Python that has no wheels.
    is_reusable = any(ENVIRONMENT.glob("installed-*")) or is_of_this_python()
    if is_new := not (is_reusable and PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
        try:
            venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError):
            sys.exit(
                "Could not make .venv here: allow writing, and on Debian install python3-venv."
            )
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # An older wheel is better than compiling a newer release, which takes hours if it works at all.
    pip += ["--only-binary", ":all:", "-e", f".[{extra}]" if extra else "."]
    done = subprocess.run(pip, cwd=ROOT, stdout=sys.stderr, stderr=subprocess.PIPE)
    if done.returncode:
        complaint = done.stderr.decode(errors="replace")
        if is_new:  # Left there, it would hold the next try to this Python.
            shutil.rmtree(ENVIRONMENT, ignore_errors=True)
        sys.exit(f"{complaint}\nThe installation failed: {advice(complaint, extra)}")
    stamp.write_text(wanted)


def is_of_this_python() -> bool:
    config, version = ENVIRONMENT / "pyvenv.cfg", platform.python_version()
    return config.exists() and f"= {version}".encode() in config.read_bytes()


def advice(complaint: str, extra: str) -> str:
    """Return what to do about pip's failure. Offline it finds no wheels either, but retries."""
    lacks_wheels = any(words in complaint for words in NO_WHEELS) and "Retrying" not in complaint
    if not lacks_wheels:
        return "check the internet connection and the free disk space, and run this again."
    return (
        f"a library is not made for Python {platform.python_version()} on this computer."
        f" Run this with Python {SAFE_PYTHON}, 64-bit, from python.org."
        f"{NO_PYTORCH if extra == 'train' else ''}"
    )


def hand_over(*arguments: str) -> None:
    command = [str(PYTHON), "-P", "-m", *arguments]  # -P: a user's vision.py is not ours.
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
        hand_over("pytest", "-n", "auto", "--maxprocesses=4", "--dist=loadfile", *arguments[1:])
    install("train" if arguments[:1] == ["train"] and "--help" not in arguments else "")
    if arguments == ["train"]:
        arguments = ["train", "--help"]
    is_for_play = not arguments or arguments[0].startswith("-")
    if is_for_play and arguments[:1] not in (["--help"], ["--version"]):
        arguments = ["play", *arguments]
    hand_over("tableside", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
