"""Our own model-labelled plays for themes, and negative examples to tell them from."""

import random
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Literal

_DATASETS = Path(__file__).parents[3] / "datasets"
FITS, CHECKS = _DATASETS / "theme-fits.txt", _DATASETS / "theme-checks.txt"
RULINGS, SAMPLES = _DATASETS / "theme-rulings.txt", _DATASETS / "theme-samples.txt"
TOPICS, STRETCHES = _DATASETS / "theme-topics.txt", _DATASETS / "theme-stretches.txt"
COINAGES = _DATASETS / "theme-coinages.txt"
FOLDS = 2

Plays = dict[str, list[str]]  # by theme


@dataclass(frozen=True)
class Pair:
    theme: str
    play: str
    source: Literal["fit", "near miss", "loose fit", "association", "stretch", "stray"]

    @property
    def fits(self) -> bool:
        return self.source not in ("near miss", "stray")

    @property
    def fold(self) -> int:
        return zlib.crc32(self.theme.encode()) % FOLDS


def lessons() -> list[Pair]:
    """Return every pair that the judge learns from."""
    pairs = []
    for theme, entries in _entries(RULINGS).items():
        bar = entries.index("|")
        pairs += [Pair(theme, play, "fit") for play in entries[:bar]]
        pairs += [Pair(theme, play, "near miss") for play in entries[bar + 1 :]]
    rng, known = random.Random(0), {(pair.theme, pair.play) for pair in pairs}
    loose = {theme: rng.sample(plays, 6) for theme, plays in fitting(FITS).items()}
    ruled = fitting(RULINGS)
    more = [Pair(theme, play, "loose fit") for theme, play in _each(loose)]
    topics = fitting(TOPICS)
    more += [Pair(theme, play, "association") for theme, play in _each(topics)]
    for path in STRETCHES, COINAGES:
        more += [Pair(theme, play, "stretch") for theme, play in _each(fitting(path))]
    # Strays from the rulings are the names, coinages and phrases that do not fit.
    for plays in (
        {t: p[:3] for t, p in loose.items()},
        {t: p[-3:] for t, p in ruled.items()},
        {t: p[:5] for t, p in topics.items()},
        fitting(COINAGES),
    ):
        more += [Pair(theme, play, "stray") for theme, play in _each(strays(plays, 1, seed=0))]
    return pairs + [pair for pair in more if (pair.theme, pair.play) not in known]


def fitting(path: Path) -> Plays:
    return {
        theme: [entry.partition("=")[0] for entry in takewhile("|".__ne__, entries)]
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


def _each(plays: Plays) -> Iterator[tuple[str, str]]:
    return ((theme, play) for theme in plays for play in plays[theme])


def _entries(path: Path) -> Plays:
    lines = (line.partition(":") for line in path.read_text("utf-8").splitlines())
    return {theme: plays.upper().split() for theme, _, plays in lines if not theme.startswith("#")}
