"""What shedding games share: one pile, hands that are only counted, and a turn that goes round."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Self, TypeAlias, TypeVar

from referee.core.cards import Card
from referee.core.common import End, plus, seats_with, with_item
from referee.core.game import Action, Foul, Impossible, Seat, Standing, Verdict
from referee.core.house_game import Census, HouseGame, HouseState, OwnSettings, TurnAction, View

HAND = 7


@dataclass(frozen=True)
class Draw(TurnAction):
    """A player draws in place of playing."""

    seat: Seat | None = None
    plays: bool = False  # they keep the turn, to play the card just drawn


@dataclass(frozen=True)
class TakeBack:
    """The last play returns to its owner."""


@dataclass(frozen=True)
class Credit:
    """The last play was this player's, so all whose turn came first drew and passed."""

    player: Seat
    excused: bool = False


@dataclass(frozen=True)
class GoOut:
    """This player has no cards left, whatever the count, and wins."""

    player: Seat


@dataclass(frozen=True)
class Reshuffle:
    """All but the top of the pile becomes the draw pile."""


@dataclass(frozen=True)
class SetTable:
    """This card is on top, however it got there. What is None stays as it was."""

    card: Card
    mover: Seat | None = None
    hands: tuple[int, ...] | None = None
    direction: int | None = None


Shared: TypeAlias = Draw | TakeBack | Credit | Reshuffle | SetTable | GoOut
TAGS: Mapping[str, type[Shared]] = {
    "draw": Draw,
    "take-back": TakeBack,
    "credit": Credit,
    "reshuffle": Reshuffle,
    "set-table": SetTable,
    "go-out": GoOut,
}
Face: TypeAlias = tuple[str | None, str | None]  # the colour and the value that a card calls for


@dataclass(frozen=True)
class Force:
    """What is in force for the next play: the turn, what it must match, and any debt."""

    mover: Seat
    colour: str | None = None  # or suit. None lets any card follow
    value: str | None = None
    direction: int = 1
    owed: int = 0  # cards that the mover must draw in place of a turn
    drew: Seat | None = None  # who has just drawn, and may yet play that card

    def allows(self, colour: str | None, value: str | None) -> bool:
        return None in (colour, self.colour) or colour == self.colour or value == self.value


@dataclass(frozen=True)
class Laid:
    cards: tuple[Card, ...]
    seat: Seat | None  # None is a card turned up from the draw pile
    before: Force
    foul: Foul | None = None


@dataclass(frozen=True, kw_only=True)
class Round(HouseState):
    hands: tuple[int, ...]
    stock: int
    force: Force
    pile: tuple[Laid, ...] = ()  # from the bottom up

    @property
    def mover(self) -> Seat:
        return self.force.mover

    @property
    def last(self) -> Laid | None:
        return self.pile[-1] if self.pile else None

    @property
    def foul(self) -> Foul | None:
        return self.last.foul if self.last else None

    @property
    def fair(self) -> Self:
        """The table as it is once any foul card has been taken back."""
        return taken_back(self) if self.foul else self

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for laid in self.pile for card in laid.cards)

    @property
    def top_cards(self) -> tuple[Card, ...]:
        """The cards of the last play, and of the one that it answered."""
        return tuple(card for laid in self.pile[-2:] for card in laid.cards)

    @property
    def played(self) -> Seat | None:
        """Whose the top card is, unless it began the pile."""
        return self.pile[-1].seat if len(self.pile) > 1 else None

    @property
    def emptied(self) -> Seat | None:
        """Who, by the count, has just played their last card."""
        seat = self.last.seat if self.last else None
        return seat if seat is not None and not self.hands[seat] else None

    def beyond(self, seat: Seat, places: int = 1) -> Seat:
        return (seat + places * self.force.direction) % len(self.hands)


OwnRound = TypeVar("OwnRound", bound=Round)


class SheddingGame(HouseGame[OwnSettings, OwnRound, Action, View]):
    def with_turn(self, state: OwnRound, seat: Seat, action: Action) -> OwnRound:
        if state.foul:  # Its player took it back and went again, or else the next played on it.
            state = state.fair if state.fair.mover == seat else foul_accepted(state)
        if state.mover == seat:
            return state
        state = passed(state) if state.force.owed else state
        return replace(state, force=replace(state.force, mover=seat))

    def leaders(self, state: OwnRound) -> tuple[Seat, ...]:
        return seats_with(state.hands, min(state.hands))

    def ended(self, state: OwnRound, end: End) -> OwnRound:
        return super().ended(state.fair, end)

    def standing(self, state: OwnRound) -> Standing:
        return state.standing(state.fair.mover, state.fair.hands)

    def census(self, state: OwnRound) -> Census:
        return Census(state.cards, sum(state.hands) + state.stock)


def after(
    state: OwnRound,
    action: Draw | TakeBack | Reshuffle | SetTable | GoOut,
    face: Callable[[Card], Face],
) -> OwnRound:
    """Apply an action that means the same in every shedding game."""
    match action:
        case Draw():
            return _drawn(state.fair, action)
        case TakeBack():
            return taken_back(state)
        case Reshuffle():
            return _reshuffled(state.fair)
        case SetTable(card):
            return _set(state if state.cards[-1:] == (card,) else state.fair, action, *face(card))
        case GoOut(player):
            state = state.fair
            hands, stock = with_item(state.hands, player, 0), state.stock + state.hands[player]
            return replace(state, hands=hands, stock=stock, winners=(player,))


def out_of_turn(state: Round, seat: Seat | None) -> Foul | None:
    names, mover = state.players, state.force.mover
    if seat is None or seat in (mover, state.force.drew):
        return None
    return Foul("out-of-turn", f"It is {names[mover]}'s turn, not {names[seat]}'s.")


def played(state: OwnRound, laid: Laid, force: Force, watched: bool) -> Verdict[OwnRound]:
    """Lay a play. A lawful last card wins, unless the camera, which misses draws, counted it."""
    state = laid_on(state, laid, force)
    if state.emptied is not None and not (laid.foul or watched):
        state = replace(state, winners=(state.emptied,))
    return Verdict(state, (laid.foul,) if laid.foul else ())


def foul_accepted(state: OwnRound) -> OwnRound:
    """Return the table with its top card there to stay, even if that was a foul."""
    return replace(state, pile=(*state.pile[:-1], replace(state.pile[-1], foul=None)))


def _reshuffled(state: OwnRound) -> OwnRound:
    under = sum(len(laid.cards) for laid in state.pile[:-1])
    return replace(state, pile=state.pile[-1:], stock=state.stock + under)


def dealt(state: OwnRound, seat: Seat, cards: int) -> OwnRound:
    """Deal cards to a seat, shuffling the discards back if need be. There may be too few."""
    if cards > state.stock:
        state = _reshuffled(state)
    cards = min(cards, state.stock)
    return replace(state, hands=plus(state.hands, seat, cards), stock=state.stock - cards)


def passed(state: OwnRound) -> OwnRound:
    """Have the mover draw what they owe, or else one card, and pass the turn on."""
    force = state.force
    drew = None if force.owed else force.mover
    following = replace(force, mover=state.beyond(force.mover), owed=0, drew=drew)
    return replace(dealt(state, force.mover, force.owed or 1), force=following)


def _drawn(state: OwnRound, draw: Draw) -> OwnRound:
    """Apply a draw. Play goes on from whoever drew, since an earlier draw is easily missed."""
    if not state.pile:
        raise Impossible("Turn up the first card before anyone draws.")
    seat = state.force.mover if draw.seat is None else draw.seat
    state = replace(state, force=replace(state.force, mover=seat, drew=None))
    return dealt(state, seat, 1) if draw.plays else passed(state)


def laid_on(state: OwnRound, laid: Laid, force: Force) -> OwnRound:
    """Put a play on the pile. A hand that is counted too short for it has drawn unseen."""
    count, seat = len(laid.cards), laid.seat
    if seat is not None:
        state = dealt(state, seat, max(0, count - state.hands[seat]))
        state = replace(state, hands=plus(state.hands, seat, -count))
    else:
        state = state if state.stock >= count else _reshuffled(state)
        state = replace(state, stock=state.stock - count)
    if min(state.stock, *state.hands) < 0:
        raise Impossible("By my count there is no such card left. Count the hands again.")
    return replace(state, pile=(*state.pile, laid), force=force)


def taken_back(state: OwnRound) -> OwnRound:
    last = state.last
    if last is None or (last.seat is not None and len(state.pile) == 1):
        return state  # the cards under it have been shuffled away
    state = replace(state, pile=state.pile[:-1], force=last.before)
    if last.seat is None:
        return replace(state, stock=state.stock + len(last.cards))
    return replace(state, hands=plus(state.hands, last.seat, len(last.cards)))


def rewound(state: OwnRound, player: Seat) -> tuple[OwnRound, tuple[Card, ...]]:
    """Return the table just before `player` made the last play, and the cards of that play."""
    if state.played is None:
        raise Impossible("Nobody has played on this pile yet.")
    cards, state = state.pile[-1].cards, taken_back(state)
    if state.force.drew != player:
        while state.force.mover != player:
            state = passed(state)
    return state, cards


def _set(state: OwnRound, table: SetTable, colour: str | None, value: str | None) -> OwnRound:
    """Apply `SetTable`. Its card calls for `colour` and `value`, unless it was on top already."""
    size, force = len(state.cards) + sum(state.hands) + state.stock, state.force
    if table.direction not in (None, 1, -1):
        raise Impossible("Play goes one way round the table, or the other.")
    mover = force.mover if table.mover is None else table.mover
    force = replace(force, mover=mover, direction=table.direction or force.direction)
    state = replace(state, force=replace(force, owed=0, drew=None))
    if state.cards[-1:] != (table.card,):
        owner = state.beyond(mover, -1)
        seat = owner if state.pile and state.hands[owner] > 1 else None
        force = replace(state.force, colour=colour, value=value)
        state = laid_on(state, Laid((table.card,), seat, state.force), force)
    state = foul_accepted(state)
    if table.hands is None:
        return state
    if len(table.hands) != len(state.hands) or min(table.hands) < 1:
        raise Impossible("Give each player's number of cards: one or more.")
    if sum(table.hands) + len(state.cards) > size:
        state = _reshuffled(state)
    stock = size - sum(table.hands) - len(state.cards)
    if stock < 0:
        raise Impossible(f"That is more than the {size} cards in play. Count the hands again.")
    return replace(state, hands=table.hands, stock=stock)
