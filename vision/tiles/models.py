"""The three shipped nets, ready to run."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import onnxruntime

from vision.arrays import Array
from vision.assets import MODELS
from vision.errors import VisionError
from vision.tiles.inputs import SYMBOLS, as_batch

FORMAT_KEY, FORMAT_VERSION = "tableside_format", 1
SYMBOLS_KEY = "tableside_symbols"


def session_options() -> onnxruntime.SessionOptions:
    """Two threads that sleep between frames. By default they spin, and drain a laptop."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 2
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return options


class Net:
    def __init__(self, path: Path) -> None:
        options = session_options()
        options.enable_mem_pattern = False  # Inputs change size, and each size would be kept.
        try:
            self._session = onnxruntime.InferenceSession(
                path.read_bytes(), options, ["CPUExecutionProvider"]
            )
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            raise VisionError(f"{path} is missing or damaged: install Tableside again.") from error
        notes = self._session.get_modelmeta().custom_metadata_map
        if notes.get(FORMAT_KEY) != str(FORMAT_VERSION):
            raise VisionError(f"{path} is for another version of Tableside: install it again.")
        self.symbols: str = notes.get(SYMBOLS_KEY, SYMBOLS)  # what a letters net can name

    def __call__(self, pictures: Array) -> Array:
        output: Array = self._session.run(None, {"pictures": as_batch(pictures)})[0]
        return output


@dataclass(frozen=True)
class Models:
    finder: Net
    squares: Net
    letters: Net


@cache
def load_models(folder: Path = MODELS) -> Models:
    onnxruntime.disable_telemetry_events()
    return Models(*(Net(folder / f"{name}.onnx") for name in ("finder", "squares", "letters")))
