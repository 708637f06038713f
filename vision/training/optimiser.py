"""Muon, which gets small nets further than Adam does in the same few minutes."""

from typing import Any

import torch
from torch import Tensor, nn

_WEIGHT_DECAY = 0.05


class Optimiser:
    """Muon for the inner weights and AdamW for the rest.

    `torch.optim.Muon` refuses convolutions and works in bfloat16, which most laptops emulate.
    """

    def __init__(self, net: nn.Module) -> None:
        self._inner = [weight for weight in net.parameters() if weight.ndim > 1][1:-1]
        inner = {id(weight) for weight in self._inner}
        self._adam = torch.optim.AdamW([w for w in net.parameters() if id(w) not in inner])
        self._momenta = [torch.zeros_like(weight) for weight in self._inner]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        for weight, momentum in zip(self._inner, self._momenta, strict=True):
            if weight.grad is not None:
                momentum.lerp_(weight.grad, 0.1)
                direction = _orthogonal(weight.grad.lerp(momentum, 0.9).flatten(1))
                size = 0.2 * max(direction.shape) ** 0.5  # as large as a step of Adam's
                weight.mul_(1 - rate * _WEIGHT_DECAY)
                weight.sub_(direction.reshape(weight.shape), alpha=rate * size)

    def save(self) -> dict[str, Any]:
        return {"adam": self._adam.state_dict(), "momenta": self._momenta}

    def restore(self, saved: dict[str, Any]) -> None:
        self._adam.load_state_dict(saved["adam"])
        self._momenta = saved["momenta"]


def _orthogonal(matrix: Tensor) -> Tensor:
    """Approximate the nearest orthogonal matrix, by Newton-Schulz with Muon's coefficients."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.square().sum().sqrt() + 1e-9)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix
