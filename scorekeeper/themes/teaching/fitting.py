"""Fits the small net that weighs DeBERTa's answer and the evidence, and finds when it is sure."""

from collections.abc import Sequence

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from scorekeeper.themes.judge import Weights
from scorekeeper.themes.readings import Doubles
from scorekeeper.themes.teaching.pairs import Pair

_UNITS, _STEPS, _RATE, _DECAY = 12, 600, 0.02, 3e-4
# Fits and misfits weigh the same in all.
_SHARES = {"fit": 0.25, "loose fit": 0.1, "association": 0.15, "near miss": 0.25, "stray": 0.25}
_PARTS = 5
_WRONGLY_PAID = 0.015  # of misfits. The bar is 2%, and other tables' plays differ from ours.


def fitted_weights(inputs: Doubles, pairs: Sequence[Pair]) -> tuple[Weights, Doubles]:
    """Return the weights, and each pair's log odds by weights that were fitted to other themes."""
    themes = {theme: n for n, theme in enumerate(sorted({pair.theme for pair in pairs}))}
    parts = np.array([themes[pair.theme] % _PARTS for pair in pairs])
    sources, odds = np.array([pair.source for pair in pairs]), np.zeros(len(pairs))
    shares = np.array([_SHARES[source] / (sources == source).sum() for source in sources])
    fits = np.array([pair.fits for pair in pairs], np.float64)
    for part in range(_PARTS):
        seen = parts != part
        odds[~seen] = _fitted(inputs[seen], fits[seen], shares[seen], 0).log_odds(inputs[~seen])
    confident = np.quantile(odds[fits == 0], 1 - _WRONGLY_PAID)
    return _fitted(inputs, fits, shares, round(float(confident), 2)), odds


def _fitted(inputs: Doubles, fits: Doubles, shares: Doubles, confident: float) -> Weights:
    torch.manual_seed(0)
    centre, spread = inputs.mean(axis=0), inputs.std(axis=0) + 0.1
    padded = torch.tensor(np.pad((inputs - centre) / spread, ((0, 0), (0, 1)), constant_values=1))
    hidden = (0.2 * torch.randn(_UNITS, padded.shape[1], dtype=torch.float64)).requires_grad_()
    output = torch.zeros(_UNITS + padded.shape[1], dtype=torch.float64, requires_grad=True)
    optimiser = torch.optim.Adam([hidden, output], _RATE)
    targets, weights = torch.tensor(fits), torch.tensor(shares / shares.mean())
    for _ in range(_STEPS):
        odds = torch.hstack([torch.tanh(padded @ hidden.T), padded]) @ output
        loss = binary_cross_entropy_with_logits(odds, targets, weights)
        optimiser.zero_grad()
        torch.autograd.backward(loss + _DECAY * (8 * hidden.square().sum() + output.square().sum()))
        optimiser.step()

    def unscaled(row: Doubles) -> list[float]:
        slopes = row[:-1] / spread
        return [round(float(weight), 3) for weight in (*slopes, row[-1] - slopes @ centre)]

    over_units, over_inputs = np.split(output.detach().numpy(), [_UNITS])
    return Weights(
        [unscaled(row) for row in hidden.detach().numpy()],
        [*over_units.round(3).tolist(), *unscaled(over_inputs)],
        confident,
    )
