"""`Subject`, the base of a deck or a tile set that can be retrained on."""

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
class Evaluation:
    """How a model read one picture."""

    mistakes: list[tuple[Points, str]]  # where, and what it was
    doubts: int  # right, but unsure of a tile or loose around a card


class Subject(ABC, Generic[Labels]):
    kind: ClassVar[Kind]
    thing: ClassVar[str]
    fewest_things: ClassVar[int]
    how_to_add: ClassVar[str]
    learns_from_examples: ClassVar[bool] = True
    examples: Examples[Labels]

    def __init__(self, key: str, name: str, folder: Path) -> None:
        self.key, self.name, self.folder = key, name, folder
        self.versions, self.run_folder = Versions(folder), folder / "run"

    @abstractmethod
    def count(self, labels: Labels) -> int:
        """Return the number of tiles or cards in a picture."""

    @abstractmethod
    def add_photo(self, picture: Picture, label: str) -> Example[Labels]:
        """Label a photo and keep it as an example. `label` names the photo in messages."""

    @abstractmethod
    def plan(self, parts: Split[Labels], length: float) -> Plan: ...

    @abstractmethod
    def evaluator(self, models: Path | None) -> Callable[[Picture, Labels], Evaluation]:
        """Return a function that tests the models in this folder, or the shipped ones if None."""

    def trials(self) -> Iterator[tuple[Picture, Labels]]:
        """Yield drawn pictures to test on, beside the examples that are kept back."""
        return iter(())

    def note_plan(self, plan: Plan, models: Path) -> None:
        """Write what must be remembered of a plan into the folder that its models will be in."""

    def is_outdated(self) -> bool:
        """Return whether the model in use is passed over, since what it learnt has changed."""
        return False

    def check_takes_examples(self) -> None:
        if not self.learns_from_examples:
            raise Refused(
                f"{self.name} learns only from the cards in its gallery: teach them under Decks."
            )

    def check_labels(self, example: Example[Labels]) -> None:
        """Raises `Refused` if a label names no class."""

    def refine_labels(self) -> Iterator[float]:
        """Do any slow work on the labels before a run, yielding the share done."""
        return iter(())

    def refined_split(self) -> Split[Labels]:
        self.split()  # Any refusal comes before the wait.
        for _ in self.refine_labels():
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
        """Return the examples to learn from and to test on, or refuse if they cannot be used."""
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
        """Delete every example, and any stopped run, which has nothing left to learn from."""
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
