"""Reads a turn's plays, and gathers all that the judge weighs about each but DeBERTa's answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from scorekeeper.themes.encoder import Encoder
from scorekeeper.themes.evidence import Evidence, Examiner, Subject
from scorekeeper.themes.interpreter import Interpreter, Reading, pieces_of
from scorekeeper.themes.lexicon import Lexicon
from scorekeeper.themes.lists import built_in
from scorekeeper.themes.similarity import Similarity
from scorekeeper.themes.spelling import Speller
from scorekeeper.themes.table import WordTable


@dataclass(frozen=True)
class Finding:
    reading: Reading
    premise: str  # for DeBERTa
    evidence: Evidence
    kind: str  # what the theme asks for, if it names a kind of thing: "fruit"


class Witness:
    def __init__(self, folder: Path, table: WordTable, lexicon: Lexicon) -> None:
        speller, rarities = Speller(table.words), table.rarities.astype(np.float64)
        self._similarity = similarity = Similarity(table, speller, Encoder(folder))
        self._interpreter = Interpreter(speller, rarities, lexicon, similarity)
        self._examiner = Examiner(table, speller, lexicon, similarity, built_in())

    def findings(self, theme: str, plays: Sequence[str]) -> list[Finding | None]:
        """Return a finding for each play, or None where it or the theme cannot be read."""
        if not (understood := self._similarity.theme(theme)):
            return [None] * len(plays)
        subject = self._examiner.subject(understood)
        return [self._finding(subject, pieces_of(play)) for play in plays]

    def _finding(self, subject: Subject, pieces: list[str]) -> Finding | None:
        if not pieces:
            return None
        reading = self._interpreter.read(subject.theme, pieces)
        gloss = self._examiner.gloss(subject, reading)
        evidence = self._examiner.evidence(subject, reading, gloss)
        # To the nets, any two words of one foreign language are alike.
        if (evidence.is_unknown or reading.language) and not subject.theme.in_table.any():
            return None
        premise = f"{reading.meaning}, {gloss}" if gloss else reading.meaning
        return Finding(reading, premise, evidence, subject.kind)
