"""Fine-tuning the letters and the squares nets on one tile set."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np
import torch
from torch import nn

from vision.assets import MODELS
from vision.capture.photos import open_photo
from vision.labels import MODELS_FOLDER, UNKNOWN, Plan, TileLabels
from vision.render.lettering import BUNDLED_FONTS
from vision.render.rng import Rng
from vision.tiles.accents import parts
from vision.tiles.inputs import BLANK, EMPTY, SYMBOLS
from vision.tiles.locate import survey_by_hand
from vision.tiles.models import SYMBOLS_KEY, load_models
from vision.training import corpus, nets
from vision.training.corpus import Example
from vision.training.lessons import LESSONS
from vision.training.loop import fit
from vision.training.own.reprinting import Reprinter
from vision.training.own.stages import Report, Stage
from vision.training.trainer import losses_of
from vision.training.weights import loaded, save_onnx

_LETTERS = Stage("letters", "Learning the letters", 900, 1.5e-3, (0, 0.75))
_SQUARES = Stage("squares", "Learning the board", 200, 4e-4, (0.75, 1))
_ROUND = 50
_MOST_PICTURES = 150  # which bounds the memory
_SCENES = 100  # of other sets, so that it does not forget other light and other angles
_OWN, _REPRINTED, _OTHER = 4, 4, 2  # how often each is drawn


def train_tiles(plan: Plan, folder: Path, device: str, report: Report) -> None:
    symbols = plan.alphabet + BLANK + EMPTY
    chosen = Rng(0).sample(sorted(plan.tiles), min(len(plan.tiles), _MOST_PICTURES))
    own = [_example(Path(path), plan.tiles[path], symbols) for path in chosen]
    reprinter = Reprinter(own, plan.alphabet)
    scenes = max(4, round(_SCENES * min(plan.length, 1)))

    @cache
    def other_set(number: int) -> Example:
        return corpus.load(corpus.render(folder, number, BUNDLED_FONTS))

    def draw(relabel: Callable[[Example], Example], rng: Rng) -> Example:
        (source,) = rng.choices(["own", "reprinted", "other"], [_OWN, _REPRINTED, _OTHER])
        if source == "other":
            return relabel(other_set(rng.randrange(scenes)))
        return rng.choice(own) if source == "own" else reprinter.reprinted(rng)

    def train(stage: Stage, net: nn.Module, relabel: Callable[[Example], Example]) -> None:
        lesson, course = LESSONS[stage.net], stage.course(plan.length, _ROUND)
        losses = losses_of(net, lesson, partial(draw, relabel), device)
        fit(net, losses, course, folder, device, stage.reporter(course, report))
        path = folder / MODELS_FOLDER / f"{stage.net}.onnx"
        save_onnx(net, path, lesson.pixels, lesson.any_size, {SYMBOLS_KEY: symbols})

    train(_LETTERS, _letters_for(symbols), partial(_in_alphabet, symbols))
    train(_SQUARES, loaded(nets.Squares(), MODELS / "squares.npz"), lambda scene: scene)


def _example(path: Path, labels: TileLabels, symbols: str) -> Example:
    """Load a labelled photo. The shipped net fills in where tiles stand, and what a hand hides."""
    picture = open_photo(path, str(path))
    grid = labels.grid_on(picture)
    seen = survey_by_hand(picture, grid, load_models())
    letters = np.where(seen.hidden & (labels.symbols == EMPTY), UNKNOWN, labels.symbols)
    shifts = np.where((letters == EMPTY)[..., None], 0, seen.tops - grid.centres)
    tops, no_hand = grid.quads + shifts[:, :, None], np.zeros((1, 1), np.uint8)
    loose = np.zeros((0, 2))
    return Example(picture, grid.nodes, letters, tops, loose, no_hand, labels.has_board, symbols)


def _in_alphabet(symbols: str, scene: Example) -> Example:
    """Relabel a rendered scene. It has stray accents, so its N is no guide for a set with Ñ."""
    bases = {parts(letter)[0] for letter in symbols if letter not in SYMBOLS}
    trusted: Sequence[str] = [symbol for symbol in symbols if symbol not in bases]
    letters = np.where(np.isin(scene.letters, trusted), scene.letters, UNKNOWN)
    return replace(scene, letters=letters, symbols=symbols)


def _letters_for(symbols: str) -> nn.Module:
    """Return the shipped net for these symbols. A new one starts as its base, or as the mean."""
    net = loaded(nets.Letters(), MODELS / "letters.npz")
    old = net[-1]
    assert isinstance(old, nn.Linear)
    mix = torch.zeros(len(symbols) + 1, old.out_features)
    for row, base in enumerate(parts(letter)[0] for letter in symbols):
        if base in SYMBOLS:
            mix[row, SYMBOLS.index(base)] = 1
        else:
            mix[row, : len(SYMBOLS)] = 1 / len(SYMBOLS)
    mix[-1, -1] = 1  # whether it stands upright
    net[-1] = new = nn.Linear(old.in_features, len(mix))
    new.load_state_dict({"weight": mix @ old.weight, "bias": mix @ old.bias})
    return net
