"""Undoing a shell's sort of a wildcard, which puts `turn10` before `turn2`."""

import glob
import os
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from tableside._inputs import in_natural_order

# Nobody types this many names in a shell's order on purpose.
_TOO_MANY_TO_TYPE = 10
# With fewer than this, a typed order is too likely to be a shell's by chance.
_FEWEST_TO_TELL = 4
_PUNCTUATION = re.compile(r"[\W_]")
_COLLATIONS: tuple[Callable[[str], str], ...] = (
    str,  # the C locale
    str.casefold,
    lambda name: _PUNCTUATION.sub(" ", name.casefold()),  # punctuation before digits, as in ICU
    lambda name: _PUNCTUATION.sub("", name.casefold()),  # punctuation ignored, as in glibc
)


def in_game_order(paths: Sequence[Path]) -> list[Path]:
    """Return the paths, with each series that a shell plainly expanded sorted by its numbers."""
    return [
        path
        for series in _series(paths)
        for path in (in_natural_order(series) if _is_plainly_expanded(series) else series)
    ]


def may_be_in_shell_order(paths: Sequence[Path]) -> bool:
    """Return whether some series is out of the order of its numbers, just as a shell puts it."""
    return any(map(_is_sorted_as_text, _series(paths)))


def _shared_start(names: Sequence[str]) -> str:
    return os.path.commonprefix(names)  # noqa: RUF071 - A wildcard works letter by letter.


def _series(paths: Sequence[Path]) -> Iterator[list[Path]]:
    """Yield each run of paths that are alike up to the first number that is not common to all."""
    shared = len(_shared_start([str(path) for path in paths]))
    for _, run in groupby(paths, lambda path: _up_to_number(path, shared)):
        yield list(run)


def _up_to_number(path: Path, shared: int) -> str:
    return re.split(r"\d", str(path)[shared:])[0].casefold()


def _is_sorted_as_text(series: list[Path]) -> bool:
    names = [str(path) for path in series]
    if len(set(names)) < len(names) or in_natural_order(series) == series:
        return False
    return any(names == sorted(names, key=collation) for collation in _COLLATIONS)


def _is_plainly_expanded(series: list[Path]) -> bool:
    if len(series) < _FEWEST_TO_TELL or not _is_sorted_as_text(series):
        return False
    return len(series) >= _TOO_MANY_TO_TYPE or _is_all_that_matches(series)


def _is_all_that_matches(series: list[Path]) -> bool:
    """Return whether the narrowest wildcard for these paths finds no others."""
    names = [str(path) for path in series]
    start, end = _shared_start(names), _shared_start([name[::-1] for name in names])[::-1]
    return set(map(Path, glob.glob(f"{glob.escape(start)}*{glob.escape(end)}"))) == set(series)
