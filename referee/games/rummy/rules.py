"""Rummy: draw, lay and rearrange books and runs, discard. A turn is judged as it ends."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from typing import TypeAlias, assert_never

from referee.core.common import End, check_seats, plus, seats_with, winners_of
from referee.core.deal import check_counts, check_deal
from referee.core.game import Foul, Impossible, Seat, Standing, Verdict
from referee.core.picture_cards import UNSEEN, Card, face, faces, is_read
from referee.games.rummy.melds import Meld, holds_a_meld, kind_of
from referee.games.rummy.state import Settings, State, Turn

HAND = 11

ONE_DRAW = Foul("one-draw", "Draw once a turn: from the draw pile or from the discards.")
BAD_MELD = Foul("bad-meld", "Every card on the table must be in a book or a run of three or more.")
OWN_MELD_FIRST = Foul("own-meld-first", "Lay a book or run of your own before you change others.")
DEEPEST_CARD = Foul("deepest-card", "The deepest card drawn from the discards must be played.")
TABLE_TO_HAND = Foul("table-to-hand", "A card that was on the table must stay on the table.")
KEEP_A_DISCARD = Foul("keep-a-discard", "Keep one card to discard.")


@dataclass(frozen=True)
class TurnUp:
    """The card that the deal turns up to start the discards."""

    card: Card


@dataclass(frozen=True)
class Draw:
    """With no discards it is from the draw pile, which is assumed if no draw is entered."""

    discards: int = 0
    excused: bool = False  # the table has voted its foul down


@dataclass(frozen=True)
class Arrange:
    """The whole table as it now lies. Cards that are new to it came from the mover's hand."""

    melds: tuple[Meld, ...]
    excused: bool = False


@dataclass(frozen=True)
class Discard:
    card: Card
    excused: bool = False


@dataclass(frozen=True)
class TakeBack:
    """The last discard returns to its owner, whose turn goes on."""


@dataclass(frozen=True)
class SetTable:
    """How things lie as a turn begins. The draw pile holds whatever is nowhere else."""

    melds: tuple[Meld, ...]
    discards: tuple[Card, ...]
    hands: tuple[int, ...]
    mover: Seat
    opened: tuple[Seat, ...]
    mid_turn: bool = False  # the mover's turn goes on, with any card drawn already in the count


Action: TypeAlias = TurnUp | Draw | Arrange | Discard | TakeBack | SetTable | End


class Rummy:
    name = "rummy"
    actions: Mapping[str, type[Action]] = {
        "turn-up": TurnUp,
        "draw": Draw,
        "arrange": Arrange,
        "discard": Discard,
        "take-back": TakeBack,
        "set-table": SetTable,
        "end": End,
    }

    def start(self, settings: Settings) -> State:
        hands = (HAND,) * len(settings.players)
        check_deal(settings.players, sum(hands) + 2, settings.cards)
        check_seats(settings.players, settings.first)
        return State(settings, hands, settings.cards - sum(hands) - 1, (UNSEEN,), settings.first)

    def apply(self, state: State, action: Action) -> Verdict[State]:
        match action:
            case TurnUp(card):
                discards = (card, *state.discards[1:]) if state.discards else ()
                return Verdict(replace(state, discards=discards))
            case Draw(count, excused):
                drawn = _draw(state, count)
                return Verdict(drawn.state) if excused else drawn
            case Arrange(melds, excused):
                arranged = _arrange(state, tuple(filter(None, melds)))
                return Verdict(arranged.state) if excused else arranged
            case Discard(card, excused):
                return _discard(state, card, excused)
            case TakeBack():
                return Verdict(state.before or state)
            case SetTable():
                counted = _set(state.settings, action)
                return Verdict(replace(counted, turn=state.turn) if action.mid_turn else counted)
            case End():
                leaders = seats_with(state.hands, min(state.hands))
                winners = winners_of(action, state.settings.players, leaders)
                return Verdict(replace(state, winners=winners))
            case _:
                assert_never(action)

    def standing(self, state: State) -> Standing:
        players, mover = state.settings.players, state.mover if state.winners is None else None
        return Standing(players, tuple(range(len(players))), None, mover, state.winners)

    def view(self, state: State, seat: Seat | None) -> State:
        return state

    def open_actions(self, state: State, seat: Seat) -> frozenset[type[Action]]:
        kinds: list[type[Action]] = [SetTable, TakeBack] if state.before else [SetTable]
        if state.winners is None:
            kinds += [End, TurnUp] if state.discards == (UNSEEN,) else [End]
            if seat in (state.mover, state.fouled):
                kinds.append(Arrange)
            if seat == state.mover:
                kinds += [Discard] if state.turn.drawn else [Discard, Draw]
        return frozenset(kinds)


RUMMY = Rummy()


def cards_in(melds: Iterable[Meld]) -> Counter[Card]:
    return faces(chain.from_iterable(melds))


def _draw(state: State, count: int) -> Verdict[State]:
    if count < 0:
        raise Impossible("Draw 0 discards or more.")
    turn = state.turn
    # Discards may be seen to leave a few at a time, and are still one draw.
    fouls = (ONE_DRAW,) if turn.from_stock or (turn.drawn and not count) else ()
    kept = max(0, len(state.discards) - count)
    taken = state.discards[kept:]
    from_stock = min(state.stock, max(count, 1) - len(taken))
    turn = Turn(turn.found, turn.from_stock or not taken, taken + turn.from_discards)
    hands = plus(state.hands, state.mover, len(taken) + from_stock)
    stock, discards = state.stock - from_stock, state.discards[:kept]
    return Verdict(replace(state, hands=hands, stock=stock, discards=discards, turn=turn), fouls)


def _having_drawn(state: State) -> State:
    return state if state.turn.drawn else _draw(state, 0).state


def _arrange(state: State, melds: tuple[Meld, ...]) -> Verdict[State]:
    was, now = cards_in(state.melds), cards_in(melds)
    played = now.total() - was.total()
    due = faces((*state.missing, state.owed) if state.owed else state.missing)
    if state.fouled is not None and not state.turn.drawn and now - was <= due:
        # The last player is putting their foul right, and the next has not begun.
        hands, missing = plus(state.hands, state.fouled, -played), faces(state.missing) - now
        owed = state.owed if state.owed and face(state.owed) not in now else None
        state = replace(state, owed=owed, missing=tuple(missing.elements()))
        return Verdict(replace(state, melds=melds, hands=hands, turn=Turn(melds)))
    if played > 0:
        state = _having_drawn(state)
    hands = plus(state.hands, state.mover, -played)
    fouls = (KEEP_A_DISCARD,) if played > 0 and hands[state.mover] < 1 else ()
    return Verdict(replace(state, melds=melds, hands=hands), fouls)


def _discard(state: State, card: Card, excused: bool) -> Verdict[State]:
    before, state = replace(state, before=None), _having_drawn(state)
    seat, turn = state.mover, state.turn
    was, now = cards_in(turn.found), cards_in(state.melds)
    new, legible = now - was, is_read(*was, *now)
    opened = state.opened | {seat} if holds_a_meld(new.elements()) else state.opened
    found, left = _groups(turn.found), _groups(state.melds)
    missing = tuple((was - now).elements()) if legible else ()
    deepest = turn.from_discards[0] if len(turn.from_discards) > 1 else UNSEEN
    owed = deepest if is_read(deepest, *new) and face(deepest) not in new else None
    # An earlier turn's bad group is no new foul, but nobody goes out over one.
    answerable = left if state.hands[seat] == 1 else left - found
    broken = {
        BAD_MELD: not all(map(kind_of, answerable)),
        OWN_MELD_FIRST: legible and seat not in opened and any(map(kind_of, found - left)),
        DEEPEST_CARD: owed,
        TABLE_TO_HAND: missing,
        KEEP_A_DISCARD: state.hands[seat] < 1,
    }
    fouls = tuple(foul for foul, happened in broken.items() if happened and not excused)
    hands, stock, discards = plus(state.hands, seat, -1), state.stock, (*state.discards, card)
    if not stock:
        stock, discards = len(discards) - 1, discards[-1:]
    after = State(
        state.settings,
        hands,
        stock,
        discards,
        (seat + 1) % len(hands),
        state.melds,
        opened,
        Turn(state.melds),
        fouled=seat if fouls else None,
        owed=owed if fouls else None,
        missing=missing if fouls else (),
        winners=state.winners or ((seat,) if hands[seat] < 1 and not fouls else None),
        before=before,
    )
    return Verdict(after, fouls)


def _groups(melds: Iterable[Meld]) -> Counter[Meld]:
    """The melds, regardless of how they and their cards lie."""
    return Counter(tuple(sorted(map(face, meld))) for meld in melds)


def _set(settings: Settings, table: SetTable) -> State:
    melds = tuple(filter(None, table.melds))
    free = settings.cards - cards_in(melds).total() - len(table.discards)
    check_counts(settings.players, table.hands, free)
    check_seats(settings.players, table.mover, *table.opened)
    stock, opened = free - sum(table.hands), frozenset(table.opened)
    return State(
        settings, table.hands, stock, table.discards, table.mover, melds, opened, Turn(melds)
    )
