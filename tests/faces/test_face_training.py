"""A short but real run of the recipe, and the files that it ships."""

import os
from importlib.util import find_spec

import numpy as np
import pytest
from click.testing import CliRunner

if os.environ.get("CI") or find_spec("torch"):
    import torch
else:
    pytest.skip("needs the train extra", allow_module_level=True)

from vision.assets import MODELS
from vision.net import Net, as_batch
from vision.render.cards.art import Art
from vision.render.faces.deals import deal
from vision.render.rng import Rng
from vision.training.faces.__main__ import main
from vision.training.faces.lessons import LESSONS
from vision.training.weights import loaded


def disagreement(name, folder):
    """Between the trainable weights and the ONNX file, on a shape that the export never saw."""
    lesson, picture = LESSONS[name], deal("check", Art()).picture[100:, 100:]
    side = lesson.pixels
    pictures = (
        picture[None, :96, :160]
        if lesson.any_size
        else [picture[n:][:side, :side] for n in (0, 50)]
    )
    with torch.no_grad():
        net = loaded(lesson.net(), folder / f"{name}.npz")
        expected = net(torch.from_numpy(as_batch(np.array(pictures)))).numpy()
    return np.abs(Net(folder / f"{name}.onnx")(np.array(pictures)) - expected).max()


def test_one_command_goes_from_a_seed_to_onnx(tmp_path):
    torch.set_num_threads(1)
    arguments = [str(tmp_path), "--scenes", "4", "--length", "0", "--bundled-art"]
    CliRunner().invoke(main, arguments, catch_exceptions=False)
    for name, lesson in LESSONS.items():
        torch.manual_seed(0)
        untrained = next(lesson.net().parameters())
        trained = next(loaded(lesson.net(), tmp_path / f"{name}.npz").parameters())
        assert 1e-3 < (trained - untrained).abs().max() < 0.05
        assert disagreement(name, tmp_path) < 0.05


@pytest.mark.parametrize("name", LESSONS)
def test_the_shipped_arrays_are_those_of_the_shipped_net(name):
    assert disagreement(name, MODELS) < 0.05


@pytest.mark.parametrize("name", LESSONS)
def test_every_throw_of_the_dice_gives_samples_that_the_net_takes(name):
    """A full run meets rare combinations, such as grain on a scene at twice its size."""
    lesson, scene = LESSONS[name], deal("check", Art())
    drawn = (sample for seed in range(300) for sample in lesson.samples(scene, Rng(seed)))
    assert {picture.shape for picture, _ in drawn} == {(lesson.pixels, lesson.pixels, 3)}


def test_a_seed_fixes_its_scene():
    first, again, other = (deal(seed, Art()).picture for seed in "aab")
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
