import numpy as np
import pytest
import torch
from click.testing import CliRunner

from vision.assets import MODELS
from vision.cards.backs import BACKS
from vision.motion.inputs import CHANNELS, HANDS
from vision.net import Net, as_batch
from vision.training import backs, hands
from vision.training.weights import loaded

NETS = {HANDS: (hands.HandsNet, hands.main), BACKS: (backs.BacksNet, backs.main)}


def disagreement(name, folder):
    """Between the trainable weights and the ONNX file."""
    pairs = np.random.default_rng(0).integers(0, 255, (1, 96, 128, CHANNELS), np.uint8)
    net = loaded(NETS[name][0](), folder / f"{name}.npz")
    with torch.no_grad():
        trained = net(torch.tensor(as_batch(pairs))).numpy()
    return np.abs(Net(folder / f"{name}.onnx")(pairs) - trained).max() / np.abs(trained).max()


@pytest.mark.parametrize("name", NETS)
def test_the_shipped_trainable_weights_are_the_ones_that_play(name):
    assert disagreement(name, MODELS) < 0.02


@pytest.mark.parametrize("name", NETS)
def test_the_command_goes_from_a_seed_to_a_net_that_play_can_load(name, tmp_path):
    arguments = [str(tmp_path), "--scenes", "2", "--steps", "3"]
    assert CliRunner().invoke(NETS[name][1], arguments, catch_exceptions=False).exit_code == 0
    assert disagreement(name, tmp_path) < 0.02
