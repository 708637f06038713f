"""A short but real run of the tile recipe."""

import subprocess
import sys

import numpy as np
import pytest
import torch

from vision.assets import MODELS
from vision.net import Net, as_batch
from vision.render.lettering import BUNDLED_FONTS
from vision.render.rng import Rng
from vision.training import corpus
from vision.training.lessons import LESSONS
from vision.training.loop import Course, fit
from vision.training.trainer import losses_of, train
from vision.training.weights import loaded


@pytest.fixture(scope="module")
def scenes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scenes")
    for seed in range(-6, 0):
        corpus.render(folder, seed, BUNDLED_FONTS)
    return sorted(folder.iterdir())


def samples_for(name, scenes):
    samples = [s for path in scenes for s in LESSONS[name].samples(corpus.load(path), Rng(0))]
    return [np.stack(column) for column in zip(*samples, strict=True)]


def disagreement(name, folder, pictures):
    """Between the trainable weights and the ONNX file, on a size that the export never saw."""
    pictures = pictures[:1, 48:] if LESSONS[name].any_size else pictures[:3]
    with torch.no_grad():
        net = loaded(LESSONS[name].net(), folder / f"{name}.npz")
        expected = net(torch.from_numpy(as_batch(pictures))).numpy()
    return np.abs(Net(folder / f"{name}.onnx")(pictures) - expected).max()


@pytest.mark.parametrize("name", LESSONS)
def test_a_short_run_learns_and_exports_what_play_can_load(scenes, tmp_path, name):
    train(name, scenes, Course(name, 16, 5e-3, 16), tmp_path)
    lesson, (pictures, targets) = LESSONS[name], samples_for(name, scenes)
    untaught, taught = lesson.net(), loaded(lesson.net(), tmp_path / f"{name}.npz")
    with torch.no_grad():
        # So few steps leave the batch norms' running means behind, so the batch's own are used.
        batch, targets = torch.from_numpy(as_batch(pictures)), torch.from_numpy(targets)
        before, after = (lesson.loss(net.train()(batch), targets) for net in (untaught, taught))
    assert after < 0.85 * before
    assert disagreement(name, tmp_path, pictures) < 2e-2


def test_a_resumed_run_ends_where_an_unbroken_one_does(scenes, tmp_path):
    examples, lesson = [corpus.load(path) for path in scenes], LESSONS["letters"]

    def run(folder, stop_at=None):
        def on_step(done, loss):
            steps.append(done)
            if done == stop_at:
                raise KeyboardInterrupt

        folder.mkdir(exist_ok=True)
        torch.manual_seed(0)
        net, steps = lesson.net(), []
        losses = losses_of(net, lesson, lambda rng: rng.choice(examples), "cpu")
        fit(net, losses, Course("letters", 4, 1e-3, 2), folder, "cpu", on_step)
        return net.state_dict(), steps

    unbroken, _ = run(tmp_path / "whole")
    with pytest.raises(KeyboardInterrupt):
        run(tmp_path / "broken", stop_at=3)
    resumed, steps = run(tmp_path / "broken")
    assert steps == [3, 4]
    assert all(torch.equal(unbroken[key], resumed[key]) for key in unbroken)


def test_the_command_goes_from_a_seed_to_onnx(tmp_path):
    options = "--scenes 2 --length 0.0001 --only letters --workers 1 --bundled-fonts"
    subprocess.run(
        [sys.executable, "-m", "vision.training", tmp_path, *options.split()], check=True
    )
    assert Net(tmp_path / "letters.onnx")(np.zeros((2, 40, 40, 3), np.uint8)).shape == (2, 29)


@pytest.mark.parametrize("name", LESSONS)
def test_the_shipped_trainable_weights_are_the_shipped_model(scenes, name):
    assert disagreement(name, MODELS, samples_for(name, scenes[:2])[0]) < 2e-2
