"""A short but real run of the people recipe, on a tiny backbone and art drawn here."""

import os

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image, ImageDraw

if os.environ.get("CI"):
    import torch
else:
    torch = pytest.importorskip("torch", reason="needs the train extra")

from vision.assets import MODELS
from vision.scenes.dice import Dice
from vision.tiles.inputs import as_batch
from vision.tiles.models import Net
from vision.training.people.__main__ import main
from vision.training.people.art import Art, file_name
from vision.training.people.net import PeopleNet
from vision.training.people.puppets import puppet
from vision.training.people.scenes import MOST_ROLES, compose
from vision.training.people.trainer import loss


def draw_art(folder, dice):
    folder.mkdir(parents=True)
    for number in range(8):
        Image.fromarray(puppet(dice).pixels).save(folder / file_name(str(number), 1, False))
        shape = Image.new("RGBA", (80, 80))
        ImageDraw.Draw(shape).regular_polygon((40, 40, 40), number + 3, fill="teal")
        shape.save(folder / file_name(str(number), 0, False))


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("people")
    for part in ("art", "held-out"):
        draw_art(folder / "materials" / part / "shapes", Dice(part))
    torch.manual_seed(0)
    backbone = {name: value.numpy() for name, value in PeopleNet(64, 1).state_dict().items()}
    np.savez(folder / "materials" / "backbone.npz", **backbone)
    options = ["--steps", "30", "--batch", "3", "--workers", "0", "--judged", "3"]
    done = CliRunner().invoke(main, [str(folder), *options], catch_exceptions=False)
    assert "threshold 0.40" in done.output
    return folder


def test_a_short_run_learns_and_exports_what_play_can_load(run):
    art = Art(run / "materials" / "held-out")
    scenes = [compose(art, Dice(seed)) for seed in range(16)]
    frames = np.stack([scene.frame for scene in scenes])
    owners = torch.tensor(np.stack([scene.owners for scene in scenes]))
    labels = owners, torch.tensor(np.stack([scene.people for scene in scenes])), torch.ones(16)
    shipped = Net(run / "people.onnx")
    learnt = torch.tensor(np.concatenate([shipped(frame[None]) for frame in frames]))
    net = PeopleNet.pretrained(np.load(run / "materials" / "backbone.npz")).requires_grad_(False)
    assert loss(learnt, *labels) < 0.9 * loss(net(torch.tensor(as_batch(frames))), *labels)
    net.take(np.load(run / "people.npz"))
    assert (net(torch.tensor(as_batch(frames))) - learnt).abs().max() < 0.1


def test_the_loss_wants_one_mark_anywhere_on_each_person():
    owners, people = torch.zeros(1, 40, 40), torch.zeros(1, MOST_ROLES, dtype=torch.long)
    owners[0, 5:30, 5:15], people[0, 1] = 1, 1

    def marking(*cells):
        outputs = torch.full((1, 2, 40, 40), -12.0)
        for row, col in cells:
            outputs[0, 0, row, col] = 12
        return loss(outputs, owners, people, torch.zeros(1))

    assert max(marking((6, 10)), marking((25, 7))) < 0.01
    assert min(marking(), marking((6, 10), (25, 7)), marking((6, 30))) > 10


def test_the_shipped_trainable_weights_fit_the_net():
    wanted = {name: tuple(weight.shape) for name, weight in PeopleNet(384, 12).trainable().items()}
    with np.load(MODELS / "people.npz") as shipped:
        assert {name: weight.shape for name, weight in shipped.items()} == wanted
