"""A short but real run of the recipe."""

import os
import subprocess
import sys

import numpy as np
import pytest

from vision.assets import MODELS
from vision.tiles.models import Net, load_models

if os.environ.get("CI"):
    import torch
else:
    torch = pytest.importorskip("torch", reason="needs the train extra")

from vision.scenes.dice import Dice
from vision.scenes.lettering import BUNDLED_FONTS
from vision.tiles.inputs import as_batch
from vision.training import corpus
from vision.training.lessons import LESSONS


def train(folder):
    options = ["--scenes", "60", "--length", "0.008", "--bundled-fonts"]
    command = [sys.executable, "-m", "vision.training", str(folder), *options]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    assert "letters: step" in train(folder)
    return folder


@pytest.fixture(scope="module")
def unseen(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unseen")
    seeds = range(-12, 0)
    for seed in seeds:
        corpus.render(folder, seed, BUNDLED_FONTS)
    return [corpus.load(corpus.scene_path(folder, seed)) for seed in seeds]


def samples_for(name, examples):
    samples = [sample for example in examples for sample in LESSONS[name].samples(example, Dice(0))]
    return [np.stack(column) for column in zip(*samples, strict=True)]


@pytest.mark.parametrize("name", LESSONS)
def test_a_short_run_learns_and_exports_what_play_can_load(trained, unseen, name):
    lesson, net = LESSONS[name], getattr(load_models(trained), name)
    pictures, targets = samples_for(name, unseen)
    learnt = np.concatenate([net(picture[None]) for picture in pictures])
    with torch.no_grad():
        untaught = lesson.net()(torch.from_numpy(as_batch(pictures)))
    targets = torch.from_numpy(targets)
    assert lesson.loss(torch.from_numpy(learnt), targets) < 0.8 * lesson.loss(untaught, targets)


def test_a_second_run_resumes_from_the_checkpoints(trained):
    before = (trained / "letters.onnx").read_bytes()
    assert "step" not in train(trained)
    assert (trained / "letters.onnx").read_bytes() == before


@pytest.mark.parametrize("name", LESSONS)
def test_the_shipped_trainable_weights_are_the_shipped_model(unseen, name):
    net, picture = LESSONS[name].net().eval(), samples_for(name, unseen)[0][:1]
    with np.load(MODELS / f"{name}.npz") as weights, torch.no_grad():
        net.load_state_dict({key: torch.from_numpy(value) for key, value in weights.items()})
        expected = net(torch.from_numpy(as_batch(picture))).numpy()
    assert Net(MODELS / f"{name}.onnx")(picture) == pytest.approx(expected, abs=2e-3)
