"""Peace: everyone turns a card, and the one that shows the most people takes them all."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias, assert_never

from referee.core.common import End, check_seats, plus, seats_with, winners_of
from referee.core.deal import check_counts, check_deal
from referee.core.game import Foul, Impossible, Seat, Standing, Verdict
from referee.core.picture_cards import Card, PictureId, face, is_read
from referee.games.peace.state import Settings, Showdown, Shown, State

NOT_IN_ROUND = Foul("not-in-round", "A card came from someone who is not in this round.")
MISSING_CARD = Foul("missing-card", "Someone in this round turned no card.")


@dataclass(frozen=True)
class Turn:
    """The cards that are turned up together, to start a round or to break a tie."""

    cards: tuple[Card, ...]
    seats: tuple[Seat | None, ...] = ()  # whose each is, where known; the rest are worked out


@dataclass(frozen=True)
class Recount:
    """From here on, the picture shows this many people."""

    picture: PictureId
    people: int


@dataclass(frozen=True)
class SetTable:
    """The players hold this many cards each. The others dealt lie in the middle."""

    stacks: tuple[int, ...]
    tied: tuple[Seat, ...] = ()


Action: TypeAlias = Turn | Recount | SetTable | End


class Peace:
    name = "peace"
    actions: Mapping[str, type[Action]] = {
        "turn": Turn,
        "recount": Recount,
        "set-table": SetTable,
        "end": End,
    }

    def start(self, settings: Settings) -> State:
        check_deal(settings.players, settings.dealt, settings.cards)
        if settings.each < 1:
            raise Impossible("Deal each player at least one card.")
        _check_people(*(people for _, people in settings.people))
        return State(settings, dict(settings.people), (settings.each,) * len(settings.players))

    def apply(self, state: State, action: Action) -> Verdict[State]:
        players = state.settings.players
        match action:
            case Turn():
                return _turn(state, action)
            case Recount(picture, people):
                _check_people(people)
                return Verdict(replace(state, people={**state.people, picture: people}))
            case SetTable(stacks, tied):
                check_counts(players, stacks, state.settings.cards)
                check_seats(players, *tied)
                pot = max(0, sum(state.stacks) + state.pot - sum(stacks)) if tied else 0
                fresh = State(state.settings, state.people, stacks, pot, (), state.showdowns)
                return Verdict(replace(fresh, tied=tuple(s for s in fresh.seated if s in tied)))
            case End():
                leaders = seats_with(state.stacks, max(state.stacks))
                return Verdict(replace(state, declared=winners_of(action, players, leaders)))
            case _:
                assert_never(action)

    def standing(self, state: State) -> Standing:
        """A player who is out keeps their seat, and so can dispute the round that put them out."""
        players = state.settings.players
        return Standing(players, tuple(range(len(players))), state.stacks, None, state.winners)

    def view(self, state: State, seat: Seat | None) -> State:
        return state

    def open_actions(self, state: State, seat: Seat) -> frozenset[type[Action]]:
        kinds: list[type[Action]] = [SetTable]
        if state.winners is None:
            kinds += [Turn, Recount, End]
        return frozenset(kinds if state.declared is None else ())


PEACE = Peace()


def owners(state: State, turn: Turn) -> tuple[Seat | None, ...]:
    """Whose each card is, as far as can be told: who said so, who won it, or who is left."""
    seats = [*turn.seats, *[None] * (len(turn.cards) - len(turn.seats))]
    for n, card in enumerate(turn.cards):
        holder = state.holders.get(face(card))
        if seats[n] is None and holder in state.due and holder not in seats:
            seats[n] = holder
    left = [seat for seat in state.due if seat not in seats]
    if len(left) == seats.count(None) == 1:
        seats[seats.index(None)] = left[0]
    return tuple(seats)


def _check_people(*counts: int) -> None:
    if any(count < 0 for count in counts):
        raise Impossible("A picture shows 0 people or more.")


def _turn(state: State, turn: Turn) -> Verdict[State]:
    check_seats(state.settings.players, *turn.seats)
    if not turn.cards or len(turn.seats) > len(turn.cards):
        raise Impossible("Turn at least one card, and name at most one player for each.")
    known = owners(state, turn)
    spare = (seat for seat in state.due if seat not in known)
    shown: list[Shown] = []
    strays = []
    for card, owner in zip(turn.cards, known, strict=True):
        seat = next(spare, None) if owner is None else owner
        if seat is None or seat not in state.due or any(seat == other.seat for other in shown):
            strays.append(card)
            continue
        people = sum(state.people.get(picture, 0) for picture in card)
        counted = all(picture in state.people for picture in card)
        shown.append(Shown(seat, card, people, state.face_down(seat), counted, owner is None))
    fouls = (NOT_IN_ROUND,) * bool(strays) + (MISSING_CARD,) * (len(shown) < len(state.due))
    if not shown:
        return Verdict(state, fouls)
    after = _settled(state, tuple(sorted(shown, key=lambda one: one.seat)), tuple(strays))
    return Verdict(replace(after, is_on_show=True), fouls)


def _settled(state: State, shown: tuple[Shown, ...], strays: tuple[Card, ...]) -> State:
    stacks, pot = state.stacks, state.pot
    for one in shown:
        stacks, pot = plus(stacks, one.seat, -1 - one.face_down), pot + 1 + one.face_down
    most = max(one.people for one in shown)
    best = tuple(one.seat for one in shown if one.people == most)
    # Tied players with no cards are out. If that is all of them, the others play for the pot.
    going_on = (
        best
        if len(best) == 1
        else tuple(seat for seat in best if stacks[seat])
        or tuple(seat for seat, count in enumerate(stacks) if count)
    )
    taker = going_on[0] if len(going_on) == 1 else None
    showdown = Showdown(state.stacks, shown, best, taker, pot, strays)
    # Any card that a player was known to hold may be among those that they laid face down.
    hiding = {one.seat for one in shown if one.face_down}
    gone = {face(one.card) for one in shown}
    holders = {c: s for c, s in state.holders.items() if s not in hiding and c not in gone}
    state = replace(state, showdowns=(*state.showdowns, showdown))
    if taker is None:
        tied = tuple(seat for seat in best if seat in going_on)
        return replace(state, stacks=stacks, pot=pot, tied=tied, holders=holders)
    holders |= {card: taker for card in gone if is_read(card)}
    return replace(state, stacks=plus(stacks, taker, pot), pot=0, tied=(), holders=holders)
