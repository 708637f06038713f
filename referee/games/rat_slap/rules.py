"""Egyptian Rat Slap. Saved games hold the settings and the actions, field for field."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

from referee.core import house_game as game
from referee.core.cards import ACE, JACK, KING, QUEEN, Card, is_read, rank
from referee.core.common import plus, seats_with
from referee.core.game import Foul, Impossible, Seat, Standing, Verdict
from referee.core.turns import dealt_evenly, next_seat
from referee.games.rat_slap.slaps import USUAL, PatternName, SlapRuling, rule_on_slap

OWED_FOR = {JACK: 1, QUEEN: 2, KING: 3, ACE: 4}


@dataclass(frozen=True)
class Settings(game.Settings):
    patterns: tuple[PatternName, ...] = USUAL
    wrong_slap_costs: bool = False


@dataclass(frozen=True)
class Flip(game.TurnAction):
    """A card is turned up. If the pile is won it begins the next, unless it is `on_old_pile`."""

    card: Card
    on_old_pile: bool = False
    excused: bool = False


@dataclass(frozen=True)
class Slap:
    round: int  # so that a slow phone cannot slap the next pile
    seat: Seat | None = None  # None until the players say whose hand it was
    excused: bool = False


@dataclass(frozen=True)
class Take(game.TurnAction):
    """The pile leaves the table. With no seat, it goes to whoever has won it."""

    seat: Seat | None = None


@dataclass(frozen=True)
class Recount:
    """The stacks as they really are, between two piles."""

    stacks: tuple[int, ...]
    mover: Seat


Action: TypeAlias = Flip | Slap | Take | Recount


@dataclass(frozen=True)
class State(game.HouseState):
    """Stacks are face down, so this is every seat's view too."""

    settings: Settings
    stacks: tuple[int, ...]
    mover: Seat = 0
    pile: tuple[Card, ...] = ()  # from the bottom up
    burnt: int = 0  # face down beneath it, for wrong slaps
    round: int = 0  # counts the piles taken
    creditor: Seat | None = None  # who laid the last face card
    owed: int = 0
    won_by: Seat | None = None  # while the pile still lies there
    slapped: bool = False  # it was won by a slap, so no other slap counts
    guessed: bool = False  # a pile went to nobody named, so the stacks are only a guess

    @property
    def ruling(self) -> SlapRuling:
        """The ruling on a slap, were it made now."""
        return rule_on_slap(self.pile, self.settings.patterns, self.settings.ranks)

    @property
    def holders(self) -> list[Seat]:
        return [seat for seat, cards in enumerate(self.stacks) if cards]


class RatSlap(game.HouseGame[Settings, State, Action, State]):
    name, title = "rat-slap", "Egyptian Rat Slap"
    players, most_packs = range(2, 13), 4
    tags: Mapping[str, type[Action]] = {
        "flip": Flip,
        "slap": Slap,
        "take": Take,
        "recount": Recount,
    }
    after_the_end = (Slap, Take)

    def deal(self, settings: Settings) -> State:
        return State(settings, dealt_evenly(self.size(settings), len(settings.players)))

    def play(self, state: State, action: Action) -> Verdict[State]:
        if state.winners is not None:
            return Verdict(state)  # They were seen before the table said who won the last pile.
        match action:
            case Flip():
                verdict = _flipped(state, action)
            case Slap():
                verdict = _slapped(state, action)
            case Take(seat):
                verdict = Verdict(_taken(state, seat))
            case Recount():
                verdict = Verdict(self._recounted(state, action))
        return replace(verdict, state=_with_any_winner(verdict.state))

    def with_turn(self, state: State, seat: Seat, action: Action) -> State:
        if not isinstance(action, Flip):
            return replace(state, won_by=seat)
        if state.won_by is not None and not action.on_old_pile:
            state = _taken(state, None)
        return replace(state, mover=seat) if state.stacks[seat] else state

    def leaders(self, state: State) -> tuple[Seat, ...]:
        return seats_with(state.stacks, max(state.stacks))

    def standing(self, state: State) -> Standing:
        return state.standing(state.mover if state.won_by is None else state.won_by, state.stacks)

    def allowed(self, state: State, seat: Seat) -> Iterable[type[Action]]:
        """Someone with no cards left may still slap their way back in."""
        return Flip, Slap, Take

    def census(self, state: State) -> game.Census:
        return game.Census(state.pile, sum(state.stacks) + state.burnt)

    def _recounted(self, state: State, recount: Recount) -> State:
        stacks, size = recount.stacks, self.size(state.settings)
        if len(stacks) != len(state.stacks) or min(stacks) < 0:
            raise Impossible("Give each player a count of cards, from 0 up.")
        if sum(stacks) != size:
            raise Impossible(f"Those come to {sum(stacks)} cards, and there are {size}.")
        if not stacks[recount.mover]:
            raise Impossible("Whoever starts the next pile needs a card.")
        return State(state.settings, stacks, recount.mover, round=state.round + 1)


def _flipped(state: State, flip: Flip) -> Verdict[State]:
    if state.won_by is not None and flip.on_old_pile and state.holders:
        payer = next_seat(state.mover - 1, state.holders)
        after = replace(state, stacks=plus(state.stacks, payer, -1), pile=(*state.pile, flip.card))
        foul = Foul("one-too-many", "The pile was won already, so that card just joins it.")
        sure = state.slapped or is_read(*state.pile[-OWED_FOR[ACE] :])  # Else one may be a face.
        return Verdict(after, (foul,) if sure else ())
    if state.won_by is not None:
        state = _taken(state, None)
    mover = state.mover
    state = replace(state, stacks=plus(state.stacks, mover, -1), pile=(*state.pile, flip.card))
    if is_read(flip.card) and (owed := OWED_FOR.get(rank(flip.card))):
        return Verdict(_passed_on(replace(state, creditor=mover, owed=owed)))
    if state.creditor is None:
        return Verdict(_passed_on(state))
    if state.owed == 1:
        return Verdict(replace(state, owed=0, won_by=state.creditor))
    state = replace(state, owed=state.owed - 1)
    return Verdict(state if state.stacks[mover] else _passed_on(state))


def _passed_on(state: State) -> State:
    """The turn goes to the next player with cards, and with it any debt."""
    if others := [seat for seat in state.holders if seat != state.creditor]:
        return replace(state, mover=next_seat(state.mover, others))
    return replace(state, owed=0, won_by=state.mover if state.creditor is None else state.creditor)


def _slapped(state: State, slap: Slap) -> Verdict[State]:
    if slap.round != state.round or not state.pile:
        raise Impossible("There is no pile to slap.")
    if state.slapped:  # Only the first hand counts.
        return Verdict(state)
    ruling, seat = state.ruling, slap.seat
    if ruling.good or slap.excused:
        won_by, guessed = state.mover if seat is None else seat, state.guessed or seat is None
        return Verdict(replace(state, won_by=won_by, owed=0, slapped=True, guessed=guessed))
    if ruling.good is None:
        return Verdict(state)
    if state.settings.wrong_slap_costs and seat is not None and state.stacks[seat]:
        state = replace(state, stacks=plus(state.stacks, seat, -1), burnt=state.burnt + 1)
        if state.won_by is None and not state.stacks[state.mover]:
            state = _passed_on(state)
    return Verdict(state, (Foul("wrong-slap", ruling.reason),))


def _taken(state: State, seat: Seat | None) -> State:
    if not state.pile:
        raise Impossible("There is no pile to take.")
    named = state.won_by if seat is None else seat
    taker = state.mover if named is None else named
    stacks = plus(state.stacks, taker, len(state.pile) + state.burnt)
    guessed = state.guessed or named is None
    return State(state.settings, stacks, taker, round=state.round + 1, guessed=guessed)


def _with_any_winner(state: State) -> State:
    """The last pile need not be picked up, unless a slap could still win it."""
    after = state
    if state.won_by is not None and (state.slapped or state.ruling.good is False):
        after = _taken(state, None)
    if state.guessed or after.pile or len(after.holders) > 1:
        return state
    return replace(after, winners=tuple(after.holders))
