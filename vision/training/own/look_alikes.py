"""Fine-tuning the comparer on one deck.

It learns to pass a poor view of a taught picture, and to refuse the picture's look-alikes: those
in the deck, and made-up ones that stand for any that were never taught.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from vision.arrays import Array, Picture
from vision.assets import MODELS
from vision.cards.inputs import COMPARER, EMBEDDING, as_view, overlaid
from vision.cards.taught.likeness import likeness
from vision.cards.taught.models import load_card_models
from vision.cards.taught.naming import Snapshot
from vision.labels import MODELS_FOLDER, Plan
from vision.render.cards.art import Art
from vision.render.rng import Rng
from vision.training.cards import trainer
from vision.training.cards.samples import Samples
from vision.training.cards.twins import HUE_SLIP, from_twins, hues_turned, with_a_detail
from vision.training.loop import fit
from vision.training.own.pictures import seen_again
from vision.training.own.stages import Report, Stage

_SIGHTS, _STRANGE_TWINS = 2400, 60
_MADE_UP = 0.5  # the share of sights that are of a made-up look-alike
_DETAIL, _LEAST_TURN = 0.2, 35  # the smallest share of the width, and degrees of hue
_OFF_THE_GROUND = 40  # a distance in RGB
_RIVALS, _AGAINST_A_RIVAL = 2, 0.4  # of each picture; the share of its true sights
_ROUND = 100


def train_comparer(plan: Plan, stage: Stage, folder: Path, device: str, report: Report) -> None:
    net, course = trainer.load(COMPARER, MODELS), stage.course(plan.length, _ROUND)
    on_step, pairs = stage.reporter(course, report), []
    for some in _pairs(plan, Rng(0)):
        pairs.append(some)
        on_step(0, 0)
    losses = trainer.losses_of(net, COMPARER, lambda _: pairs, device)
    fit(net, losses, course, folder, device, on_step)
    trainer.export(COMPARER, net, folder / MODELS_FOLDER)


def _pairs(plan: Plan, rng: Rng) -> Iterator[Samples]:
    """Yield views laid over snapshots, and whether they are of different pictures."""
    art, share = Art(), min(plan.length, 1)
    pictures = [[Snapshot(jpeg).picture for jpeg in jpegs] for jpegs in plan.pictures]
    for own, nearest in zip(pictures, _nearest(pictures), strict=True):
        rivals = [pictures[number] for number in nearest]
        for _ in range(max(2, round(_SIGHTS * share / len(pictures)))):
            shown, taught = rng.sample(own, 2) if len(own) > 1 else own * 2
            if rng.chance(_MADE_UP):
                shown, against = _look_alike(shown, art, rng), [(taught, True)]
            else:
                shown = hues_turned(shown, rng.gauss(0, HUE_SLIP))
                against = [(taught, False)]
                if rng.chance(_AGAINST_A_RIVAL):
                    against.append((rng.choice(rng.choice(rivals)), True))
            view = seen_again(shown, plan.pictures_per_card, rng)
            laid = [_laid_over(view, as_view(snapshot)) for snapshot, _ in against]
            yield np.array(laid), np.array([[differs] for _, differs in against], np.float32)
    for _ in range(round(_STRANGE_TWINS * share)):
        yield from_twins(art, rng)[COMPARER]


def _nearest(pictures: Sequence[list[Picture]]) -> Array:
    """Return, for each picture, the numbers of the others that look most like it."""
    views = np.array([as_view(snapshots[0]) for snapshots in pictures])
    vectors = load_card_models().embedder(views)[:, :EMBEDDING]
    cosines = vectors @ vectors.T
    np.fill_diagonal(cosines, np.inf)
    return np.argsort(-cosines)[:, 1 : 1 + _RIVALS]


def _look_alike(snapshot: Picture, art: Art, rng: Rng) -> Picture:
    """Return the picture with one more detail, or with its figure in other colours."""
    if rng.chance(0.5):
        return with_a_detail(snapshot, 1, art, rng, _DETAIL)
    ground = np.median(snapshot, axis=(0, 1))
    figure = np.linalg.norm(snapshot - ground, axis=2, keepdims=True) > _OFF_THE_GROUND
    turned = hues_turned(snapshot, rng.choice([-1, 1]) * rng.scale(_LEAST_TURN, 180))
    return np.where(figure, turned, snapshot)


def _laid_over(view: Picture, taught: Picture) -> Picture:
    return overlaid(view, taught, likeness(view, taught)[1])
