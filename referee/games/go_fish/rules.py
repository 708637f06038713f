"""Go Fish: pairs are checked and counted. Turns are followed only if players enter their asks."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias, assert_never

from referee.core.common import End, check_seats, plus, seats_with, winners_of
from referee.core.deal import check_counts, check_deal
from referee.core.game import Foul, Impossible, Seat, Standing, Verdict
from referee.core.picture_cards import Card, PictureId, faces, is_read, may_match, shared

HAND = 11

NO_MATCH = Foul("no-match", "Those two cards share no picture: take them back.")
PAIRS_ONLY = Foul("pairs-only", "Cards are laid two at a time: take them back.")
OUT_OF_TURN = Foul("out-of-turn", "It was someone else's turn to ask.")
NOT_HELD = Foul("not-held", "The last picture asked for made no pair: ask only for one you hold.")


@dataclass(frozen=True)
class Settings:
    players: tuple[str, ...]
    deck: str
    cards: int = 100
    first: Seat = 0  # the youngest
    ask_held_only: bool = False
    enter_asks: bool = False  # without them, nothing tells the turn or the size of a hand


@dataclass(frozen=True)
class Lay:
    cards: tuple[Card, ...]
    seat: Seat | None = None  # if nobody says, the last to ask
    excused: bool = False  # the table has voted its foul down

    @property
    def foul(self) -> Foul | None:
        if self.excused:
            return None
        if len(self.cards) != 2:
            return PAIRS_ONLY
        return None if may_match(*self.cards) else NO_MATCH


@dataclass(frozen=True)
class Ask:
    seat: Seat
    asked: Seat
    got: Literal["given", "fished", "missed"]  # "fished": the river gave the picture asked for
    picture: PictureId | None = None
    excused: bool = False


@dataclass(frozen=True)
class TakeBack:
    """Cards that were laid together return to the hand. By default, the latest at fault."""

    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class SetTable:
    """These are all the pairs laid so far. The river holds whatever is nowhere else."""

    pairs: tuple[Lay, ...] | None = None  # None leaves any of these as it is
    hands: tuple[int, ...] | None = None
    mover: Seat | None = None


Action: TypeAlias = Lay | Ask | TakeBack | SetTable | End


@dataclass(frozen=True)
class State:
    settings: Settings
    hands: tuple[int, ...]  # these three hold only if players enter their asks
    river: int
    mover: Seat
    laid: tuple[Lay, ...] = ()
    last_ask: Ask | None = None
    pair_due: bool = False  # the last ask got its picture, and no pair has followed
    declared: tuple[Seat, ...] | None = None

    @property
    def faults(self) -> tuple[Lay, ...]:
        return tuple(lay for lay in self.laid if lay.foul)

    def pairs_of(self, seat: Seat | None) -> int:
        """With no seat, the pairs that nobody has claimed."""
        return sum(lay.seat == seat and not lay.foul for lay in self.laid)

    @property
    def empty_handed(self) -> tuple[Seat, ...]:
        owing = {lay.seat for lay in self.faults}
        empty = seats_with(self.hands, 0) if self.settings.enter_asks else ()
        return tuple(seat for seat in empty if seat not in owing)

    @property
    def winners(self) -> tuple[Seat, ...] | None:
        # Whoever is given someone's last card may go out with it, and share the win.
        may_share = self.pair_due and self.hands[self.mover] == 2
        if self.declared is not None or may_share:
            return self.declared
        return self.empty_handed or None


class GoFish:
    name = "go-fish"
    actions: Mapping[str, type[Action]] = {
        "lay": Lay,
        "ask": Ask,
        "take-back": TakeBack,
        "set-table": SetTable,
        "end": End,
    }

    def start(self, settings: Settings) -> State:
        count = len(settings.players)
        check_deal(settings.players, HAND * count, settings.cards)
        check_seats(settings.players, settings.first)
        return State(settings, (HAND,) * count, settings.cards - HAND * count, settings.first)

    def apply(self, state: State, action: Action) -> Verdict[State]:
        match action:
            case Lay():
                return _lay(state, action)
            case Ask():
                return _ask(state, action)
            case TakeBack(cards):
                return Verdict(_taken_back(state, cards))
            case SetTable():
                return Verdict(_set(state, action))
            case End():
                winners = winners_of(action, state.settings.players, state.empty_handed)
                return Verdict(replace(state, declared=winners))
            case _:
                assert_never(action)

    def standing(self, state: State) -> Standing:
        players, winners = state.settings.players, state.winners
        seats = tuple(range(len(players)))
        mover = state.mover if state.settings.enter_asks and winners is None else None
        return Standing(players, seats, tuple(map(state.pairs_of, seats)), mover, winners)

    def view(self, state: State, seat: Seat | None) -> State:
        return state

    def open_actions(self, state: State, seat: Seat) -> frozenset[type[Action]]:
        kinds: list[type[Action]] = [SetTable, TakeBack] if state.laid else [SetTable]
        if state.winners is None:
            kinds += [Lay, End]
            if state.settings.enter_asks and seat == state.mover and not state.empty_handed:
                kinds.append(Ask)
        return frozenset(kinds if state.declared is None else ())


GO_FISH = GoFish()


def _lay(state: State, lay: Lay) -> Verdict[State]:
    check_seats(state.settings.players, lay.seat)
    if not lay.cards:
        raise Impossible("A pair needs cards.")
    ask, hands, due = state.last_ask, state.hands, state.pair_due
    if lay.seat is None and ask:
        lay = replace(lay, seat=ask.seat)
    if lay.seat is not None:
        hands = plus(hands, lay.seat, -len(lay.cards))
    if ask and lay.seat == ask.seat and not lay.foul:
        unchecked = lay.excused or not is_read(*lay.cards)
        by_that_picture = unchecked or ask.picture in {None, *shared(*lay.cards)}
        due = due and not by_that_picture and hands[ask.seat] > 0
    after = replace(state, hands=hands, laid=(*state.laid, lay), pair_due=due)
    return Verdict(after, (lay.foul,) if lay.foul else ())


def _ask(state: State, ask: Ask) -> Verdict[State]:
    check_seats(state.settings.players, ask.seat, ask.asked)
    if ask.seat == ask.asked:
        raise Impossible("Ask another player.")
    hands, river = state.hands, state.river
    if ask.got == "given":
        hands = plus(plus(hands, ask.asked, -1), ask.seat, 1)
    elif river:
        hands, river = plus(hands, ask.seat, 1), river - 1
    again = ask.got != "missed" and hands != state.hands
    mover = ask.seat if again else (ask.seat + 1) % len(hands)
    fouls = (OUT_OF_TURN,) * (ask.seat != state.mover)
    fouls += (NOT_HELD,) * (state.pair_due and state.settings.ask_held_only)
    after = replace(state, hands=hands, river=river, mover=mover, last_ask=ask, pair_due=again)
    return Verdict(after, () if ask.excused else fouls)


def _taken_back(state: State, cards: tuple[Card, ...]) -> State:
    for n, lay in reversed(list(enumerate(state.laid))):
        if faces(lay.cards) == faces(cards) if cards else lay.foul:
            hands = state.hands if lay.seat is None else plus(state.hands, lay.seat, len(lay.cards))
            return replace(state, hands=hands, laid=state.laid[:n] + state.laid[n + 1 :])
    return state


def _set(state: State, table: SetTable) -> State:
    settings = state.settings
    pairs = state.laid if table.pairs is None else table.pairs
    check_seats(settings.players, table.mover, *(lay.seat for lay in pairs))
    mover = state.mover if table.mover is None else table.mover
    state = replace(state, laid=pairs, mover=mover, pair_due=False)
    if table.hands is None:
        return state
    free = settings.cards - sum(len(lay.cards) for lay in pairs)
    check_counts(settings.players, table.hands, free)
    return replace(state, hands=table.hands, river=free - sum(table.hands))
