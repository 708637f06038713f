"""Our own model-labelled plays for themes, and negative examples to tell them from."""

import random
from pathlib import Path

_DATASETS = Path(__file__).parents[3] / "datasets"
FITS, CHECKS = _DATASETS / "theme-fits.txt", _DATASETS / "theme-checks.txt"

Plays = dict[str, list[str]]  # by theme


def fitting(path: Path) -> Plays:
    return {
        theme: [entry.partition("=")[0] for entry in entries]
        for theme, entries in _entries(path).items()
    }


def respellings(path: Path) -> dict[str, str]:
    """Return a phonetic spelling for each play that has one."""
    pairs = (entry.partition("=") for entries in _entries(path).values() for entry in entries)
    return {word: spelling for word, _, spelling in pairs if spelling}


def strays(fits: Plays, times: int, seed: int) -> Plays:
    """Return negative examples, drawn from other themes' plays. A few do fit, by luck."""
    rng, pool = random.Random(seed), [play for plays in fits.values() for play in plays]
    return {
        theme: rng.sample([play for play in pool if play not in plays], times * len(plays))
        for theme, plays in fits.items()
    }


def _entries(path: Path) -> Plays:
    lines = (line.partition(":") for line in path.read_text("utf-8").splitlines())
    return {theme: plays.upper().split() for theme, _, plays in lines if not theme.startswith("#")}
