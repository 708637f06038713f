"""A short but real run of the card recipe, with art made up by the renderer."""

import numpy as np
import pytest
import torch
from click.testing import CliRunner

from vision.assets import MODELS
from vision.cards.inputs import COMPARER, EMBEDDER, FINDER, OUTLINER
from vision.net import Net, as_batch
from vision.render.cards.art import Art
from vision.render.rng import Rng
from vision.training.cards.__main__ import main
from vision.training.cards.lessons import LESSONS
from vision.training.cards.samples import from_a_deal, from_a_deck
from vision.training.cards.trainer import load
from vision.training.cards.twins import from_twins
from vision.training.optimiser import Optimiser

NAMES = FINDER, OUTLINER, EMBEDDER, COMPARER


@pytest.fixture(scope="module")
def samples():
    made = [
        make(Art(), Rng(n)) for n in range(4) for make in (from_a_deal, from_a_deck, from_twins)
    ]
    by_net = {name: [each[name] for each in made if name in each] for name in NAMES}
    return {
        name: [
            np.concatenate(c)[: 2 if name == EMBEDDER else 24]
            for c in zip(*by_net[name], strict=True)
        ]
        for name in NAMES
    }


def disagreement(name, folder, pictures):
    """Between the trainable weights and the ONNX file, on a size that the export never saw."""
    pictures = (
        pictures[:1, :320, :416]
        if name == FINDER
        else pictures.reshape(-1, *pictures.shape[-3:])[:3]
    )
    with torch.no_grad():
        trained = load(name, folder)(torch.tensor(as_batch(pictures)))
    trained = trained[0] if name == FINDER else trained
    # The files are in half precision, and the finder's boxes are in pixels.
    gaps = np.abs(Net(folder / f"{name}.onnx")(pictures) - trained.numpy())
    return (gaps / np.maximum(1, np.abs(trained.numpy()) / 5)).max()


@pytest.mark.parametrize("name", NAMES)
def test_each_net_learns_from_nothing(name, samples):
    torch.manual_seed(0)
    lesson, losses = LESSONS[name], []
    net = lesson.net().train()
    optimiser = Optimiser(net)
    for _ in range(10):
        pictures, targets = (torch.tensor(column) for column in samples[name])
        loss = lesson.loss(net, pictures, targets, Rng(0))
        net.zero_grad()
        loss.backward()
        optimiser.step(2e-3)
        losses.append(loss.item())
    assert losses[-1] < 0.9 * losses[0]


@pytest.mark.parametrize("name", NAMES)
def test_the_shipped_trainable_weights_are_the_ones_that_play(name, samples):
    assert disagreement(name, MODELS, samples[name][0]) < 0.05


def test_the_command_gives_the_same_model_from_the_same_seed(samples, tmp_path):
    options = ["--only", FINDER, "--start", MODELS, "--length", "0.0006", "--renderers", "1"]
    for folder in ("one", "two"):
        arguments = map(str, [tmp_path / folder, *options])
        assert CliRunner().invoke(main, list(arguments), catch_exceptions=False).exit_code == 0
    one, two, shipped = (
        (folder / f"{FINDER}.npz") for folder in (tmp_path / "one", tmp_path / "two", MODELS)
    )
    with np.load(one) as first, np.load(two) as second, np.load(shipped) as start:
        assert all(np.array_equal(first[key], second[key]) for key in first)
        assert not all(np.array_equal(first[key], start[key]) for key in first)
    assert disagreement(FINDER, tmp_path / "one", samples[FINDER][0]) < 0.05
