"""`python -m vision.training.own FOLDER`: carries out the plan in FOLDER, or goes on with it.

It prints a `Progress` for each step, so if Tableside is killed, the broken pipe ends this too.
"""

import errno
import os
import signal
import sys
import traceback
from pathlib import Path

import msgspec

from vision.errors import VisionError
from vision.labels import MODELS_FOLDER, PLAN_FILE, Plan, Progress

_THREADS = 2  # A game may be going on.


def main(folder: Path) -> int:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C comes here too, but is for Tableside.
    if sys.platform != "win32":
        os.nice(5)
    try:
        _train(folder)
    except VisionError as error:
        _report(Progress(error=str(error)))
    except MemoryError:
        _report(Progress(error="There is not enough memory: close other programs, and resume."))
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EACCES, errno.EROFS):
            raise
        advice = "free some disk space or allow writing, and resume"
        _report(Progress(error=f"{folder} cannot be written ({error.strerror}): {advice}."))
    else:
        return 0
    return 1


def _train(folder: Path) -> None:
    os.environ.setdefault("OMP_NUM_THREADS", str(_THREADS))
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")  # Spinning would starve the game.
    import cv2

    from vision.training.loop import best_device
    from vision.training.own.deck import train_deck
    from vision.training.own.pack import train_pack
    from vision.training.own.tiles import train_tiles

    cv2.setNumThreads(1)
    plan = msgspec.json.decode((folder / PLAN_FILE).read_bytes(), type=Plan)
    (folder / MODELS_FOLDER).mkdir(exist_ok=True)
    train = train_tiles if plan.tiles else train_pack if plan.pack else train_deck
    device = best_device()
    try:
        train(plan, folder, device, _report)
    except (RuntimeError, TypeError):
        if device == "cpu":
            raise
        traceback.print_exc()  # A GPU may be too small, or lack an operation or a type.
        train(plan, folder, "cpu", _report)


def _report(progress: Progress) -> None:
    """Print progress as bytes, since Windows would write text to a pipe in an old code page."""
    sys.stdout.flush()
    sys.stdout.buffer.write(msgspec.json.encode(progress) + b"\n")
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
