"""Running the training subprocess, and reading its progress."""

import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from scorekeeper.errors import Refused
from vision.labels import Progress

COMMAND = (sys.executable, "-P", "-m", "vision.training.own")
_LOG = "log.txt"
_HEARTBEAT = 0.3  # seconds
if sys.platform == "win32":
    _LOW_PRIORITY = subprocess.BELOW_NORMAL_PRIORITY_CLASS
else:
    _LOW_PRIORITY = 0  # The process lowers its own priority.


def learn(folder: Path, on_progress: Callable[[Progress], None]) -> None:
    """Carry out the plan in `folder`. `on_progress` is called often, and may raise to stop it."""
    with (folder / _LOG).open("wb") as log:
        process = subprocess.Popen(
            [*COMMAND, folder],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=log,
            creationflags=_LOW_PRIORITY,
        )
    latest = Progress("Getting ready")

    def read_progress() -> None:
        nonlocal latest
        for line in process.stdout or ():
            with suppress(ValueError, msgspec.DecodeError):  # Libraries print too.
                latest = msgspec.json.decode(line, type=Progress)
            if latest.error:
                return

    reader = threading.Thread(target=read_progress, daemon=True)
    reader.start()
    with process:
        try:
            while reader.is_alive():
                on_progress(latest)
                reader.join(_HEARTBEAT)
            if latest.error:
                raise Refused(latest.error)
            status = process.wait()
        finally:
            process.kill()
            reader.join()
    if status < 0:
        raise Refused("Training was killed, perhaps for want of memory. It can be resumed.")
    if status:
        raise Refused(f"Training stopped early, and can be resumed. {folder / _LOG} may say why.")
