"""One net's part of a run."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from vision.labels import Progress
from vision.training.loop import Course, OnStep

Report: TypeAlias = Callable[[Progress], None]


@dataclass(frozen=True)
class Stage:
    net: str
    title: str
    steps: int
    peak_rate: float
    span: tuple[float, float]  # the shares of the run's time at which it starts and ends

    def course(self, length: float, round_: int) -> Course:
        return Course(self.net, max(2, round(self.steps * length)), self.peak_rate, round_)

    def reporter(self, course: Course, report: Report) -> OnStep:
        start, end = self.span
        return lambda done, _: report(
            Progress(self.title, start + (end - start) * done / course.steps)
        )
