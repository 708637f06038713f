"""`python -m vision.training.people`: from emoji and the teacher's boxes to the people counter."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import click
import numpy as np
import torch
from torch import Tensor, nn

from vision.net import Net
from vision.people import MODEL
from vision.render.rng import Rng
from vision.training.loop import Course, fit, printing
from vision.training.people.backbone import Backbone
from vision.training.people.export import save_compressed
from vision.training.people.head import Head, loss
from vision.training.people.scenes import scene
from vision.training.people.sprites import Sprites
from vision.training.weights import save_arrays

Example = tuple[Tensor, Tensor, int]  # features, people and turns
_CHUNK, _BATCH, _PEAK_RATE, _ROUND = 500, 16, 4e-3, 500
_STEP = 1 / 16  # of a kept feature, which takes one byte


def _examples(art: Path, folder: Path, scenes: int, seed: int) -> Iterator[Example]:
    """Yield each scene as the shipped backbone sees it. They are kept, so a run can resume."""
    save_compressed(Backbone(), folder / "backbone.onnx.gz")
    backbone, sprites = Net(folder / "backbone.onnx.gz"), Sprites(art)
    for start in range(0, scenes, _CHUNK):
        if not (path := folder / f"scenes-{seed}-{start}.pt").exists():
            rng, chunk = Rng(f"people {seed} {start}"), []
            for _ in range(min(_CHUNK, scenes - start)):
                one = scene(sprites, rng)
                features = (backbone(one.picture[None])[0] / _STEP).round().clip(-127, 127)
                people = torch.tensor(one.people, dtype=torch.float32)
                chunk.append((torch.from_numpy(features.astype(np.int8)), people, one.turns))
            torch.save(chunk, path.with_suffix(".part"))
            path.with_suffix(".part").replace(path)
            click.echo(f"{start + len(chunk)} of {scenes} scenes")
        yield from torch.load(path, weights_only=True)


def _losses(head: Head, examples: list[Example], rng: Rng) -> Iterator[Tensor]:
    by_shape = defaultdict(list)
    for example in examples:
        by_shape[example[0].shape].append(example)
    for _ in count():
        # A shape goes with a kind of scene, so a step mixes several.
        groups = (by_shape[rng.choice(examples)[0].shape] for _ in range(4))
        losses = []
        for batch in (rng.choices(group, k=_BATCH // 4) for group in groups):
            maps = head(torch.stack([features for features, _, _ in batch]) * _STEP)
            losses += [loss(one, *example[1:]) for one, example in zip(maps, batch, strict=True)]
        yield torch.stack(losses).mean()


@click.command(context_settings={"show_default": True})
@click.argument("art", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--seed", default=0, type=click.IntRange(0))
@click.option("--scenes", default=8000, type=click.IntRange(1))
@click.option("--steps", default=1500, type=click.IntRange(1))
def main(art: Path, folder: Path, seed: int, scenes: int, steps: int) -> None:
    """Train in FOLDER, on the emoji that npm installed in ART. Run it again to resume."""
    folder.mkdir(parents=True, exist_ok=True)
    examples = list(_examples(art, folder, scenes, seed))
    torch.manual_seed(seed)
    head, course = Head(), Course("people", steps, _PEAK_RATE, _ROUND, seed)
    fit(head, lambda rng: _losses(head, examples, rng), course, folder, "cpu", printing(course))
    save_arrays(head, folder / "people.npz", half=True)
    save_compressed(nn.Sequential(Backbone(), head), folder / MODEL)
    click.echo(f"The model is in {folder}.")


if __name__ == "__main__":
    main()
