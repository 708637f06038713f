"""Dealing the theme cards."""

from dataclasses import dataclass, replace
from itertools import chain

from referee.core.game import Seat


@dataclass(frozen=True)
class Themes:
    """Each first player has a pile, so that a pass put in later changes nobody else's themes."""

    deck: tuple[str, ...]
    piles: int
    held: tuple[int, ...] = ()  # each seat's place in the deck
    dealt: frozenset[int] = frozenset()

    def of(self, seat: Seat) -> str | None:
        return self.deck[self.held[seat]] if self.deck else None

    @property
    def undealt(self) -> tuple[str, ...]:
        return tuple(theme for place, theme in enumerate(self.deck) if place not in self.dealt)

    def with_next(self, seat: Seat) -> "Themes":
        """No theme comes twice until all have come once. A seat just past the last is a new one."""
        if not self.deck:
            return self
        dealt = self.dealt if len(self.dealt) < len(self.deck) else frozenset(self.held)
        pile = range(seat, len(self.deck), self.piles) if seat < self.piles else ()
        place = next((n for n in chain(pile, range(len(self.deck))) if n not in dealt), 0)
        held = (*self.held[:seat], place, *self.held[seat + 1 :])
        return replace(self, held=held, dealt=dealt | {place})
