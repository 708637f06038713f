"""Tunes DeBERTa on our own plays, by low-rank changes to its weights (LoRA)."""

import random
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from scorekeeper.themes.arrays import load_arrays, save_arrays
from scorekeeper.themes.encoder import Floats
from scorekeeper.themes.entailment import Deberta
from scorekeeper.themes.shipped import GRAPH, TUNING
from scorekeeper.themes.teaching.deberta import Classifier, Tensors, save_graph
from scorekeeper.themes.teaching.pairs import FOLDS, Pair

_RANK, _EPOCHS, _BATCH, _RATE = 4, 2, 24, 1.5e-3
_TUNED = ("query_proj.weight", "value_proj.weight", "dense.weight")
_DOUBT = 0.04  # of every label, since a table would not always agree


def tune(
    run: Path, deberta: Deberta, pairs: Sequence[Pair], premises: Sequence[str]
) -> list[float]:
    """Write the graph and the tuning, and return each pair's log odds by a net that never saw it.

    One net is tuned without each fold of the themes. Their average is then tuned on them all.
    """
    weights = {name: torch.from_numpy(weight) for name, weight in deberta.weights.items()}
    questions = [deberta.question(p.theme, text) for p, text in zip(pairs, premises, strict=True)]
    # Stretches are kept back, to show the weights how little DeBERTa makes of a far-fetched fit.
    lessons = {p: q for p, q in zip(pairs, questions, strict=True) if p.source != "stretch"}
    answers, tunings = np.zeros(len(pairs)), []
    for fold in range(FOLDS):
        if not (checkpoint := run / f"fold-{fold}.npz").exists():
            torch.manual_seed(0)
            taught = {pair: question for pair, question in lessons.items() if pair.fold != fold}
            first = {
                name: _first_factors(w) for name, w in weights.items() if name.endswith(_TUNED)
            }
            save_arrays(checkpoint, _learnt(deberta, weights, first, taught, _EPOCHS, _RATE))
        tunings.append(tuning := load_arrays(checkpoint))
        net = Classifier(weights, {name: torch.from_numpy(f) for name, f in tuning.items()})
        unseen = [n for n, pair in enumerate(pairs) if pair.fold == fold]
        with torch.no_grad():
            for batch in _batches(unseen, questions):
                answers[batch] = _asked(net, deberta, [questions[n] for n in batch]).numpy()
    # A change is a product of two factors, so each takes the square root of its share.
    average = {name: np.vstack([t[name] for t in tunings]) / FOLDS**0.5 for name in tunings[0]}
    if not (run / TUNING.name).exists():
        first = {name: torch.from_numpy(factors) for name, factors in average.items()}
        last = _learnt(deberta, weights, first, lessons, 1, _RATE / 2)
        save_arrays(run / TUNING.name, {name: f.astype(np.float16) for name, f in last.items()})
    save_graph(weights, run / GRAPH.name)
    return list(map(float, answers))


def _learnt(
    deberta: Deberta,
    weights: Tensors,
    first: Tensors,
    lessons: dict[Pair, list[int]],
    epochs: int,
    rate: float,
) -> dict[str, Floats]:
    rng, questions = random.Random(0), [*lessons.values()]
    targets = torch.tensor([1 - _DOUBT if pair.fits else _DOUBT for pair in lessons])
    factors = {name: factor.requires_grad_() for name, factor in first.items()}
    batches = []
    for _ in range(epochs):
        epoch = _batches(rng.sample(range(len(lessons)), len(lessons)), questions)
        batches += rng.sample(epoch, len(epoch))
    net, optimiser = Classifier(weights, factors), torch.optim.Adam(factors.values())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, len(batches), pct_start=0.1)
    with click.progressbar(batches, label="Tuning") as progress:
        for batch in progress:
            odds = _asked(net, deberta, [questions[n] for n in batch])
            optimiser.zero_grad()
            torch.autograd.backward(binary_cross_entropy_with_logits(odds, targets[batch]))
            torch.nn.utils.clip_grad_norm_(factors.values(), 1.0)
            optimiser.step()
            schedule.step()
    return {name: factor.detach().numpy() for name, factor in factors.items()}


def _first_factors(weight: Tensor) -> Tensor:
    outputs, inputs = weight.shape
    both = torch.zeros(_RANK, outputs), torch.randn(_RANK, inputs) / inputs**0.5
    return torch.hstack(both)


def _batches(numbers: list[int], questions: Sequence[list[int]]) -> list[list[int]]:
    """Group questions of like length, so that little is padding."""
    ordered = sorted(numbers, key=lambda n: len(questions[n]))
    return [ordered[at : at + _BATCH] for at in range(0, len(ordered), _BATCH)]


def _asked(net: Classifier, deberta: Deberta, questions: list[list[int]]) -> Tensor:
    return net.log_odds(*map(torch.from_numpy, deberta.embedded(questions)))
