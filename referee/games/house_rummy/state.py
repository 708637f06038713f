"""How a game of Rummy with playing cards stands."""

from dataclasses import dataclass
from typing import Literal

from referee.core import house_game as game
from referee.core.cards import Card
from referee.core.game import Seat
from referee.core.melds import Meld, MeldRuling, judge_meld, split_into_melds

HAND = 11
_MOST_TO_SPLIT = 16  # the search is exponential, and no hand is this large


@dataclass(frozen=True)
class Settings(game.Settings):
    wild: int = 7  # the rank, from 1 for aces to 13 for kings


@dataclass(frozen=True)
class Group:
    """Cards that lie together on the table, be they a meld or not."""

    cards: Meld
    seat: Seat  # who last changed it
    fresh: bool = True  # changed in this turn


@dataclass(frozen=True)
class State(game.HouseState):
    settings: Settings
    wild: int
    hands: tuple[int, ...]
    stock: int
    discards: tuple[Card, ...]  # from the bottom
    groups: tuple[Group, ...] = ()
    mover: Seat = 0
    drawn: Literal["stock", "discards", "assumed"] | None = None
    laid: int = 0  # in this turn
    # Discards that were on top when a draw went unseen, and so may really be in a hand.
    maybe_taken: tuple[Card, ...] = ()
    opening: bool = True  # until the first discard, or the card that the deal turns up, is known

    @property
    def top(self) -> Card | None:
        return self.discards[-1] if self.discards else None

    @property
    def on_table(self) -> tuple[Card, ...]:
        return tuple(card for group in self.groups for card in group.cards)


def judge_group(cards: Meld, state: State) -> MeldRuling:
    """Judge cards that lie together. They are good if they split into melds, which may touch."""
    wild, ranks = state.wild, state.settings.ranks
    ruling = judge_meld(cards, wild, ranks)
    if ruling.good or len(cards) > _MOST_TO_SPLIT or not cards:
        return ruling
    if melds := split_into_melds(cards, wild, ranks):
        rulings = [judge_meld(meld, wild, ranks) for meld in melds]
        return MeldRuling(rulings[0].kind, " ".join(ruling.words for ruling in rulings))
    return ruling
