"""Proposes which plays fit a theme, and says how it read them and why."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from scorekeeper.themes.entailment import Deberta, Entailment
from scorekeeper.themes.lexicon import Lexicon
from scorekeeper.themes.readings import Doubles
from scorekeeper.themes.reasons import reason
from scorekeeper.themes.shipped import GRAPH, LEXICON, TABLE, TUNING, WEIGHTS
from scorekeeper.themes.spelling import WILDCARD
from scorekeeper.themes.table import WordTable
from scorekeeper.themes.witness import Finding, Witness

UNDECIDED = 0.5  # for what the judge cannot read
_SUREST = 6.0  # in log odds, so that no chance is shown as 0% or 100%


@dataclass(frozen=True)
class Opinion:
    reading: str
    chance: float  # that the play fits, starting from even odds
    confident: bool = False  # sure enough to score with nobody claiming it
    reason: str = ""  # in a few words, if there is one

    @property
    def related(self) -> bool:
        return self.chance > UNDECIDED


class Weights(msgspec.Struct, frozen=True):
    """A small net from DeBERTa's answer and the evidence to the log odds of a fit."""

    hidden: list[list[float]]  # for each unit, its slopes and then its intercept
    output: list[float]  # over the units, the inputs and 1
    confident: float  # the log odds from which a play scores unclaimed

    def log_odds(self, inputs: Doubles) -> Doubles:
        padded = np.pad(inputs, ((0, 0), (0, 1)), constant_values=1)
        units = np.tanh(padded @ np.array(self.hidden).T)
        odds: Doubles = np.hstack([units, padded]) @ self.output
        return odds


def inputs_of(finding: Finding, entailed: float) -> list[float]:
    return [entailed / _SUREST, *map(float, finding.evidence)]


class Judge:
    """Gives opinions on plays. It is immutable, so threads can share it."""

    def __init__(self, folder: Path) -> None:
        lexicon = Lexicon.load(LEXICON)
        self._witness = Witness(folder, WordTable.load(TABLE), lexicon)
        self._entailment = Entailment(Deberta(folder, lexicon.pieces), GRAPH, TUNING)
        self._weights = msgspec.json.decode(WEIGHTS.read_bytes(), type=Weights)

    def opinions(self, theme: str, plays: Sequence[str]) -> list[Opinion]:
        """Judge each play: its tiles, with `*` for a wildcard, or a reading with spaces."""
        findings = self._witness.findings(theme, plays)
        premises = [finding.premise for finding in findings if finding]
        entailed = iter(self._entailment.log_odds(theme, premises))
        return [
            self._opinion(play, finding, next(entailed)) if finding else Opinion(play, UNDECIDED)
            for play, finding in zip(plays, findings, strict=True)
        ]

    def _opinion(self, play: str, finding: Finding, entailed: float) -> Opinion:
        (odds,) = self._weights.log_odds(np.array([inputs_of(finding, entailed)])).tolist()
        # Some reading of ***** fits any theme, and the weights have met no wildcard.
        luck = finding.reading.luck if WILDCARD in play else 0
        return Opinion(
            finding.reading.shown.upper(),
            round(1 / (1 + math.exp(-np.clip(odds, -_SUREST, _SUREST))), 4),
            odds - luck >= self._weights.confident,
            reason(finding, fits=odds > 0),
        )
