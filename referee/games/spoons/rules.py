"""Spoons. A round is judged on the four cards shown, and on who grabbed first and last."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from referee.core import house_game as game
from referee.core.cards import Card, is_read, rank
from referee.core.common import End, check_seats, winners_of
from referee.core.game import Foul, Impossible, Seat, Standing, Verdict
from referee.core.house_game import Census, HouseGame
from referee.core.turns import next_seat

HAND = 4


@dataclass(frozen=True)
class Settings(game.Settings):
    phones: bool = False  # are the spoons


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


Action: TypeAlias = Grab | Show | Out | End


@dataclass(frozen=True)
class Round:
    number: int = 1
    dealer: Seat = 0
    grabbed: tuple[Seat, ...] = ()  # in order
    shown: tuple[Card, ...] = ()
    four: bool | None = None  # None until the cards tell
    out: Seat | None = None


@dataclass(frozen=True)
class State:
    settings: Settings
    playing: tuple[Seat, ...]
    now: Round = field(default_factory=Round)
    past: tuple[Round, ...] = ()
    winners: tuple[Seat, ...] | None = None

    @property
    def on_show(self) -> Round:
        """The last round's cards lie there until something happens in this one."""
        begun = self.now.grabbed or self.now.shown
        return self.now if begun or not self.past else self.past[-1]

    @property
    def spoons(self) -> int:
        """Those still to be had."""
        return len(self.playing) - 1 - len(self.now.grabbed)


def four_of_a_kind(cards: tuple[Card, ...]) -> bool | None:
    """None if it hangs on a card that was not read."""
    if len({rank(card) for card in cards if is_read(card)}) > 1:
        return False
    return True if len(cards) == HAND and is_read(*cards) else None


class Spoons(HouseGame[Settings, State, Action, State]):
    name = "spoons"
    title = "Spoons"
    players = range(4, 13)
    most_packs = 3
    actions: Mapping[str, type[Action]] = {"grab": Grab, "show": Show, "out": Out, "end": End}

    def deal(self, settings: Settings) -> State:
        return State(settings, tuple(range(len(settings.players))))

    def apply(self, state: State, action: Action) -> Verdict[State]:
        players = state.settings.players
        if state.winners is not None:
            raise Impossible("The game is over.")
        if isinstance(action, End):
            return Verdict(replace(state, winners=winners_of(action, players, state.playing)))
        if isinstance(action, Show):
            return _shown(state, action)
        check_seats(players, action.seat)
        if action.round != state.now.number:
            raise Impossible(f"This is round {state.now.number}, not round {action.round}.")
        if action.seat not in state.playing:
            raise Impossible(f"{players[action.seat]} is out.")
        if isinstance(action, Out):
            return Verdict(_without(state, action.seat))
        return Verdict(_grabbed(state, action.seat))

    def standing(self, state: State) -> Standing:
        players = state.settings.players
        return Standing(players, tuple(range(len(players))), winners=state.winners)

    def view(self, state: State, seat: Seat | None) -> State:
        return state

    def open_actions(self, state: State, seat: Seat) -> frozenset[type[Action]]:
        """Where phones are the spoons, only those who are out may rule on a hand."""
        if state.winners is not None:
            return frozenset()
        if not state.settings.phones:
            return frozenset({Show, Out} if seat in state.playing else {Show})
        if state.spoons and seat in state.playing and seat not in state.now.grabbed:
            return frozenset({Grab})
        return frozenset({Show} if state.now.grabbed and seat not in state.playing else ())

    def census(self, state: State) -> Census:
        shown = state.on_show.shown
        return Census(shown, self.size(state.settings) - len(shown))


SPOONS = Spoons()


def _grabbed(state: State, seat: Seat) -> State:
    now = state.now
    if seat in now.grabbed:
        raise Impossible(f"{state.settings.players[seat]} has a spoon already.")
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
        first = state.settings.players[now.grabbed[0]]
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
    return State(state.settings, playing, following, past, playing if len(playing) == 1 else None)
