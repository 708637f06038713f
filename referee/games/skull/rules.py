"""Skull. Face-down cards are counts, so the referee never learns who has lost their skull.

Everyone must lay one card before any bet, so each round starts with those already down.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

from referee.core import house_game as game
from referee.core.cards import JACK, SUITS, UNKNOWN, Card, is_read, rank
from referee.core.common import plus, seats_with
from referee.core.game import Foul, Impossible, Seat, Standing, Verdict
from referee.core.turns import next_seat

HAND, WINS_NEEDED = 4, 2


@dataclass(frozen=True)
class Settings(game.Settings):
    forfeit: bool = True  # a failed bet costs a card


@dataclass(frozen=True)
class Place:
    """One more card goes down. Anyone whose turn came before has placed one too."""

    seat: Seat
    excused: bool = False


@dataclass(frozen=True)
class Bet:
    """Anyone whose turn came before has placed a card, or once there is a bet, has passed."""

    seat: Seat
    count: int
    excused: bool = False


@dataclass(frozen=True)
class Pass:
    seat: Seat


@dataclass(frozen=True)
class Flip:
    """The bidder turns up a card, so everyone else has passed."""

    card: Card = UNKNOWN
    skull: bool | None = None  # the table's word, for a card that nobody names
    owner: Seat | None = None  # None is whoever it should be
    excused: bool = False


@dataclass(frozen=True)
class Recount:
    down: tuple[int, ...]


@dataclass(frozen=True)
class Settle:
    """The round ended with this player's bet, whatever the referee saw of it."""

    seat: Seat
    won: bool


Action: TypeAlias = Place | Bet | Pass | Flip | Recount | Settle


@dataclass(frozen=True)
class Turned:
    card: Card
    skull: bool
    own: bool


@dataclass(frozen=True)
class Attempt:
    seat: Seat
    count: int
    turned: tuple[Turned, ...] = ()
    won: bool | None = None


@dataclass(frozen=True)
class State(game.HouseState):
    settings: Settings
    held: tuple[int, ...]  # in hand or down; a player with none is out
    wins: tuple[int, ...]
    down: tuple[int, ...]
    mover: Seat = 0
    bet: Attempt | None = None
    rivals: tuple[Seat, ...] = ()  # who may still raise it
    outcome: Attempt | None = None  # the last round's, until the next bet

    @property
    def playing(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, held in enumerate(self.held) if held)


class Skull(game.HouseGame[Settings, State, Action, State]):
    name = "skull"
    title = "Skull"
    players = range(3, 7)
    tags: Mapping[str, type[Action]] = {
        "place": Place,
        "bet": Bet,
        "pass": Pass,
        "flip": Flip,
        "recount": Recount,
        "settle": Settle,
    }
    after_the_end = (Flip,)

    def deal(self, settings: Settings) -> State:
        seats = len(settings.players)
        skulls = len(SUITS) * sum(one >= JACK for one in settings.ranks)
        roses = self.size(settings) - skulls
        if seats > (most := min(skulls, roses // (HAND - 1))):
            raise Impossible(
                "Skull needs three roses and a skull for each player,"
                f" so this deck is enough for {most}, not {seats}."
            )
        return State(settings, (HAND,) * seats, (0,) * seats, (1,) * seats)

    def play(self, state: State, action: Action) -> Verdict[State]:
        if isinstance(action, Flip):
            return _flipped(state, action)
        if isinstance(action, Recount):
            return Verdict(_recounted(state, action.down))
        if action.seat not in state.playing:
            raise Impossible(f"{state.players[action.seat]} has no cards left.")
        if isinstance(action, Settle):
            bet = state.bet if state.bet and state.bet.seat == action.seat else None
            return Verdict(_settled(state, replace(bet or Attempt(action.seat, 0), won=action.won)))
        if isinstance(action, Pass):
            return Verdict(_passed(state, action.seat))
        return _placed(state, action) if isinstance(action, Place) else _bet(state, action)

    def leaders(self, state: State) -> tuple[Seat, ...]:
        return seats_with(state.wins, max(state.wins))

    def standing(self, state: State) -> Standing:
        return state.standing(state.mover, state.wins)

    def allowed(self, state: State, seat: Seat) -> Iterable[type[Action]]:
        if seat != state.mover:
            return ()
        if state.bet:
            return (Bet, Pass) if state.rivals else (Flip,)
        return (Place, Bet) if state.down[seat] < state.held[seat] else (Bet,)

    def census(self, state: State) -> game.Census:
        known = tuple(turned.card for turned in state.bet.turned) if state.bet else ()
        return game.Census(known, self.size(state.settings) - len(known))


def _before(state: State, seat: Seat) -> Iterator[Seat]:
    """Yield the seats whose turn comes before this player's."""
    other = state.mover
    while other != seat:
        yield other
        other = next_seat(other, state.playing)


def _at_turn_of(state: State, seat: Seat) -> Verdict[State]:
    """Place a card for each player before this one. It is a foul if any had to bet instead."""
    down = state.down
    for other in _before(state, seat):
        if down[other] == state.held[other]:
            text = f"{state.players[other]} has no card in hand, and had to bet first."
            return Verdict(state, (Foul("turn", text),))
        down = plus(down, other, 1)
    return Verdict(replace(state, down=down))


def _placed(state: State, place: Place) -> Verdict[State]:
    seat = place.seat
    if state.down[seat] == state.held[seat]:
        raise Impossible(f"All of {state.players[seat]}'s cards are down already.")
    if state.bet:
        foul = Foul("no-more-cards", "No card goes down once there is a bet.")
        return Verdict(replace(state, down=plus(state.down, seat, 1)), (foul,))
    before = _at_turn_of(state, seat)
    down, mover = plus(before.state.down, seat, 1), next_seat(seat, state.playing)
    return Verdict(replace(state, down=down, mover=mover), before.fouls)


def _bet(state: State, bet: Bet) -> Verdict[State]:
    least = state.bet.count + 1 if state.bet else 1
    fouls: tuple[Foul, ...] = ()
    if state.bet is None:
        before = _at_turn_of(state, bet.seat)
        state, fouls, rivals = before.state, before.fouls, set(state.playing)
    elif state.bet.turned or bet.seat == state.bet.seat:
        raise Impossible(f"{state.players[state.bet.seat]}'s bet stands.")
    elif bet.seat in state.rivals:
        rivals = {*state.rivals, state.bet.seat} - set(_before(state, bet.seat))
    else:
        fouls = (Foul("passed", "A player who has passed is out of the bidding."),)
        rivals = {*state.rivals, state.bet.seat}
    if bet.count > (most := sum(state.down)):
        raise Impossible(f"A bet cannot exceed the {most} cards down. If there are more, recount.")
    if bet.count < least:
        raise Impossible(f"The bet has to be at least {least}.")
    left = tuple(sorted(rivals - {bet.seat})) if bet.count < most else ()
    mover, attempt = next_seat(bet.seat, left or [bet.seat]), Attempt(bet.seat, bet.count)
    return Verdict(replace(state, bet=attempt, rivals=left, mover=mover, outcome=None), fouls)


def _passed(state: State, seat: Seat) -> State:
    if state.bet is None:
        raise Impossible("Until there is a bet, place a card or make one.")
    if seat not in state.rivals:
        raise Impossible(f"{state.players[seat]} has no bet to answer.")
    left = tuple(sorted(set(state.rivals) - {seat, *_before(state, seat)}))
    return replace(state, rivals=left, mover=next_seat(seat, left or [state.bet.seat]))


def _flipped(state: State, flip: Flip) -> Verdict[State]:
    if (bet := state.bet) is None or state.winners is not None:
        return Verdict(state)  # Such as those after a card that is corrected to a skull.
    state = replace(state, rivals=(), mover=bet.seat)
    if (skull := rank(flip.card) >= JACK if is_read(flip.card) else flip.skull) is None:
        return Verdict(state)
    own_left = sum(turned.own for turned in bet.turned) < state.down[bet.seat]
    own = own_left and flip.owner in (None, bet.seat)
    foul = Foul("own-first", "The bidder flips all of their own cards first, from the top.")
    fouls = (foul,) if own_left and not own else ()
    bet = replace(bet, turned=(*bet.turned, Turned(flip.card, skull, own)))
    if skull or len(bet.turned) == bet.count:
        return Verdict(_settled(state, replace(bet, won=not skull)), fouls)
    return Verdict(replace(state, bet=bet), fouls)


def _settled(state: State, bet: Attempt) -> State:
    """End the round on this bet. The bidder starts the next, if they are still in the game."""
    wins = plus(state.wins, bet.seat, bool(bet.won))
    held = plus(state.held, bet.seat, -(state.settings.forfeit and not bet.won))
    after = State(state.settings, held, wins, tuple(min(1, n) for n in held), outcome=bet)
    winners = after.playing if len(after.playing) == 1 else seats_with(wins, WINS_NEEDED)
    return replace(after, mover=next_seat(bet.seat - 1, after.playing), winners=winners or None)


def _recounted(state: State, down: tuple[int, ...]) -> State:
    if len(down) != len(state.held):
        raise Impossible("Give a count for each player.")
    for player, count, held in zip(state.players, down, state.held, strict=True):
        if not min(1, held) <= count <= held:
            raise Impossible(f"{player} holds {held} in all, so cannot have {count} down.")
    if state.bet and state.bet.count > sum(down):
        raise Impossible(f"That is fewer than the bet of {state.bet.count}. Undo the bet first.")
    return replace(state, down=down)
