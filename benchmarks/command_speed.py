"""`python -m benchmarks.command_speed MANIFEST`: `tableside read`, on one photo and on a batch."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import median

import click

from benchmarks.first_read import photo
from benchmarks.measuring import seconds
from benchmarks.yardstick import yardstick

ONE_BAR, FURTHER_BAR = 8, 0.8
_RUNS, _BATCH = 5, 40


def read(photos: Sequence[Path]) -> None:
    command = [sys.executable, "-m", "tableside", "read", "--json", *map(str, photos)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def varied(manifest: Path) -> list[Path]:
    """Return photos of boards, taking each source in turn."""
    sources: dict[str, list[Path]] = {}
    for record in map(json.loads, manifest.read_text("utf-8").splitlines()):
        if record["kind"] == "board" and not record.get("hand"):
            sources.setdefault(record["repo"], []).append(manifest.parent / record["file"])
    ranked = [(place, path) for paths in sources.values() for place, path in enumerate(paths[::-1])]
    return [path for _, path in sorted(ranked)[:_BATCH]]


@click.command()
@click.argument("manifest", type=click.Path(exists=True, path_type=Path))
@click.option("--at-most", default=(ONE_BAR, FURTHER_BAR), type=(float, float))
def main(manifest: Path, at_most: tuple[float, float]) -> None:
    one_pass, batch, sticks = yardstick(), varied(manifest), list[float]()

    def timed(photos: Sequence[Path]) -> float:
        sticks.extend(seconds(one_pass) for _ in range(3))
        return seconds(partial(read, photos))

    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "board.jpg").write_bytes(photo(1))
        alone = median(timed([path]) for _ in range(_RUNS))
        together = median(timed([path, *batch]) for _ in range(3))
    one, further = alone / median(sticks), (together - alone) / len(batch) / median(sticks)
    print(f"one photo, from the command to its end: {one:.1f} yardsticks (bar {ONE_BAR})")
    print(f"each further one of {len(batch)}: {further:.2f} yardsticks (bar {FURTHER_BAR})")
    sys.exit(one > at_most[0] or further > at_most[1])


if __name__ == "__main__":
    main()
