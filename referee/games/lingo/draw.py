"""The draw for who goes first."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

from referee.core.board import WILDCARD
from referee.core.game import Impossible, Seat


@dataclass(frozen=True)
class Draw:
    contenders: tuple[Seat, ...]
    letters: Mapping[Seat, str] = field(default_factory=dict)  # in this round

    @property
    def winner(self) -> Seat | None:
        return self.contenders[0] if len(self.contenders) == 1 else None

    def after(self, seat: Seat, letter: str) -> "Draw":
        """Whoever draws a blank draws again, and so do all who tie for the letter nearest Z."""
        if seat not in self.contenders or self.winner is not None:
            raise Impossible("That player is not in the draw.")
        if letter == WILDCARD:
            return Draw(self.contenders, {s: v for s, v in self.letters.items() if s != seat})
        letters = {**self.letters, seat: unicodedata.normalize("NFD", letter)[0]}
        if len(letters) < len(self.contenders):
            return Draw(self.contenders, letters)
        return Draw(tuple(s for s in self.contenders if letters[s] == max(letters.values())))
