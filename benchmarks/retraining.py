"""What the retraining benchmarks share: the real command, weighed and timed."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import click
import psutil

_WEIGHED_EVERY = 0.1  # seconds


class Bars(NamedTuple):
    minutes: float
    gigabytes: float
    errors_left: float  # a share


USUAL, STRICT = Bars(15, 4, 1 / 2), Bars(5, 2, 1 / 4)


def _started(home: Path, *arguments: object) -> subprocess.Popen[str]:
    command = [sys.executable, "-m", "tableside", *map(str, arguments)]
    environment = os.environ | {"TABLESIDE_HOME": str(home)}
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)


def tableside(home: Path, *arguments: object) -> str:
    return _started(home, *arguments).communicate()[0]


def train(home: Path, kind: str, name: str, bars: Bars = USUAL) -> None:
    """Run `tableside train`. The memory is that of the command and its training, together."""
    began, gigabytes = time.monotonic(), 0.0
    with _started(home, "train", kind, name) as command, ThreadPoolExecutor(1) as reader:
        said, process = reader.submit(command.communicate), psutil.Process(command.pid)
        while not wait([said], _WEIGHED_EVERY).done:
            with suppress(psutil.NoSuchProcess):
                family = process, *process.children(recursive=True)
                gigabytes = max(gigabytes, sum(one.memory_info().rss for one in family) / 10**9)
    minutes = (time.monotonic() - began) / 60
    click.echo(f"{said.result()[0]}\n{minutes:.1f} minutes, and {gigabytes:.2f} GB at most")
    if minutes > bars.minutes or gigabytes > bars.gigabytes:
        click.echo(f"That is over {bars.minutes} minutes or {bars.gigabytes} GB.")
        click.get_current_context().call_on_close(lambda: sys.exit(1))


def hold_to(bars: Bars, what: str, before: int, after: int) -> None:
    click.echo(f"{what}: {before} before, {after} after")
    if not before:
        raise click.ClickException("There were none to mend, so this shows nothing.")
    if after > bars.errors_left * before:
        raise click.ClickException(f"More than {bars.errors_left:.0%} of them are left.")
