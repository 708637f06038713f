"""A delay that is part waiting, for a frame or a poll, and part work."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean

import click

floors_option = click.option(
    "--floors",
    type=(float, float, float),
    metavar="OTHER WORK WAIT",
    help="Fail past these, in place of the bars: the other figure and the delay's work, in"
    " yardsticks, and the delay's wait, in seconds. A quick processor shortens no wait.",
)


@dataclass(frozen=True)
class Delay:
    """All in seconds."""

    wait: float
    work: float
    yardstick: float

    @classmethod
    def average(cls, delays: Sequence["Delay"]) -> "Delay":
        yardstick = mean(delay.yardstick for delay in delays)
        work = yardstick * mean(delay.work / delay.yardstick for delay in delays)
        return cls(mean(delay.wait for delay in delays), work, yardstick)

    @property
    def yardsticks(self) -> float:
        return (self.wait + self.work) / self.yardstick

    @property
    def parts(self) -> str:
        return f"{self.work / self.yardstick:.2f} of work, and {self.wait:.3f} s of waiting"

    def exceeds(self, work: float, wait: float) -> bool:
        """Return whether it has more yardsticks of work, or more seconds of waiting."""
        return self.work / self.yardstick > work or self.wait > wait
