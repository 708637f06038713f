"""Spoons. A round is judged on the four cards shown, and on who grabbed first and last."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from referee.core import house_game as game
from referee.core.cards import Card, is_read, rank
from referee.core.game import Foul, Impossible, Seat, Verdict
from referee.core.turns import next_seat

HAND = 4


@dataclass(frozen=True)
class Settings(game.Settings):
    phones: bool = False  # the phones stand in for the spoons


@dataclass(frozen=True)
class Grab:
    seat: Seat
    round: int


@dataclass(frozen=True)
class Show:
    """The hand of whoever grabbed first."""

    cards: tuple[Card, ...] = ()
    four: bool | None = None  # the table's word, for cards that nobody names
    excused: bool = False
    stray: bool = False  # they may be anyone's, so they cannot put the first player out


@dataclass(frozen=True)
class Out:
    """The round ends with this player out, whatever the referee saw of it."""

    seat: Seat
    round: int


Action: TypeAlias = Grab | Show | Out


@dataclass(frozen=True)
class Round:
    number: int = 1
    dealer: Seat = 0
    grabbed: tuple[Seat, ...] = ()  # in order
    shown: tuple[Card, ...] = ()
    four: bool | None = None  # None until the cards tell
    out: Seat | None = None


@dataclass(frozen=True)
class State(game.HouseState):
    settings: Settings
    playing: tuple[Seat, ...]
    now: Round = field(default_factory=Round)
    past: tuple[Round, ...] = ()

    @property
    def on_show(self) -> Round:
        """The round whose cards lie there: the last, until something happens in this one."""
        begun = self.now.grabbed or self.now.shown
        return self.now if begun or not self.past else self.past[-1]

    @property
    def spoons(self) -> int:
        """How many spoons are still to be had."""
        return len(self.playing) - 1 - len(self.now.grabbed)


def four_of_a_kind(cards: tuple[Card, ...]) -> bool | None:
    """Return whether these are four of a kind, or None if that hangs on an unread card."""
    if len({rank(card) for card in cards if is_read(card)}) > 1:
        return False
    return True if len(cards) == HAND and is_read(*cards) else None


class Spoons(game.HouseGame[Settings, State, Action, State]):
    name = "spoons"
    title = "Spoons"
    players = range(4, 13)
    most_packs = 3
    tags: Mapping[str, type[Action]] = {"grab": Grab, "show": Show, "out": Out}

    def cards_needed(self, settings: Settings) -> int:
        return HAND * len(settings.players) + 1  # one to draw, or no hand could change

    def deal(self, settings: Settings) -> State:
        return State(settings, tuple(range(len(settings.players))))

    def play(self, state: State, action: Action) -> Verdict[State]:
        if isinstance(action, Show):
            return _shown(state, action)
        if action.round != state.now.number:
            raise Impossible(f"This is round {state.now.number}, not round {action.round}.")
        if action.seat not in state.playing:
            raise Impossible(f"{state.players[action.seat]} is out.")
        if isinstance(action, Out):
            return Verdict(_without(state, action.seat))
        return Verdict(_grabbed(state, action.seat))

    def leaders(self, state: State) -> tuple[Seat, ...]:
        return state.playing

    def allowed(self, state: State, seat: Seat) -> Iterable[type[Action]]:
        """Where phones are the spoons, only those who are out may rule on a hand."""
        if not state.settings.phones:
            return (Show, Out) if seat in state.playing else (Show,)
        if state.spoons and seat in state.playing and seat not in state.now.grabbed:
            return (Grab,)
        return (Show,) if state.now.grabbed and seat not in state.playing else ()

    def census(self, state: State) -> game.Census:
        shown = state.on_show.shown
        return game.Census(shown, self.size(state.settings) - len(shown))


def _grabbed(state: State, seat: Seat) -> State:
    now = state.now
    if seat in now.grabbed:
        raise Impossible(f"{state.players[seat]} has a spoon already.")
    if not state.spoons:
        raise Impossible("Too late: the spoons are gone.")
    if not now.grabbed and not now.four:  # Cards that lay there before are nobody's claim.
        now = Round(now.number, now.dealer)
    return _judged(replace(state, now=replace(now, grabbed=(*now.grabbed, seat))))


def _shown(state: State, show: Show) -> Verdict[State]:
    if len(show.cards) != HAND and (show.cards or show.four is None):
        raise Impossible("Show the four cards of one hand.")
    four = True if show.excused else four_of_a_kind(show.cards)
    four = show.four if four is None else four
    now = replace(state.now, shown=show.cards, four=four or None if show.stray else four)
    fouls: tuple[Foul, ...] = ()
    if now.four is False and now.grabbed:
        first = state.players[now.grabbed[0]]
        fouls = (Foul("false-grab", f"{first} grabbed first without four of a kind, and is out."),)
    return Verdict(_judged(replace(state, now=now)), fouls)


def _judged(state: State) -> State:
    now = state.now
    if now.four is False and now.grabbed:
        return _without(state, now.grabbed[0])
    if now.four and not state.spoons:
        return _without(state, next(seat for seat in state.playing if seat not in now.grabbed))
    return state


def _without(state: State, out: Seat) -> State:
    playing, now = tuple(seat for seat in state.playing if seat != out), state.now
    following = Round(now.number + 1, next_seat(now.dealer, playing))
    past = (*state.past, replace(now, out=out))
    winners = playing if len(playing) == 1 else None
    return State(state.settings, playing, following, past, winners=winners)
