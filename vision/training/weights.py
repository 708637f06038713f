"""Saving and loading a net: NumPy arrays to resume training from, and ONNX to play with."""

import io
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import nn

from vision.files import replace_file
from vision.net import FORMAT_KEY, FORMAT_VERSION

_Net = TypeVar("_Net", bound=nn.Module)


def loaded(net: _Net, path: Path) -> _Net:
    with np.load(path) as weights:
        net.load_state_dict({key: torch.from_numpy(value) for key, value in weights.items()})
    return net.eval()


def save_arrays(net: nn.Module, path: Path, half: bool = False) -> None:
    weights: dict[str, Any] = {
        key: (value.half() if half and value.ndim > 1 else value).numpy()
        for key, value in net.state_dict().items()
    }
    buffer = io.BytesIO()
    np.savez_compressed(buffer, **weights)
    replace_file(path, buffer.getvalue())


def save_onnx(
    net: nn.Module,
    path: Path,
    pixels: int,
    any_size: bool,
    notes: Mapping[str, str] = {},
    channels: int = 3,
) -> None:
    """Export a net that takes one picture of `any_size`, or else a batch `pixels` square."""
    buffer: Any = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        # Ultralytics' head needs the tracing exporter to keep the picture's size free.
        torch.onnx.export(
            net,
            (torch.zeros(1, channels, pixels, pixels),),
            buffer,
            input_names=["pictures"],
            dynamic_axes={"pictures": {2: "rows", 3: "cols"} if any_size else {0: "count"}},
            opset_version=18,
            dynamo=False,
        )
    model = onnx.load_from_string(buffer.getvalue())
    _store_in_half(model.graph)
    onnx.helper.set_model_props(model, {FORMAT_KEY: str(FORMAT_VERSION), **notes})
    replace_file(path, model.SerializeToString())


def _store_in_half(graph: onnx.GraphProto) -> None:
    """Halve the file. ONNX Runtime widens the weights again as it loads them."""
    for weight in graph.initializer:
        if weight.data_type == onnx.TensorProto.FLOAT and len(weight.dims) > 1:
            name, stored = weight.name, f"{weight.name}.half"
            values = numpy_helper.to_array(weight).astype(np.float16)
            weight.CopyFrom(numpy_helper.from_array(values, stored))
            widening = onnx.helper.make_node("Cast", [stored], [name], to=onnx.TensorProto.FLOAT)
            graph.node.insert(0, widening)
