"""Exports a net with weights so coarse that they compress to under five bits each."""

import tempfile
import zlib
from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper
from onnxruntime.quantization import quantize_dynamic
from torch import nn

from vision.files import replace_file
from vision.people import PATCH
from vision.training.weights import save_onnx

_STEP = 0.18  # between two values that a weight may take, in its column's standard deviations
_GZIP = 16 + zlib.MAX_WBITS


def save_compressed(net: nn.Module, path: Path) -> None:
    """Only matrix products are coarsened, so a head of convolutions stays as it was trained."""
    with tempfile.TemporaryDirectory() as folder:
        plain, quantised = Path(folder, "plain.onnx"), Path(folder, "quantised.onnx")
        save_onnx(net, plain, 16 * PATCH, any_size=True)
        quantize_dynamic(plain, quantised, op_types_to_quantize=["MatMul"], per_channel=True)
        model = onnx.load(quantised)
    tensors = {tensor.name: tensor for tensor in model.graph.initializer}
    for name in tensors:
        if name.endswith("_quantized"):
            _coarsen(tensors[name], tensors[name.removesuffix("quantized") + "scale"])
    # Weights do not repeat, so searching for repeats only makes the file larger.
    packer = zlib.compressobj(9, wbits=_GZIP, memLevel=9, strategy=zlib.Z_HUFFMAN_ONLY)
    replace_file(path, packer.compress(model.SerializeToString()) + packer.flush())


def _coarsen(weights: onnx.TensorProto, scales: onnx.TensorProto) -> None:
    values = numpy_helper.to_array(weights).astype(np.float32)
    # At least 2, or a pair of products could overflow 16 bits on a processor without VNNI.
    steps = np.maximum(_STEP * values.std(axis=0), 2)
    coarse = np.round(values / steps).astype(np.int8)
    weights.CopyFrom(numpy_helper.from_array(coarse, weights.name))
    scales.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(scales) * steps, scales.name))
