"""Which examples to learn from, and which to keep back for the gate."""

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
    """Whole games are kept back where there are enough of them, and otherwise whole photos.

    `seen` is what the model in use learnt from. That would flatter it, so it is kept back last.
    """
    sources: dict[str, list[Example[Labels]]] = defaultdict(list)
    for example in examples:
        sources[example.source].append(example)
    wanted, room = min(_TESTED * len(examples), _ENOUGH), _MOST_TESTED * len(examples)
    tested: set[str] = set()
    for groups in (list(sources.values()), [[example] for example in examples]):
        tested = set()
        for group in sorted(groups, key=lambda g: (any(e.id in seen for e in g), _lot(g[0].id))):
            if len(tested) < wanted and len(tested) + len(group) <= room:
                tested |= {example.id for example in group}
        if len(tested) >= wanted:
            break
    return Split(
        [e for e in examples if e.id not in tested], [e for e in examples if e.id in tested]
    )


def _lot(id: str) -> bytes:
    """Random, but the same each time."""
    return hashlib.sha256(id.encode()).digest()


def by_game(parts: Split[Labels]) -> bool:
    """Whether no game has pictures on both sides."""
    return not {e.source for e in parts.learnt} & {e.source for e in parts.tested}
