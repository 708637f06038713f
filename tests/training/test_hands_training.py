import numpy as np
import torch
from click.testing import CliRunner

from vision.assets import MODELS
from vision.motion.inputs import CHANNELS, HANDS
from vision.net import Net, as_batch
from vision.training.hands import HandsNet, main
from vision.training.weights import loaded


def disagreement(folder):
    """Between the trainable weights and the ONNX file."""
    pairs = np.random.default_rng(0).integers(0, 255, (1, 96, 128, CHANNELS), np.uint8)
    net = loaded(HandsNet(), folder / f"{HANDS}.npz")
    with torch.no_grad():
        trained = net(torch.tensor(as_batch(pairs))).numpy()
    return np.abs(Net(folder / f"{HANDS}.onnx")(pairs) - trained).max() / np.abs(trained).max()


def test_the_shipped_trainable_weights_are_the_ones_that_play():
    assert disagreement(MODELS) < 0.02


def test_the_command_goes_from_a_seed_to_a_net_that_play_can_load(tmp_path):
    arguments = [str(tmp_path), "--scenes", "2", "--steps", "3"]
    assert CliRunner().invoke(main, arguments, catch_exceptions=False).exit_code == 0
    assert disagreement(tmp_path) < 0.02
