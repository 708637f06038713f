"""`python -m vision.training.accents`: the net that reads a tile's accent and printed value."""

from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from string import ascii_uppercase

import click
import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.assets import MODELS
from vision.render.accented import ACCENTED, AccentedStage, printed_values
from vision.render.rng import Rng
from vision.render.stage import Setting
from vision.render.viewpoint import Pose
from vision.tiles.accents import ACCENT_PIXELS, MARKS, VALUES, parts
from vision.training import corpus, nets
from vision.training.fonts import fonts_option
from vision.training.lesson import Lesson
from vision.training.loop import Course, best_device, fit, printing
from vision.training.samples import Sample, some_crops
from vision.training.trainer import ROUND, losses_of
from vision.training.weights import loaded, save_arrays, save_onnx

_PEAK_RATE = 3e-3
_SIDE, _CROWDING = 6, 0.7  # Small, full boards give the most tiles for the time.
_CONVOLUTIONS, _HIDDEN = 5, 96
# A plain letter that could bear an accent is as common as one that does.
_LETTERS = ascii_uppercase + ACCENTED * 2 + "".join(parts(letter)[0] for letter in ACCENTED)


def accents_net() -> nn.Module:
    """Return a net from a tile's crop to logits for `MARKS` and then `VALUES`.

    It starts with the shipped letters net's convolutions, which already know ink from glare.
    """
    letters = list(loaded(nets.Letters(), MODELS / "letters.npz"))
    return nn.Sequential(
        *letters[:_CONVOLUTIONS],
        nn.Flatten(),
        nn.Linear(80 * (ACCENT_PIXELS // 8) ** 2, _HIDDEN, bias=False),
        nn.BatchNorm1d(_HIDDEN),
        nn.ReLU(inplace=True),
        nn.Linear(_HIDDEN, len(MARKS) + len(VALUES)),
    )


def _render(folder: Path, seed: int, fonts: Sequence[Path]) -> Path:
    if not (path := folder / f"{seed}.npz").exists():
        rng = Rng(f"accented scene {seed}")
        tilt = rng.uniform(*rng.choice([(0, 20), (0, 45), (25, 55)]))
        pose = Pose(tilt=tilt, spin=rng.uniform(0, 360), roll=0, distance=rng.uniform(3, 6))
        width = round(_SIDE * rng.scale(30, 85))
        setting = Setting(seed, (_SIDE, _SIDE), pose, (width, width), 1, rng.random(), True, fonts)
        squares = product(range(_SIDE), range(_SIDE))
        tiles = {square: rng.choice(_LETTERS) for square in squares if rng.chance(_CROWDING)}
        corpus.save(path, AccentedStage(setting, printed_values(seed)).photograph(tiles), setting)
    return path


def _samples(path: Path, rng: Rng) -> Iterator[Sample]:
    values = printed_values(int(path.stem))
    for crop, letter in some_crops(corpus.load(path), rng, ACCENT_PIXELS):
        if letter in values:
            yield crop, np.array([MARKS.index(parts(letter)[1]), values[letter]])


def _loss(output: Tensor, target: Tensor) -> Tensor:
    mark, value = target.long().unbind(dim=1)
    marking = functional.cross_entropy(output[:, : len(MARKS)], mark, label_smoothing=0.005)
    return marking + functional.cross_entropy(output[:, len(MARKS) :], value, label_smoothing=0.02)


@click.command(context_settings={"show_default": True})
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--scenes", default=2500, type=click.IntRange(1))
@click.option("--steps", default=4000, type=click.IntRange(1))
@fonts_option
def main(folder: Path, scenes: int, steps: int, fonts: tuple[Path, ...]) -> None:
    """Render scenes into FOLDER and train the accents net there. Run it again to resume."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    with click.progressbar(range(scenes), label="Rendering") as seeds:
        paths = [_render(folder / "accented-scenes", seed, fonts) for seed in seeds]
    course, device = Course("accents", steps, _PEAK_RATE, ROUND), best_device()
    torch.manual_seed(course.seed)
    lesson = Lesson(accents_net, _samples, _loss, 128, steps, ACCENT_PIXELS)
    net = lesson.net()
    losses = losses_of(net, lesson, lambda rng: rng.choice(paths), device)
    fit(net, losses, course, folder, device, printing(course))
    save_arrays(net, folder / "accents.npz")
    save_onnx(net, folder / "accents.onnx", lesson.pixels, lesson.any_size)
    click.echo(f"The model is in {folder}.")


if __name__ == "__main__":
    main()
