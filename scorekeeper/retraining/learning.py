"""Starting the training process, and hearing from it."""

import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from pathlib import Path

import msgspec

from scorekeeper.errors import Refused
from vision.labels import Progress

COMMAND = (sys.executable, "-P", "-m", "vision.training.own")
_LOG = "log.txt"
_HEARTBEAT = 0.3  # seconds
if sys.platform == "win32":
    _GIVE_WAY = subprocess.BELOW_NORMAL_PRIORITY_CLASS
else:
    _GIVE_WAY = 0  # The process lowers its own priority.


def learn(folder: Path, hear: Callable[[Progress], None]) -> None:
    """Carries out the plan in `folder`. `hear` is called often, and may raise to stop it."""
    with (folder / _LOG).open("wb") as log:
        process = subprocess.Popen(
            [*COMMAND, folder],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=log,
            creationflags=_GIVE_WAY,
        )
    lines: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
    reader = threading.Thread(target=_pass_on, args=(process.stdout, lines), daemon=True)
    reader.start()
    latest = Progress("Getting ready")
    with process:
        try:
            while (line := _next(lines)) is not None:
                latest = _decoded(line) or latest
                if latest.error:
                    raise Refused(latest.error)
                hear(latest)
            status = process.wait()
        finally:
            process.kill()
            reader.join()
    if status < 0:
        raise Refused("Training was killed, perhaps for want of memory. It can be resumed.")
    if status:
        raise Refused(f"Training stopped early, and can be resumed. {folder / _LOG} may say why.")


def _pass_on(output: Iterable[bytes], lines: "queue.SimpleQueue[bytes | None]") -> None:
    for line in output:
        lines.put(line)
    lines.put(None)


def _next(lines: "queue.SimpleQueue[bytes | None]") -> bytes | None:
    try:
        return lines.get(timeout=_HEARTBEAT)
    except queue.Empty:
        return b""


def _decoded(line: bytes) -> Progress | None:
    try:
        return msgspec.json.decode(line, type=Progress)
    except (ValueError, msgspec.DecodeError):  # Nothing, or a library's chatter.
        return None
