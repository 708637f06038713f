"""The trained net as an ONNX file small enough to ship."""

import copy
import logging
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from vision.people import SIDE
from vision.tiles.models import FORMAT_KEY, FORMAT_VERSION
from vision.training.people.backbone import quantised
from vision.training.people.net import Adapted, PeopleNet


def save_trainable(net: PeopleNet, path: Path) -> None:
    weights = {name: value.detach().half().cpu().numpy() for name, value in net.trainable().items()}
    np.savez_compressed(path, allow_pickle=False, **weights)


def export(net: PeopleNet, path: Path) -> None:
    plain = copy.deepcopy(net).cpu().eval()
    for block in plain.blocks:
        for name, layer in block.named_children():
            if isinstance(layer, Adapted):
                setattr(block, name, layer.merged())
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    example = (torch.zeros(1, 3, SIDE, SIDE),)
    program = torch.onnx.export(
        plain, example, input_names=["pictures"], opset_version=18, verbose=False
    )
    assert program is not None
    program.model.graph.sort()
    model = program.model_proto
    # The exporter notes a stack trace on each node, with the trainer's own paths in it.
    for part in (model.graph, *model.graph.node, *model.graph.input):
        part.ClearField("metadata_props")
    model.graph.ClearField("value_info")
    _shrink(model.graph)
    helper.set_model_props(model, {FORMAT_KEY: str(FORMAT_VERSION)})
    onnx.save(model, path)


def _shrink(graph: onnx.GraphProto) -> None:
    """Stores matrices in bytes and other large weights in half precision.

    ONNX Runtime widens them once, on loading, so every processor works in plain floats.
    """
    matrices = {node.input[1] for node in graph.node if node.op_type == "MatMul"}
    widening = []
    for stored in list(graph.initializer):
        name, weight = stored.name, numpy_helper.to_array(stored)
        if weight.dtype != np.float32 or weight.size < 256:
            continue
        if name in matrices:
            small, step = quantised(weight, axis=0)
        else:
            small, step = weight.astype(np.float16), np.ones(1, np.float32)
        stored.CopyFrom(numpy_helper.from_array(small, f"{name}.small"))
        graph.initializer.append(numpy_helper.from_array(step, f"{name}.step"))
        widening += [
            helper.make_node("Cast", [f"{name}.small"], [f"{name}.wide"], to=TensorProto.FLOAT),
            helper.make_node("Mul", [f"{name}.wide", f"{name}.step"], [name]),
        ]
    for node in reversed(widening):
        graph.node.insert(0, node)
