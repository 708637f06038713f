"""What a deck and a tile set have in common, as things to retrain on."""

import shutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar, Generic, Literal, TypeAlias, TypeVar, cast

from scorekeeper.errors import Refused
from scorekeeper.retraining.examples import Example, Examples, Labels
from scorekeeper.retraining.splitting import FEWEST, Split, split
from scorekeeper.retraining.versions import Versions
from scorekeeper.wording import count
from vision.arrays import Picture, Points
from vision.errors import VisionError
from vision.labels import Plan

Kind: TypeAlias = Literal["deck", "tiles"]
_Models = TypeVar("_Models")


@dataclass(frozen=True)
class Marked:
    """How a model read one picture."""

    mistakes: list[tuple[Points, str]]  # where, and what it was
    doubts: int  # right, but unsure of a tile or loose around a card


class Subject(ABC, Generic[Labels]):
    kind: ClassVar[Kind]
    thing: ClassVar[str]
    fewest_things: ClassVar[int]
    how_to_add: ClassVar[str]
    examples: Examples[Labels]

    def __init__(self, key: str, name: str, folder: Path) -> None:
        self.key, self.name, self.folder = key, name, folder
        self.versions, self.run_folder = Versions(folder), folder / "run"

    @abstractmethod
    def count(self, labels: Labels) -> int:
        """The tiles or cards in a picture."""

    @abstractmethod
    def add_photo(self, picture: Picture, label: str) -> Example[Labels]:
        """Labels a photo and keeps it. `label` names the photo, if it is refused."""

    @abstractmethod
    def plan(self, parts: Split[Labels], length: float) -> Plan: ...

    @abstractmethod
    def marker(self, models: Path | None) -> Callable[[Picture, Labels], Marked]:
        """For the models in this folder, or the shipped ones."""

    def check_labels(self, example: Example[Labels]) -> None:
        """Raises `Refused` if a label names no class."""

    def settling(self) -> Iterator[float]:
        """Any slow work on the labels before a run, giving the share done as it goes."""
        return iter(())

    def settled_split(self) -> Split[Labels]:
        self.split()  # Any refusal comes before the wait.
        for _ in self.settling():
            pass
        return self.split()

    def usable(self) -> list[Example[Labels]]:
        return [example for example in self.examples.all() if self.count(example.labels)]

    def check_enough(self, examples: Sequence[Example[Labels]]) -> None:
        things = sum(self.count(example.labels) for example in examples)
        if len(examples) < FEWEST or things < self.fewest_things:
            raise Refused(
                f"{self.name} has too few examples: {count(len(examples), 'picture')} with "
                f"{count(things, self.thing)}, and it takes {FEWEST} with "
                f"{self.fewest_things} in all. {self.how_to_add}"
            )

    def split(self) -> Split[Labels]:
        """Raises `Refused` if the examples cannot be used as they are."""
        examples, history = self.usable(), self.versions.history
        self.check_enough(examples)
        for example in examples:
            self.check_labels(example)
            self.picture(example)
        learnt_here = history.in_use.learnt if history.in_use else ()
        return split(examples, history.learnt_elsewhere.union(learnt_here))

    def picture(self, example: Example[Labels]) -> Picture:
        try:
            return self.examples.picture(example)
        except VisionError as error:
            raise Refused(
                f"The picture {self.examples.path(example)} is missing or damaged: "
                f"drop the example {example.id}."
            ) from error

    def forget_examples(self) -> None:
        """A stopped run has nothing left to learn from, so it goes too."""
        self.examples.clear()
        shutil.rmtree(self.run_folder, ignore_errors=True)

    def _load(
        self, folder: Path | None, shipped: Callable[[], _Models], own: Callable[[Path], _Models]
    ) -> _Models:
        """Return the retrained models in `folder`, or the shipped ones if it is None."""
        if folder is None:
            return shipped()
        try:
            return cast(_Models, _cached(own, folder, folder.stat().st_mtime_ns))
        except (OSError, VisionError):
            raise Refused(
                f"The retrained model of {self.name} is missing or damaged: roll it back."
            ) from None


AnySubject: TypeAlias = Subject[Any]


@lru_cache(maxsize=4)
def _cached(load: Callable[[Path], object], folder: Path, changed_at: int) -> object:
    return load(folder)
