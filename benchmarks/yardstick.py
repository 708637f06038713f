"""The unit of time: one pass of a stock YOLO11n at 640 px in ONNX Runtime."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnxruntime

from scorekeeper.storage.home import home
from vision.net import session_options

# Random weights take as long as trained ones, and need no download.
_EXPORT = "from ultralytics import YOLO; YOLO('yolo11n.yaml').export(format='onnx', imgsz=640)"


def yardstick() -> Callable[[], object]:
    """One pass, with the same threads as Tableside's own models."""
    path = home() / "benchmarks" / "yolo11n.onnx"
    if not path.exists():
        _export(path)
    session = onnxruntime.InferenceSession(path, session_options(), ["CPUExecutionProvider"])
    picture = np.random.default_rng(0).random((1, 3, 640, 640), np.float32)
    return lambda: session.run(None, {"images": picture})


def _export(path: Path) -> None:
    """In a process of its own, so that PyTorch's threads and memory stay out of the figures."""
    with tempfile.TemporaryDirectory() as folder:
        offline = {"YOLO_OFFLINE": "true", "YOLO_AUTOINSTALL": "false", "YOLO_CONFIG_DIR": folder}
        command = [sys.executable, "-c", _EXPORT]
        done = subprocess.run(command, cwd=folder, env=os.environ | offline, capture_output=True)
        if done.returncode:
            cause = done.stderr.decode(errors="replace")[-400:]
            sys.exit(f'{cause}\nThe yardstick could not be made. Run: pip install -e ".[bench]"')
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(Path(folder) / path.name, path)
