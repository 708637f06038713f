"""`python -m vision.training.people`: from open art and a pretrained backbone to people.onnx."""

import math
import subprocess
from pathlib import Path

import click
import numpy as np
import torch

from vision.training.people.art import Art
from vision.training.people.export import export, save_trainable
from vision.training.people.net import PeopleNet
from vision.training.people.trainer import Scenes, judge, train


@click.command(context_settings={"show_default": True})
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--seed", default=0, type=click.IntRange(0))
@click.option("--steps", default=2000, type=click.IntRange(0))
@click.option("--minutes", default=math.inf, help="Finish in this time, with fewer steps.")
@click.option("--batch", default=64, type=click.IntRange(1))
@click.option("--rate", default=1.2e-3, type=click.FloatRange(0), help="The highest learning rate.")
@click.option("--workers", default=2, type=click.IntRange(0), help="Processes composing scenes.")
@click.option("--judged", default=600, type=click.IntRange(1), help="Held-out scenes to count.")
@click.option(
    "--start",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Go on from these trainable weights, such as models/people.npz.",
)
def main(
    folder: Path,
    seed: int,
    steps: int,
    minutes: float,
    batch: int,
    rate: float,
    workers: int,
    judged: int,
    start: Path | None,
) -> None:
    """Gather art into FOLDER, unless it is there, and train the people model on it."""
    materials = folder / "materials"
    if not (materials / "backbone.npz").exists():
        _gather(folder / "packages", materials)
    torch.manual_seed(seed)
    net = PeopleNet.pretrained(np.load(materials / "backbone.npz"))
    if start:
        net.take(np.load(start))
    net.to("cuda" if torch.cuda.is_available() else "cpu")
    scenes = Scenes(Art(materials / "art"), seed)
    for progress in train(
        net, scenes, steps=steps, minutes=minutes, batch=batch, rate=rate, workers=workers
    ):
        click.echo(progress)
        save_trainable(net, folder / "people.npz")
    for line in judge(net, Art(materials / "held-out"), judged):
        click.echo(line)
    export(net, folder / "people.onnx")
    click.echo(f"The model is in {folder}.")


def _gather(packages: Path, materials: Path) -> None:
    try:
        from vision.training.people.gather import gather  # Only this step needs its libraries.

        gather(packages, materials)
    except (ImportError, OSError, subprocess.CalledProcessError) as error:
        message = (
            f"The art could not be gathered ({error}): see models/people.md for what it needs."
        )
        raise click.ClickException(message) from error


if __name__ == "__main__":
    main()
