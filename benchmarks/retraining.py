"""What the retraining benchmarks share: the real command, weighed and timed (not on Windows)."""

import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import click


class Bars(NamedTuple):
    minutes: float
    gigabytes: float
    errors_left: float  # a share


USUAL, STRICT = Bars(15, 4, 1 / 2), Bars(5, 2, 1 / 4)


def tableside(home: Path, *arguments: object) -> str:
    command = [sys.executable, "-m", "tableside", *map(str, arguments)]
    environment = os.environ | {"TABLESIDE_HOME": str(home)}
    return subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True).stdout


def train(home: Path, kind: str, name: str, bars: Bars = USUAL) -> None:
    """The command and its training process run side by side, so each is allowed half the memory."""
    began, before = time.monotonic(), resource.getrusage(resource.RUSAGE_CHILDREN)
    click.echo(tableside(home, "train", kind, name))
    minutes, after = (time.monotonic() - began) / 60, resource.getrusage(resource.RUSAGE_CHILDREN)
    busy = (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) / 60
    gigabytes = after.ru_maxrss / (10**9 if sys.platform == "darwin" else 10**9 / 1024)
    click.echo(
        f"{minutes:.1f} minutes, {busy:.1f} of CPU; the largest process took {gigabytes:.2f} GB"
    )
    if minutes > bars.minutes or 2 * gigabytes > bars.gigabytes:
        click.echo(f"That is over {bars.minutes} minutes or {bars.gigabytes} GB.")
        click.get_current_context().call_on_close(lambda: sys.exit(1))


def hold_to(bars: Bars, what: str, before: int, after: int) -> None:
    click.echo(f"{what}: {before} before, {after} after")
    if not before:
        click.echo("There were none to mend.")
    if after > bars.errors_left * before:
        raise click.ClickException(f"More than {bars.errors_left:.0%} of them are left.")
