import numpy as np

from tests.card_games.support import cloth, laid
from vision.cards.motion import Motion
from vision.video import Frame


def test_one_card_rests_while_another_moves_and_the_exposure_hunts():
    motion, dice = Motion(), np.random.default_rng(0)
    for time, gain in enumerate((1, 0.7, 0.8, 1.15, 0.9), 1):
        scene = cloth().photograph([laid("Owl/Cat", -8), laid("Bee/Fox", 4 + min(time, 3))])
        noisy = scene.picture * gain + dice.normal(0, 4, scene.picture.shape)
        motion.see(Frame(noisy.clip(0, 255).astype(np.uint8), time))
    assert [motion.last_moved(corners) for corners in scene.corners] == [1, 3]
