"""Solitaire: chain cards into series on seven piles, and clear the table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias, assert_never

from referee.core.common import End, winners_of, with_item
from referee.core.game import Foul, Impossible, Seat, Standing, Verdict
from referee.core.picture_cards import UNSEEN, Card, is_read
from referee.games.solitaire.state import (
    CLEARS_AT,
    FLIPPED_AT_ONCE,
    PILES,
    PLACES,
    Clear,
    Move,
    Pile,
    Place,
    Series,
    Settings,
    State,
    may_join,
    upside_down,
    ways,
)

DEALT = sum(range(1, PILES + 1))

NO_MATCH = Foul("no-match", "A card must cover the open picture with the same picture.")
TURNED_SERIES = Foul("turned-series", "A series may not be turned: it moves by its top picture.")
SPLIT_SERIES = Foul("split-series", "A series moves whole.")
FACE_DOWN = Foul("face-down", "Turn that pile's card up before playing on it.")
SHORT_SERIES = Foul("short-series", f"Only a chain of {CLEARS_AT} cards or more can be cleared.")
NO_CARD = Foul("no-card", "No card was free there: check the piles against the table.")


@dataclass(frozen=True)
class Reveal:
    """A pile's top card is turned up, or the hand's next card is uncovered."""

    place: Place
    card: Card


@dataclass(frozen=True)
class Flip:
    """Three cards of the hand are turned over, with this on top. A spent hand starts again."""

    card: Card


@dataclass(frozen=True)
class TakeBack:
    """The last move or clearing is put back, with any card that it uncovered."""


@dataclass(frozen=True)
class SetTable:
    """How things lie, however they got there. Whatever is nowhere else has been cleared."""

    piles: tuple[Pile, ...]
    stock: int
    waste: tuple[Card, ...]


Action: TypeAlias = Reveal | Flip | Move | Clear | TakeBack | SetTable | End


class Solitaire:
    name = "solitaire"
    actions: Mapping[str, type[Action]] = {
        "reveal": Reveal,
        "flip": Flip,
        "move": Move,
        "clear": Clear,
        "take-back": TakeBack,
        "set-table": SetTable,
        "end": End,
    }

    def start(self, settings: Settings) -> State:
        if len(settings.players) != 1:
            raise Impossible("Solitaire is for one player.")
        if settings.cards < DEALT:
            raise Impossible(f"That deal needs {DEALT} cards, and the deck has {settings.cards}.")
        return State(settings, tuple(Pile(n + 1) for n in range(PILES)), settings.cards - DEALT)

    def apply(self, state: State, action: Action) -> Verdict[State]:
        match action:
            case Reveal(place, card):
                return _reveal(state, place, card)
            case Flip(card):
                return _flip(state, card)
            case Move() | Clear():
                made = _move(state, action) if isinstance(action, Move) else _clear(state, action)
                after = replace(made.state, barren=False, before=replace(state, before=None))
                return Verdict(after, made.fouls)
            case TakeBack():
                return Verdict(state.before or state)
            case SetTable():
                return Verdict(_set(state.settings, action))
            case End():
                return Verdict(replace(state, declared=winners_of(action, state.settings.players)))
            case _:
                assert_never(action)

    def standing(self, state: State) -> Standing:
        winners = state.winners
        mover = 0 if winners is None else None
        return Standing(state.settings.players, (0,), (state.cleared,), mover, winners)

    def view(self, state: State, seat: Seat | None) -> State:
        return state

    def open_actions(self, state: State, seat: Seat) -> frozenset[type[Action]]:
        playing = state.winners is None
        offered: dict[type[Action], object] = {
            SetTable: True,
            TakeBack: state.before,
            End: playing,
            Move: playing,
            Reveal: state.unrevealed,
            Flip: playing and (state.stock or state.waste),
            Clear: any(pile.clearable for pile in state.piles),
        }
        return frozenset(kind for kind, on in offered.items() if on and state.declared is None)


SOLITAIRE = Solitaire()


def _check(*places: Place) -> None:
    if any(place not in PLACES for place in places):
        raise Impossible(f"There are {PILES} piles.")


def _with_pile(state: State, number: int, hidden: int, series: Series) -> State:
    return replace(state, piles=with_item(state.piles, number, Pile(hidden, series)))


def _reveal(state: State, place: Place, card: Card) -> Verdict[State]:
    """A single card that is already up is read afresh."""
    _check(place)
    if place is None and state.waste:
        return Verdict(replace(state, waste=(*state.waste[:-1], card)))
    if place is None or (pile := state.piles[place]).empty or len(pile.series) > 1:
        return Verdict(state, (NO_CARD,))
    hidden = pile.hidden if pile.series else pile.hidden - 1
    return Verdict(replace(_with_pile(state, place, hidden, (card,)), barren=False))


def _flip(state: State, card: Card) -> Verdict[State]:
    stock, waste = (state.stock, state.waste) if state.stock else (len(state.waste), ())
    if not stock:
        return Verdict(state, (NO_CARD,))
    count = min(FLIPPED_AT_ONCE, stock)
    flipped = (*waste, *[UNSEEN] * (count - 1), card)
    after = replace(state, stock=stock - count, waste=flipped, before=None)
    barren = (state.barren or not waste) and is_read(card) and not after.hints
    return Verdict(replace(after, barren=barren))


def _move(state: State, move: Move) -> Verdict[State]:
    _check(move.source, move.target)
    if move.cards is not None and move.cards < 1:
        raise Impossible("Move at least one card.")
    if move.source is not None and not state.at(move.source):
        state = _reveal(state, move.source, UNSEEN).state
    moving = state.at(move.source)[-(move.cards or 0) :]
    if not moving:
        return Verdict(state, (NO_CARD,))
    fouls = []
    if move.source is None:
        state = replace(state, waste=state.waste[:-1])
    else:
        pile = state.piles[move.source]
        left = len(pile.series) - len(moving)
        if left and left not in pile.breaks:
            fouls.append(SPLIT_SERIES)
        state = _with_pile(state, move.source, pile.hidden, pile.series[:left])
    target = state.piles[move.target]
    above, below = _laid(target.series, moving, move.top)
    if below not in ways(moving):
        fouls.append(TURNED_SERIES)
    if above and not may_join(above[-1], below[0]):
        fouls.append(NO_MATCH)
    if target.hidden and not above and move.target != move.source:
        fouls.append(FACE_DOWN)
    return Verdict(_with_pile(state, move.target, target.hidden, above + below), tuple(fouls))


def _laid(target: Series, moving: Series, top: int | None) -> tuple[Series, Series]:
    """How the two lie once they are joined: as seen, and beyond that as favours the player."""
    either = [moving, upside_down(moving)]
    belows = [below for below in either if below[0][0] == top] or either
    options = [(above, below) for below in belows for above in ways(target)]
    joined = [(a, b) for a, b in options if a and may_join(a[-1], b[0])]
    exact = [(a, b) for a, b in joined if a[-1][1] == b[0][0] and b in ways(moving)]
    return (exact or joined or options)[0]


def _clear(state: State, clear: Clear) -> Verdict[State]:
    _check(clear.pile)
    pile = state.piles[clear.pile]
    after = _with_pile(state, clear.pile, pile.hidden, ())
    after = replace(after, cleared=state.cleared + len(pile.series))
    return Verdict(after, () if pile.clearable else (SHORT_SERIES,))


def _set(settings: Settings, table: SetTable) -> State:
    if len(table.piles) != PILES or min(table.stock, *(pile.hidden for pile in table.piles)) < 0:
        raise Impossible(f"There are {PILES} piles and a hand, each of 0 cards or more.")
    on_table = sum(pile.hidden + len(pile.series) for pile in table.piles)
    cleared = settings.cards - on_table - table.stock - len(table.waste)
    if cleared < 0:
        raise Impossible("That comes to more cards than the deck has.")
    return State(settings, table.piles, table.stock, table.waste, cleared)
