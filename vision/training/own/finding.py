"""Fine-tuning the card finder and the outliner on one deck."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Picture
from vision.assets import MODELS
from vision.capture.photos import open_photo
from vision.cards import inputs
from vision.cards.inputs import FINDER, OUTLINER, Lie
from vision.cards.taught import finding
from vision.cards.taught.models import CardModels, load_card_models
from vision.labels import MODELS_FOLDER, Plan
from vision.net import Net
from vision.render.cards.deals import MOST_CARDS, deal_of
from vision.render.cards.table import CardScene, CardSetting, CardTable, cover
from vision.render.rng import Rng
from vision.training.cards import trainer
from vision.training.cards.lessons import LESSONS
from vision.training.cards.samples import SCENE_PIXELS, Samples, from_a_scene
from vision.training.loop import fit
from vision.training.own.cutouts import CutDeck, Photo, bare_table
from vision.training.own.stages import Report, Stage

_STAGES = (
    Stage(FINDER, "Learning to find the cards", 250, 1e-3, (0, 0.36)),
    Stage(OUTLINER, "Learning their edges", 225, 1e-3, (0.36, 0.7)),
)
_MOST_PICTURES = 150  # which bounds the memory
_REAL, _OWN_TABLE = 0.15, 0.4  # the shares of scenes, and of rendered ones
_APART, _ALARMS = 0.25, 6  # of overlap; from one scene
_SIZE = (SCENE_PIXELS, SCENE_PIXELS)


def train_finding(plan: Plan, folder: Path, device: str, report: Report) -> None:
    chosen = Rng(0).sample(sorted(plan.cards), min(len(plan.cards), _MOST_PICTURES))
    photos = [Photo(open_photo(Path(path), path), plan.cards[path]) for path in chosen]
    deck = CutDeck(photos, plan.faces, plan.round_cards)
    cloths = [cloth for photo in photos for cloth in bare_table(photo)]

    finders = [load_card_models()]

    def supply(name: str, count: int, rng: Rng) -> Iterator[Samples]:
        while count:
            if is_real := rng.chance(_REAL):
                scene, face_down = _framed(rng.choice(photos), rng)
            else:
                cloth = _cloth(cloths, rng) if cloths and rng.chance(_OWN_TABLE) else None
                scene, _, face_down = deal_of(deck, SCENE_PIXELS, rng, cloth)
            samples = from_a_scene(scene, face_down, deck.width == deck.height, rng)
            if name in samples:
                count -= 1
                yield samples[name]
            if name == OUTLINER and not is_real:  # A photo may hold a card that has no label.
                yield from _false_alarms(scene, finders, rng)
                bare = CardSetting(rng.getrandbits(48), rng.scale(25, 80), _SIZE, wear=0.8)
                yield from _false_alarms(CardTable(bare).photograph([]), finders, rng)

    for stage in _STAGES:
        net, course = trainer.load(stage.net, MODELS), stage.course(plan.length, trainer.ROUND)
        count = max(4, round(LESSONS[stage.net].renderings * min(course.steps, trainer.ROUND)))
        losses = trainer.losses_of(net, stage.net, partial(supply, stage.net, count), device)
        fit(net, losses, course, folder, device, stage.reporter(course, report))
        trainer.export(stage.net, net, folder / MODELS_FOLDER)
        if stage.net == FINDER:
            finders.append(
                replace(finders[0], finder=Net(folder / MODELS_FOLDER / f"{FINDER}.onnx"))
            )


def _false_alarms(scene: CardScene, finders: Sequence[CardModels], rng: Rng) -> Iterator[Samples]:
    """Yield a finder's false positives, as hard negatives for the outliner."""
    boxes = finding.propose(scene.picture, rng.choice(finders), [rng.choice(finding.THOROUGH[:3])])
    false = [b for b in boxes if all(inputs.overlap(b.corners, c) < _APART for c in scene.corners)]
    if crops := [inputs.cut_surroundings(scene.picture, box.corners) for box in false[:_ALARMS]]:
        yield np.stack(crops), np.zeros((len(crops), inputs.IS_UPRIGHT + 1), np.float32)


def _cloth(cloths: Sequence[Picture], rng: Rng) -> Picture:
    """Return a piece of the table, mirrored until it fills a scene."""
    piece = rng.choice(cloths)
    warp = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), rng.scale(0.4, 1.2))
    return cv2.warpAffine(piece, warp, (SCENE_PIXELS,) * 2, borderMode=cv2.BORDER_REFLECT)


def _framed(photo: Photo, rng: Rng) -> tuple[CardScene, list[bool]]:
    """Return a part of a real photo, as though it had been rendered."""
    picture = photo.picture
    # Later cards lie on earlier ones.
    cards = sorted(photo.labels.cards, key=lambda card: card.lie is not Lie.OVERLAPPED)[
        -MOST_CARDS:
    ]
    corners = np.array([card.corners_in(picture) for card in cards]).reshape(-1, 4, 2)
    middle, zoom = np.array(picture.shape[1::-1]) / 2, SCENE_PIXELS / max(picture.shape)
    if cards:
        one = rng.choice(list(corners))
        middle, zoom = one.mean(axis=0), rng.scale(55, 220) / inputs.sides(one).max()
    shift = SCENE_PIXELS * np.array([rng.uniform(0.25, 0.75) for _ in "xy"]) - zoom * middle
    small = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    warp = np.column_stack([np.eye(2), shift])
    ground = np.median(small[[0, -1]], axis=(0, 1)).tolist()
    framed = cv2.warpAffine(small, warp, (SCENE_PIXELS,) * 2, borderValue=ground)
    corners = corners * zoom + shift
    under, hidden = cover(corners, np.zeros(framed.shape[:2]))
    for quarters, card in zip(under, cards, strict=True):
        if card.lie is Lie.OVERLAPPED and quarters.mean() < 0.2:  # What covers it has no label.
            quarters[:] = 0.3
        elif card.lie is not Lie.OVERLAPPED:  # The boxes of round cards overlap when they do not.
            quarters[:] = 0
    return CardScene(framed, corners, under, hidden), [card.lie is Lie.FACE_DOWN for card in cards]
