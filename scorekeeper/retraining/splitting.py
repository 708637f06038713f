"""Splitting examples into those to train on and those held out for testing."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Generic

from scorekeeper.retraining.examples import Example, Labels

FEWEST = 3  # two to learn from, and one to test on
_TESTED, _MOST_TESTED = 0.25, 0.5  # shares of the pictures
_ENOUGH = 30


@dataclass(frozen=True)
class Split(Generic[Labels]):
    learnt: list[Example[Labels]]
    tested: list[Example[Labels]]


def split(examples: Sequence[Example[Labels]], seen: Collection[str] = ()) -> Split[Labels]:
    """Hold out whole games where there are enough of them, and otherwise single photos.

    `seen` is what the model in use learnt from. That would flatter it, so it is held out last.
    """
    sources: dict[str, list[Example[Labels]]] = defaultdict(list)
    for example in examples:
        sources[example.source].append(example)
    wanted, room = min(_TESTED * len(examples), _ENOUGH), _MOST_TESTED * len(examples)
    tested: set[str] = set()
    for groups in (list(sources.values()), [[example] for example in examples]):
        tested = set()
        for group in sorted(
            groups, key=lambda g: (any(e.id in seen for e in g), _stable_hash(g[0].id))
        ):
            if len(tested) < wanted and len(tested) + len(group) <= room:
                tested |= {example.id for example in group}
        if len(tested) >= wanted:
            break
    return Split(
        [e for e in examples if e.id not in tested], [e for e in examples if e.id in tested]
    )


def _stable_hash(id: str) -> bytes:
    """Return a sort key that shuffles the examples the same way each time."""
    return hashlib.sha256(id.encode()).digest()


def keeps_games_apart(parts: Split[Labels]) -> bool:
    """Return whether no game has pictures on both sides of the split."""
    return not {e.source for e in parts.learnt} & {e.source for e in parts.tested}
