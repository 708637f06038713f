"""Fine-tuning the embedder to tell one deck's pictures apart.

Only its last layers learn, so each view goes through the rest once, and a step costs little.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.arrays import Picture
from vision.assets import MODELS
from vision.cards.inputs import EMBEDDER, EMBEDDING, VIEW_PIXELS, as_view
from vision.cards.taught.naming import SHARE_KEY, Snapshot
from vision.labels import MODELS_FOLDER, Plan
from vision.net import as_batch
from vision.render.cards.art import Art
from vision.render.cards.designs import as_card
from vision.render.rng import Rng
from vision.training.cards import nets
from vision.training.cards.lessons import contrast
from vision.training.cards.samples import from_a_deck, seen_views
from vision.training.loop import fit
from vision.training.own.stages import Report, Stage
from vision.training.weights import loaded, save_onnx

_VIEWS, _FEWEST_EACH = 3000, 12  # of the deck's own pictures
_STRANGE_DECKS = 25  # whose pictures it must go on keeping apart from those
_SHORTEST = 45  # pixels of a card's length. A known deck can be read from further off.
_LEARNING_LAYERS = 4
_BATCH, _ROUND = 160, 100
_SHARE = 0.6  # of a naming's score, which the embedder has earned once it knows the deck


def train_pictures(plan: Plan, stage: Stage, folder: Path, device: str, report: Report) -> None:
    net, rng = loaded(nets.Embedder(), MODELS / f"{EMBEDDER}.npz"), Rng(0)
    frozen, learning = net.layers[:-_LEARNING_LAYERS], net.layers[-_LEARNING_LAYERS:]
    course, groups = stage.course(plan.length, _ROUND), list[tuple[int, Tensor]]()
    on_step = stage.reporter(course, report)
    for picture, views in _groups(plan, rng):
        with torch.no_grad():
            groups.append((picture, frozen(torch.from_numpy(as_batch(np.array(views))))))
        on_step(0, 0)

    def losses(rng: Rng) -> Iterator[Tensor]:
        _hold_statistics(learning)
        while True:
            drawn = rng.sample(groups, min(len(groups), _BATCH // 3))
            # A group's first view is a snapshot as the gallery holds it.
            picked = [own[[0, *rng.sample(range(1, len(own)), 2)]] for _, own in drawn]
            vectors = learning(torch.cat(picked).to(device))[:, :EMBEDDING]
            group = torch.arange(len(drawn), device=device).repeat_interleave(3)
            picture = torch.tensor([number for number, _ in drawn], device=device)[group]
            # A picture may look like itself turned or mirrored, so those are no rivals.
            weights = torch.where(picture[:, None] == picture, -1e4, 1.0)
            yield contrast(functional.normalize(vectors), group[:, None] == group, weights)

    fit(learning, losses, course, folder, device, on_step)
    path = folder / MODELS_FOLDER / f"{EMBEDDER}.onnx"
    save_onnx(net.eval(), path, VIEW_PIXELS, any_size=False, notes={SHARE_KEY: str(_SHARE)})


def _hold_statistics(layers: nn.Module) -> None:
    for layer in layers.modules():
        if isinstance(layer, nn.BatchNorm2d):
            layer.eval()


def _groups(plan: Plan, rng: Rng) -> Iterator[tuple[int, list[Picture]]]:
    """Yield a picture's number and views of it, for each way in which each picture can be seen."""
    ways = [(turns, flip) for turns in range(0, 4, plan.pictures_per_card) for flip in (1, -1)]
    each = max(_FEWEST_EACH, round(_VIEWS * min(plan.length, 1) / len(plan.pictures)))
    for number, jpegs in enumerate(plan.pictures):
        snapshots = [Snapshot(jpeg).picture for jpeg in jpegs]
        chosen = rng.choices(snapshots, k=each)
        views = [seen_again(snapshot, plan.pictures_per_card, rng) for snapshot in chosen]
        for turns, flip in ways:
            some = rng.sample(views, max(2, len(views) // (2 * len(ways) if flip < 0 else 2)))
            own = as_view(rng.choice(snapshots)), *some
            yield number, [np.rot90(view[:, ::flip], turns) for view in own]
    number = len(plan.pictures)
    for _ in range(max(1, round(_STRANGE_DECKS * min(plan.length, 1)))):
        for strange in from_a_deck(Art(), rng)[EMBEDDER][0][0]:
            yield (number := number + 1), list(strange)


def seen_again(snapshot: Picture, pictures_per_card: int, rng: Rng) -> Picture:
    """Return a view of a snapshot, as if it had been printed on a card and filmed."""
    card = as_card([snapshot] * pictures_per_card)
    return rng.choice(seen_views(card, pictures_per_card, rng, _SHORTEST))
