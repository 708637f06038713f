"""Fits the small net that weighs DeBERTa's answer and the evidence, and finds when it is sure."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import binary_cross_entropy_with_logits

from scorekeeper.themes.judge import Weights
from scorekeeper.themes.readings import Doubles
from scorekeeper.themes.teaching.pairs import Pair

_UNITS, _STEPS, _RATE, _DECAY = 12, 600, 0.02, 1e-4
# Fits and misfits weigh the same in all.
_SHARES = {
    "fit": 0.17,
    "loose fit": 0.05,
    "association": 0.11,
    "stretch": 0.17,
    "near miss": 0.25,
    "stray": 0.25,
}
_PARTS = 5
_WRONGLY_PAID = 0.02  # of our misfits
_LUCKY = 0.5  # Of the strays that would be paid, this share do fit when one reads them.


def fitted_weights(inputs: Doubles, pairs: Sequence[Pair]) -> tuple[Weights, Doubles]:
    """Return the weights, and each pair's log odds by a net that was fitted to other themes.

    One net is fitted without each part of the themes, and the weights give their mean.
    """
    themes = {theme: n for n, theme in enumerate(sorted({pair.theme for pair in pairs}))}
    parts = np.array([themes[pair.theme] % _PARTS for pair in pairs])
    sources, odds = np.array([pair.source for pair in pairs]), np.zeros(len(pairs))
    shares = np.array([_SHARES[source] / (sources == source).sum() for source in sources])
    fits = np.array([pair.fits for pair in pairs], np.float64)
    nets = []
    for part in range(_PARTS):
        torch.manual_seed(part)
        seen = parts != part
        nets.append(_fitted(inputs[seen], fits[seen], shares[seen]))
        odds[~seen] = nets[-1].log_odds(inputs[~seen])
    over_units, over_inputs = np.hsplit(np.array([net.output for net in nets]) / _PARTS, [_UNITS])
    return Weights(
        [unit for net in nets for unit in net.hidden],
        np.hstack([*over_units, over_inputs.sum(axis=0)]).round(4).tolist(),
        _confident(odds[fits == 0], sources[fits == 0] == "stray"),
    ), odds


def _confident(odds: Doubles, is_stray: NDArray[np.bool_]) -> float:
    """Return the log odds from which no more than the allowed share of these misfits is paid."""
    order = np.argsort(-odds)
    wrongly_paid = np.cumsum(1 - _LUCKY * is_stray[order]) / len(odds)
    return round(float(odds[order][np.searchsorted(wrongly_paid, _WRONGLY_PAID)]), 2)


def _fitted(inputs: Doubles, fits: Doubles, shares: Doubles) -> Weights:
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
        confident=np.inf,
    )
