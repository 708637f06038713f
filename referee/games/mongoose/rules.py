"""Mongoose: be rid of every card. A missed play is kept quiet until somebody calls it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from typing import TypeAlias

from referee.core.cards import ACE, Card, card_words, is_read
from referee.core.common import End, plus, seats_with, with_item
from referee.core.game import Foul, Impossible, Seat, Standing, Verdict
from referee.core.house_game import Census, HouseGame, TurnAction
from referee.core.turns import dealt_evenly, next_seat
from referee.games.mongoose.setting import set_table
from referee.games.mongoose.state import (
    CENTRE,
    CallRuling,
    Landing,
    Settings,
    State,
    fits,
    open_play,
)

PENALTY = 2

FALSE_CALL = Foul("false-call", "No play was missed, so no cards change hands.")


@dataclass(frozen=True)
class Play(TurnAction):
    """The mover's face-up card if it is that one, and otherwise their next face-down card.

    The last card again means that it has been moved to this pile.
    """

    card: Card
    pile: int | None = None  # as in `State.piles`; None for the centre pile of its suit
    face_up: bool = False  # said outright, for a face-up card that was never read
    excused: bool = False


@dataclass(frozen=True)
class TurnOver:
    """A face-up stack becomes the face-down one. A draw from no cards implies it."""

    seat: Seat


@dataclass(frozen=True)
class Call:
    seat: Seat
    excused: bool = False


@dataclass(frozen=True)
class SetTable:
    """How things lie as a turn begins. What is left out stays as it is."""

    mover: Seat
    cards: tuple[Card, ...] = ()  # the top of each of these piles
    piles: tuple[int, ...] = ()
    face_down: tuple[int, ...] = ()


Action: TypeAlias = Play | TurnOver | Call | SetTable


class Mongoose(HouseGame[Settings, State, Action, State]):
    name = "mongoose"
    title = "Mongoose"
    players = range(2, 5)
    needs_ranks = (ACE,)
    tags: Mapping[str, type[Action]] = {
        "play": Play,
        "turn-over": TurnOver,
        "call": Call,
        "set-table": SetTable,
    }
    after_the_end = (SetTable, End)

    def deal(self, settings: Settings) -> State:
        seats = len(settings.players)
        piles = ((),) * (seats + len(CENTRE))
        return State(settings, dealt_evenly(self.size(settings), seats), piles)

    def play(self, state: State, action: Action) -> Verdict[State]:
        match action:
            case Play():
                return _play(state, action)
            case TurnOver(seat):
                return Verdict(_turned_over(state, seat))
            case Call():
                return _call(state, action)
            case SetTable():
                return Verdict(set_table(state, action.mover, _tops(action), action.face_down))

    def with_turn(self, state: State, seat: Seat, action: Action) -> State:
        return state if seat == state.mover else replace(state, mover=seat, begun=False)

    def leaders(self, state: State) -> tuple[Seat, ...]:
        held = [state.held(seat) for seat in state.seats]
        return seats_with(held, min(held))

    def standing(self, state: State) -> Standing:
        return state.standing(state.mover)

    def view(self, state: State, seat: Seat | None) -> State:
        return replace(state, misses=())  # spotting them is the game

    def allowed(self, state: State, seat: Seat) -> Iterable[type[Action]]:
        yield SetTable
        if seat == state.mover:
            yield Play
        if state.last:
            yield Call
        if state.piles[seat] and not state.face_down[seat]:
            yield TurnOver

    def census(self, state: State) -> Census:
        return Census(tuple(chain.from_iterable(state.piles)), sum(state.face_down))


def to_play(state: State, card: Card) -> State:
    """Skip any player whose only card is another: to turn that over looks like doing nothing."""
    for _ in state.seats:
        seat, only = state.mover, state.top(state.mover)
        if state.held(seat) > 1 or only is None or only == card or not is_read(only, card):
            break
        state = _turn_ended(_noting(state, seat, only), seat)
    return state


def was_moved(state: State, card: Card) -> bool:
    last = state.last
    return bool(last and is_read(card) and last.card == card == state.top(last.pile))


def _play(state: State, play: Play) -> Verdict[State]:
    card, pile = play.card, play.pile
    if pile is None:
        if not is_read(card):
            raise Impossible("Which centre pile did the unread card go on?")
        pile = state.centre_pile(card)
    if pile not in range(len(state.piles)):
        raise Impossible("There is no such pile.")
    last = state.last
    if last and was_moved(state, card) and not (last.pile == state.mover != last.seat):
        return _move(state, last, pile, play.excused)
    state = to_play(state, card)
    seat, top = state.mover, state.top(state.mover)
    if top and (play.face_up or (card == top and is_read(card))):
        state = _lifted(state, seat)
    else:
        if top and not state.begun:
            state = _noting(state, seat, top)
        state = _drawn(state, seat)
    return _land(state, Landing(seat, card, pile), play.excused)


def _move(state: State, last: Landing, pile: int, excused: bool) -> Verdict[State]:
    misses = tuple(miss for miss in state.misses if miss.card != last.card)
    lifted = replace(_lifted(state, last.pile), misses=misses, mover=last.seat)
    verdict = _land(lifted, replace(last, pile=pile), excused)
    if not last.called:
        return verdict
    # Putting a card right after paying for it does not win the turn back.
    after = replace(verdict.state, mover=state.mover, begun=state.begun, misses=misses)
    return Verdict(after, verdict.fouls)


def _land(state: State, landing: Landing, excused: bool) -> Verdict[State]:
    seat, card, pile = landing.seat, landing.card, landing.pile
    wrong = pile != seat and not excused and fits(state, card, pile) is False
    fouls = (_misplaced(state, card, pile),) if wrong else ()
    if pile == seat:
        state = _noting(state, seat, card)
    piles = with_item(state.piles, pile, (*state.piles[pile], card))
    state = replace(state, piles=piles, begun=True, last=replace(landing, wrong=wrong), ruling=None)
    if pile == seat:
        return Verdict(_turn_ended(state, seat))
    return Verdict(state if wrong or state.held(seat) else replace(state, winners=(seat,)), fouls)


def _misplaced(state: State, card: Card, pile: int) -> Foul:
    cannot = f"{card_words(card).capitalize()} cannot go there"
    if pile not in state.seats:
        return Foul("centre-order", f"{cannot}: a centre pile is one suit, in order from its ace.")
    top = state.top(pile)
    if top is None:
        return Foul("no-stack", f"{cannot}: that player has no face-up card to beat.")
    needed = "the next rank above" if state.settings.next_rank_only else "a rank higher than"
    return Foul("not-higher", f"{cannot}: it takes {needed} {card_words(top)}.")


def _noting(state: State, seat: Seat, card: Card) -> State:
    miss = open_play(state, seat, card)
    return replace(state, misses=(*state.misses, miss)) if miss else state


def _turn_ended(state: State, seat: Seat) -> State:
    """Pass the turn on. A missed play can be called until the turn after it is over."""
    misses = tuple(miss for miss in state.misses if miss.seat == seat)
    return replace(state, mover=next_seat(seat, state.seats), begun=False, misses=misses)


def _lifted(state: State, pile: int) -> State:
    return replace(state, piles=with_item(state.piles, pile, state.piles[pile][:-1]))


def _drawn(state: State, seat: Seat) -> State:
    if not state.held(seat):
        raise Impossible(f"{state.players[seat]} has no card left. Move the last one.")
    if not state.face_down[seat]:
        state = _turned_over(state, seat)
    return replace(state, face_down=plus(state.face_down, seat, -1))


def _turned_over(state: State, seat: Seat) -> State:
    face_down = plus(state.face_down, seat, len(state.piles[seat]))
    return replace(state, face_down=face_down, piles=with_item(state.piles, seat, ()))


def _call(state: State, call: Call) -> Verdict[State]:
    caller, last = call.seat, state.last
    miss = next((miss for miss in reversed(state.misses) if miss.seat != caller), None)
    if miss:
        offender = miss.seat
    elif call.excused:
        offender = last.seat if last and last.seat != caller else next_seat(caller, state.seats, -1)
    elif state.ruling and state.ruling.offender is not None:
        raise Impossible(f"{state.players[state.ruling.caller]} called it first.")
    else:
        fouls = (FALSE_CALL,) if is_read(*state.tops) else ()
        return Verdict(replace(state, ruling=CallRuling(caller)), fouls)
    given = min(PENALTY, state.held(caller))
    from_face_up = max(0, given - state.face_down[caller])
    state = replace(
        state,
        face_down=plus(plus(state.face_down, caller, from_face_up - given), offender, given),
        piles=with_item(state.piles, caller, state.piles[caller][from_face_up:]),
        last=last and replace(last, called=last.called or last.seat == offender),
        misses=tuple(other for other in state.misses if other.seat != offender),
        ruling=CallRuling(caller, miss, offender, given),
    )
    return Verdict(state if state.held(caller) else replace(state, winners=(caller,)))


def _tops(table: SetTable) -> dict[int, Card]:
    if len(table.cards) != len(table.piles):
        raise Impossible("Give one top card for each pile.")
    return dict(zip(table.piles, table.cards, strict=True))
