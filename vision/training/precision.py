"""Running a net in bfloat16 where the hardware has it, which takes a third off a step."""

from functools import cache
from typing import Any

import torch
from torch import Tensor, nn


def run_briskly(net: nn.Module, batch: Tensor) -> Any:
    """Run the net under autocast. Its output may be bfloat16, which is too coarse for a loss."""
    device = batch.device.type
    with torch.autocast(device, torch.bfloat16, enabled=_has_bfloat16(device)):
        return net(batch.contiguous(memory_format=torch.channels_last))


@cache
def _has_bfloat16(device: str) -> bool:
    """Return whether bfloat16 is native here: emulated, it is several times slower."""
    if device == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
