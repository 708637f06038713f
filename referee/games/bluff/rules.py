"""Bluff. The referee hears the claims and sees one card a round, so it holds no secret."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

from referee.core import house_game as game
from referee.core.cards import UNKNOWN, Card, is_read, rank, rank_words
from referee.core.common import plus, seats_with
from referee.core.game import Foul, Impossible, Seat, Standing, Verdict
from referee.core.turns import dealt_evenly

MOST_AT_ONCE = 4


@dataclass(frozen=True)
class Settings(game.Settings):
    pass


@dataclass(frozen=True)
class Lay:
    """Cards go face down. Anyone whose turn came before has passed."""

    seat: Seat
    count: int
    rank: int | None = None  # what is claimed; only the lead has to say
    excused: bool = False
    guessed: bool = False  # the camera could not tell whose arm it was


@dataclass(frozen=True)
class Pass:
    """This player passes, and so has anyone whose turn came before."""

    seat: Seat


@dataclass(frozen=True)
class Call:
    seat: Seat


@dataclass(frozen=True)
class Flip(game.TurnAction):
    """A card is turned up to settle a call. If no call was entered, this implies one."""

    card: Card = UNKNOWN
    bluff: bool | None = None  # the table's word, for a card that nobody names
    seat: Seat | None = None  # None is whoever has called, or else is next


@dataclass(frozen=True)
class Recount:
    """The table as it is. Cards that are in no hand and not in the pile have been cleared."""

    hands: tuple[int, ...]
    pile: int
    mover: Seat


Action: TypeAlias = Lay | Pass | Call | Flip | Recount


@dataclass(frozen=True)
class Claim:
    seat: Seat
    count: int
    rank: int


@dataclass(frozen=True)
class Outcome:
    """How a round ended. If all passed, nobody called and nobody takes the pile."""

    claim: Claim
    pile: int
    caller: Seat | None = None
    taker: Seat | None = None
    card: Card = UNKNOWN


@dataclass(frozen=True)
class State(game.HouseState):
    settings: Settings
    hands: tuple[int, ...]
    lead: Seat = 0
    mover: Seat = 0
    pile: int = 0
    claim: Claim | None = None  # the last, which is the only one that can be called
    caller: Seat | None = None  # while the flipped card is awaited
    outcome: Outcome | None = None  # until the next lead


class Bluff(game.HouseGame[Settings, State, Action, State]):
    name = "bluff"
    title = "Bluff"
    players = range(2, 5)
    tags: Mapping[str, type[Action]] = {
        "lay": Lay,
        "pass": Pass,
        "call": Call,
        "flip": Flip,
        "recount": Recount,
    }

    def deal(self, settings: Settings) -> State:
        return State(settings, dealt_evenly(self.size(settings), len(settings.players)))

    def play(self, state: State, action: Action) -> Verdict[State]:
        if isinstance(action, Recount):
            return Verdict(_recounted(state, action, self.size(state.settings)))
        if isinstance(action, Lay):
            return _laid(state, action)
        if state.claim is None:
            raise Impossible(f"Nothing is on the pile yet: {state.players[state.mover]} leads.")
        if isinstance(action, Pass):
            return Verdict(_passed(state, state.claim, action.seat))
        flip = Flip(seat=action.seat) if isinstance(action, Call) else action
        return Verdict(_flipped(state, state.claim, flip))

    def with_turn(self, state: State, seat: Seat, action: Action) -> State:
        return replace(state, mover=seat)

    def leaders(self, state: State) -> tuple[Seat, ...]:
        return seats_with(state.hands, min(state.hands))

    def standing(self, state: State) -> Standing:
        return state.standing(state.mover)

    def allowed(self, state: State, seat: Seat) -> Iterable[type[Action]]:
        if seat != state.mover:
            return ()
        if state.claim is None:
            return (Lay,)
        if state.caller is not None:
            return (Flip,)
        return (Lay, Pass) if seat == state.claim.seat else (Lay, Pass, Call)


def _after(state: State, seat: Seat) -> Seat:
    return (seat + 1) % len(state.hands)


def _laid(state: State, lay: Lay) -> Verdict[State]:
    players, last, held = state.players, state.claim, state.hands[lay.seat]
    if lay.rank is not None and lay.rank not in state.settings.ranks:
        raise Impossible("A claim is of one value that the deck has.")
    if (value := last.rank if last else lay.rank) is None:
        raise Impossible("The lead has to name a value.")
    if not 1 <= lay.count <= held:
        raise Impossible(
            f"{players[lay.seat]} cannot lay {lay.count} from a hand of {held}."
            " If the count is wrong, recount."
        )
    fouls = []
    if last is None and lay.seat != state.mover:
        fouls.append(Foul("lead", f"It was {players[state.mover]}'s lead."))
    if lay.count > MOST_AT_ONCE:
        fouls.append(Foul("four-at-most", "No more than four cards go down at once."))
    if lay.rank not in (None, value):
        fouls.append(Foul("same-value", f"Every claim in this round is of {rank_words(value)}s."))
    after = replace(
        state,
        hands=plus(state.hands, lay.seat, -lay.count),
        lead=state.lead if last else lay.seat,
        mover=_after(state, lay.seat),
        pile=state.pile + lay.count,
        claim=Claim(lay.seat, lay.count, value),
        caller=None,
        outcome=None,
        winners=seats_with(state.hands, 0) or None,  # Their last play is now covered.
    )
    return Verdict(after, tuple(fouls))


def _passed(state: State, claim: Claim, seat: Seat) -> State:
    """Apply a pass. The round ends once the turn has gone past whoever laid last."""
    seats = len(state.hands)
    if (seat - state.mover) % seats >= (claim.seat - state.mover) % seats:
        return _next_round(state, Outcome(claim, state.pile))
    mover = _after(state, seat)
    unchallenged = mover == claim.seat and not state.hands[mover]
    return replace(state, mover=mover, caller=None, winners=(mover,) if unchallenged else None)


def _flipped(state: State, claim: Claim, flip: Flip) -> State:
    caller = flip.seat
    if caller is None:
        caller = _after(state, claim.seat) if state.mover == claim.seat else state.mover
    if caller == claim.seat:
        raise Impossible("Nobody calls their own play.")
    bluff = rank(flip.card) != claim.rank if is_read(flip.card) else flip.bluff
    if bluff is None:
        return replace(state, caller=caller, mover=caller)
    taker = claim.seat if bluff else caller
    state = replace(state, hands=plus(state.hands, taker, state.pile))
    return _next_round(state, Outcome(claim, state.pile, caller, taker, flip.card))


def _next_round(state: State, outcome: Outcome) -> State:
    lead, winners = _after(state, state.lead), seats_with(state.hands, 0) or None
    return State(state.settings, state.hands, lead, lead, outcome=outcome, winners=winners)


def _recounted(state: State, count: Recount, size: int) -> State:
    if len(count.hands) != len(state.hands) or min(*count.hands, count.pile) < 0:
        raise Impossible("Give a count for each hand and for the pile.")
    if (total := sum(count.hands) + count.pile) > size:
        raise Impossible(f"That comes to {total} cards, and the deck has {size}. Count again?")
    claim = state.claim if count.pile else None
    empty = tuple(s for s in seats_with(count.hands, 0) if claim is None or s != claim.seat)
    lead = state.lead if claim else count.mover
    return State(
        state.settings, count.hands, lead, count.mover, count.pile, claim, winners=empty or None
    )
