"""The work of one rendering process."""

import itertools
import os
from collections.abc import Mapping
from multiprocessing.queues import Queue

import cv2
import numpy as np

from vision.cards.inputs import EMBEDDER
from vision.scenes.cards.art import Art
from vision.scenes.dice import Dice
from vision.training.cards.samples import Samples, from_a_deal, from_a_deck

_PARCEL = 4  # renderings sent at once


def render(art: Art, seed: str, queues: Mapping[str, "Queue[Samples]"]) -> None:
    """Feeds each net that has a queue, until it is terminated."""
    cv2.setNumThreads(1)
    if hasattr(os, "nice"):
        os.nice(5)  # A trainer that waits for a core leaves the GPU idle.
    makers = [from_a_deck] * (EMBEDDER in queues) + [from_a_deal] * 2 * (
        queues.keys() != {EMBEDDER}
    )
    for number, make in enumerate(itertools.cycle(makers)):
        dice = Dice(f"{seed} {number}")
        made = [make(art, dice) for _ in range(_PARCEL)]
        for name, queue in queues.items():
            own = [samples[name] for samples in made if name in samples]
            if own and not queue.full():
                pictures, targets = (np.concatenate(column) for column in zip(*own, strict=True))
                queue.put((pictures, targets))
