"""How a game of Mongoose stands, and where a card may go."""

from dataclasses import dataclass

from referee.core import house_game as game
from referee.core.cards import ACE, SUITS, Card, is_read, rank, rung, suit
from referee.core.game import Seat

CENTRE = tuple(SUITS)


@dataclass(frozen=True)
class Settings(game.Settings):
    next_rank_only: bool = False  # on a player's stack


@dataclass(frozen=True)
class Miss:
    """A play that was open and was not made."""

    seat: Seat
    card: Card
    pile: int
    top: Card | None  # None where an ace would have started the pile


@dataclass(frozen=True)
class Landing:
    seat: Seat
    card: Card
    pile: int
    wrong: bool = False  # it may not go there
    called: bool = False


@dataclass(frozen=True)
class CallRuling:
    """The ruling on a call of "Mongoose!"."""

    caller: Seat
    miss: Miss | None = None
    offender: Seat | None = None  # with no miss, it is the table that upheld the call
    given: int = 0


@dataclass(frozen=True)
class State(game.HouseState):
    settings: Settings
    face_down: tuple[int, ...]
    # Each player's face-up stack by seat, then the centre piles by suit. All from the bottom.
    piles: tuple[tuple[Card, ...], ...]
    mover: Seat = 0
    begun: bool = False  # whether the mover has played a card in this turn
    last: Landing | None = None
    misses: tuple[Miss, ...] = ()  # of this turn and the one before
    ruling: CallRuling | None = None  # until the next card

    @property
    def tops(self) -> tuple[Card, ...]:
        return tuple(pile[-1] for pile in self.piles if pile)

    def top(self, pile: int) -> Card | None:
        return self.piles[pile][-1] if self.piles[pile] else None

    def held(self, seat: Seat) -> int:
        return self.face_down[seat] + len(self.piles[seat])

    def centre_pile(self, card: Card) -> int:
        return len(self.seats) + CENTRE.index(suit(card))


def fits(state: State, card: Card, pile: int) -> bool | None:
    """Return whether a card may go on this pile, or None if that hangs on an unread card."""
    top = state.top(pile)
    if pile in state.seats and top is None:
        return False
    if not is_read(card):
        return None
    if pile not in state.seats and pile != state.centre_pile(card):
        return False
    if top is None:
        return rank(card) == ACE
    if not is_read(top):
        return None
    ranks = state.settings.ranks
    step = rung(rank(card), ranks) - rung(rank(top), ranks)
    return step > 0 if pile in state.seats and not state.settings.next_rank_only else step == 1


def open_play(state: State, seat: Seat, card: Card) -> Miss | None:
    """Return a play that this card has. The centre comes first: a card there is gone for good."""
    piles = (pile for pile in reversed(range(len(state.piles))) if pile != seat)
    pile = next((pile for pile in piles if fits(state, card, pile)), None)
    return None if pile is None else Miss(seat, card, pile, state.top(pile))
