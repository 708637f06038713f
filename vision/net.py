"""Running one of Tableside's own ONNX nets."""

import gzip
from pathlib import Path

import numpy as np
import onnxruntime

from vision.arrays import Array
from vision.errors import VisionError

FORMAT_KEY, FORMAT_VERSION = "tableside_format", 1


def as_batch(pictures: Array) -> Array:
    """N x H x W x channels to the nets' layout, with each picture's exposure and tint taken out."""
    batch = np.ascontiguousarray(pictures.transpose(0, 3, 1, 2), np.float32)
    planes, values = batch.reshape(*batch.shape[:2], -1), batch.reshape(len(batch), -1)
    # `einsum` sums several times faster than `mean` does.
    planes -= np.einsum("ijk->ij", planes)[..., None] / planes.shape[2]
    values /= np.sqrt(np.einsum("ij,ij->i", values, values) / values.shape[1])[:, None] + 4
    return batch


def session_options() -> onnxruntime.SessionOptions:
    """Two threads that sleep between frames. By default they spin, and drain a laptop."""
    # ORT_DISABLE_TELEMETRY comes too late if a user's program imported ONNX Runtime first, and
    # Windows builds that report through the system's event tracing ignore it.
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 2
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return options


class Net:
    def __init__(self, path: Path) -> None:
        options = session_options()
        options.enable_mem_pattern = False  # Inputs change size, and each size would be kept.
        try:
            saved = path.read_bytes()
            graph = gzip.decompress(saved) if path.suffix == ".gz" else saved
            self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            raise VisionError(f"{path} is missing or damaged: install Tableside again.") from error
        self.notes: dict[str, str] = self._session.get_modelmeta().custom_metadata_map
        if self.notes.get(FORMAT_KEY) != str(FORMAT_VERSION):
            raise VisionError(f"{path} is for another version of Tableside: install it again.")

    def __call__(self, pictures: Array) -> Array:
        output: Array = self._session.run(None, {"pictures": as_batch(pictures)})[0]
        return output
