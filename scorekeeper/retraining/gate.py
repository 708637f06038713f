"""Comparing a new model with the one in use on held-out pictures, and adopting the better."""

import shutil
from collections.abc import Callable
from itertools import chain
from pathlib import Path

import cv2
import numpy as np

from scorekeeper.retraining.examples import Labels
from scorekeeper.retraining.splitting import Split, keeps_games_apart
from scorekeeper.retraining.subject import Subject
from scorekeeper.retraining.versions import Figures, Miss, Report
from scorekeeper.storage.files import make_folder, write_whole
from vision.arrays import Picture, Points
from vision.capture.photos import as_jpeg

DRAWN = "drawn"  # in place of an example's id

_MOST_MISSES, _MISS_PIXELS = 24, 200
_DEGRADATIONS = ((0.5, 0.55), (0.36, 0.35))  # what is left of the sharpness, and of the light


def judge(
    subject: Subject[Labels],
    candidate: Path,
    parts: Split[Labels],
    on_share: Callable[[float], None] = lambda _: None,
    imported: bool = False,
) -> Report:
    """Evaluate both, and move the folder `candidate` into use if its models are better."""
    evaluators = [
        subject.evaluator(folder) for folder in (subject.versions.folder_in_use, candidate)
    ]
    misses: list[list[tuple[str, bytes, str]]] = [[], []]
    strained = [0, 0]
    trials = [] if imported else [(DRAWN, drawn, labels) for drawn, labels in subject.trials()]
    examples = ((e.id, subject.picture(e), e.labels) for e in parts.tested)
    for done, (id, picture, labels) in enumerate(chain(examples, trials)):
        on_share(done / (len(parts.tested) + len(trials)))
        copies = poor_copies(picture)
        for side, evaluate in enumerate(evaluators):
            for where, caption in evaluate(picture, labels).mistakes:
                misses[side].append((id, _close_up(picture, where), caption))
            for result in (evaluate(copy, labels) for copy in copies):
                strained[side] += len(result.mistakes) + result.doubts
    old, new = (Figures(len(misses[side]), strained[side]) for side in (0, 1))
    report = Report(
        old,
        new,
        things=sum(subject.count(example.labels) for example in parts.tested),
        pictures=len(parts.tested),
        whole_sources=keeps_games_apart(parts),
        misses=_save_misses(subject.examples.misses, misses[new < old]),
        drawn=len(trials),
    )
    if report.is_better:
        learnt = () if imported else tuple(example.id for example in parts.learnt)
        subject.versions.adopt(candidate, report, learnt, imported)
    else:
        subject.versions.refuse(report)
    return report


def poor_copies(picture: Picture) -> list[Picture]:
    """Return the picture blurred, dimmed and noisy, as from poor cameras in the evening."""
    return [_degraded(picture, *how) for how in _DEGRADATIONS]


def _degraded(picture: Picture, sharpness: float, light: float) -> Picture:
    small = cv2.resize(picture, None, fx=sharpness, fy=sharpness, interpolation=cv2.INTER_AREA)
    grainy = small * light + np.random.default_rng(0).normal(0, 2, small.shape)
    return cv2.resize(grainy.clip(0, 255).astype(np.uint8), picture.shape[1::-1])


def _close_up(picture: Picture, corners: Points) -> bytes:
    zoom = _MISS_PIXELS / (1.8 * max(float(np.ptp(corners, axis=0).max()), 1))
    shift = _MISS_PIXELS / 2 - zoom * corners.mean(axis=0)
    warp = np.column_stack([zoom * np.eye(2), shift])
    near = cv2.warpAffine(picture, warp, (_MISS_PIXELS,) * 2, borderValue=(110, 110, 110))
    outline = (corners * zoom + shift).round().astype(np.int32)
    return as_jpeg(cv2.polylines(near, [outline], True, (255, 60, 30), 2, cv2.LINE_AA))


def _save_misses(folder: Path, misses: list[tuple[str, bytes, str]]) -> tuple[Miss, ...]:
    shutil.rmtree(folder, ignore_errors=True)
    make_folder(folder)
    kept = []
    for number, (id, jpeg, caption) in enumerate(misses[:_MOST_MISSES]):
        kept.append(Miss(id, f"{id}.{number}.jpg", caption))
        write_whole(folder / kept[-1].file, jpeg, private=True)
    return tuple(kept)
