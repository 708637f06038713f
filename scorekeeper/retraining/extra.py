"""Whether the optional `train` extra is installed."""

from importlib import invalidate_caches
from importlib.util import find_spec

_PACKAGES = ("torch", "torchvision", "ultralytics", "onnx")

ADVICE = (
    "Training needs the train extra, which is PyTorch and Ultralytics: about 1 GB of disk on "
    "Windows and macOS, and 6 GB on Linux, where it includes GPU libraries. "
    'To install it, close Tableside and run “uv tool install "tableside[train] @ SOURCE"”, where '
    "SOURCE is the address or wheel that it came from. In a clone, run “python3 run.py train”."
)


def is_installed() -> bool:
    invalidate_caches()  # It may have been installed since Tableside started.
    return all(find_spec(package) for package in _PACKAGES)
