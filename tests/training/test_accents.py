import subprocess
import sys

import numpy as np
import torch

from vision.assets import MODELS
from vision.net import Net, as_batch
from vision.tiles.accents import ACCENT_PIXELS
from vision.training.accents import accents_net
from vision.training.weights import loaded


def test_a_short_run_exports_what_play_can_load_as_the_shipped_one_did(tmp_path):
    options = ["--scenes", "4", "--steps", "3", "--bundled-fonts"]
    subprocess.run(
        [sys.executable, "-m", "vision.training.accents", tmp_path, *options], check=True
    )
    crops = np.random.default_rng(0).integers(
        0, 255, (3, ACCENT_PIXELS, ACCENT_PIXELS, 3), np.uint8
    )
    for folder in tmp_path, MODELS:
        with torch.no_grad():
            expected = loaded(accents_net(), folder / "accents.npz")(
                torch.from_numpy(as_batch(crops))
            )
        assert np.abs(Net(folder / "accents.onnx")(crops) - expected.numpy()).max() < 2e-3
