"""Merge Request: everyone together plays out the deck, on two rising and two falling piles."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from typing import TypeAlias

from referee.core import house_game as game
from referee.core.cards import ACE, KING, SUITS, UNKNOWN, Card, card_words, is_read, rank
from referee.core.common import End, plus, with_item
from referee.core.game import Foul, Impossible, Seat, Standing, Verdict
from referee.core.turns import next_seat

BASES = ("AH", "AD", "KH", "KD")
RISES = (True, True, False, False)
SET_ASIDE = 4
HAND = 6


@dataclass(frozen=True)
class Settings(game.Settings):
    expert: bool = False  # an equal rank may not follow

    @property
    def to_play(self) -> int:
        """The cards that must go on the piles for a win."""
        return len(SUITS) * len(self.ranks) - len(BASES) - SET_ASIDE


@dataclass(frozen=True)
class State(game.HouseState):
    settings: Settings
    piles: tuple[tuple[Card, ...], ...]  # each from the bottom
    hands: tuple[int, ...]
    stock: int
    mover: Seat = 0
    played: int = 0  # in this turn
    failures: int = 0  # fouls that were neither taken back nor voted down
    before: "State | None" = None  # the last card
    last: Card | None = None

    @property
    def left(self) -> int:
        return self.stock + sum(self.hands)

    @property
    def owed(self) -> int:
        """The cards that the mover must still play."""
        return max(0, min((2 if self.stock else 1) - self.played, self.hands[self.mover]))


@dataclass(frozen=True)
class Play(game.TurnAction):
    """A card goes on a pile. If it is the last card again, that has been moved here."""

    card: Card
    pile: int
    excused: bool = False


@dataclass(frozen=True)
class TakeBack:
    """The last card returns to its player, whose turn goes on."""


@dataclass(frozen=True)
class EndTurn(game.TurnAction):
    unseen: int = 0  # cards of this turn that were covered before they were entered
    excused: bool = False  # the table says that enough were played


@dataclass(frozen=True)
class Stuck(game.TurnAction):
    """The mover cannot play what the turn needs."""


@dataclass(frozen=True)
class SetTable:
    """How things lie as a turn begins. What is left out stays as it is."""

    mover: Seat
    cards: tuple[Card, ...] = ()  # the top of each pile
    counts: tuple[int, ...] = ()  # each hand, and then the draw pile


Action: TypeAlias = Play | TakeBack | EndTurn | Stuck | SetTable


class MergeRequest(game.HouseGame[Settings, State, Action, State]):
    name = "merge-request"
    title = "Merge Request"
    players = range(2, 5)
    needs_ranks = (ACE, KING)
    tags: Mapping[str, type[Action]] = {
        "play": Play,
        "take-back": TakeBack,
        "end-turn": EndTurn,
        "stuck": Stuck,
        "set-table": SetTable,
    }
    after_the_end = (SetTable, End)

    def cards_needed(self, settings: Settings) -> int:
        return len(BASES) + SET_ASIDE + HAND * len(settings.players)

    def deal(self, settings: Settings) -> State:
        hands = (HAND,) * len(settings.players)
        piles = tuple((base,) for base in BASES)
        return State(settings, piles, hands, settings.to_play - sum(hands))

    def play(self, state: State, action: Action) -> Verdict[State]:
        match action:
            case Play():
                return _play(state, action)
            case TakeBack():
                return Verdict(state.before or state)
            case EndTurn():
                return _end_turn(state, action)
            case Stuck():
                return Verdict(replace(state, winners=()))
            case SetTable():
                return Verdict(_set_table(state, action))

    def with_turn(self, state: State, seat: Seat, action: Action) -> State:
        return state if seat == state.mover else replace(_next_turn(state), mover=seat)

    def ended(self, state: State, end: End) -> State:
        """End the game for everyone together: they all win if any winner is named."""
        return replace(state, winners=state.seats if super().ended(state, end).winners else ())

    def standing(self, state: State) -> Standing:
        return state.standing(state.mover)

    def allowed(self, state: State, seat: Seat) -> Iterable[type[Action]]:
        yield SetTable
        if seat == state.mover:
            yield from (Play, Stuck, EndTurn)
        if state.before and seat == state.before.mover:
            yield TakeBack

    def census(self, state: State) -> game.Census:
        return game.Census(tuple(chain.from_iterable(state.piles)), state.left + SET_ASIDE)


def fits(state: State, card: Card, pile: int) -> bool:
    top = state.piles[pile][-1]
    if not is_read(card, top):
        return True
    step = rank(card) - rank(top) if RISES[pile] else rank(top) - rank(card)
    return step > 0 if state.settings.expert else step >= 0


def _play(state: State, play: Play) -> Verdict[State]:
    card, pile = play.card, play.pile
    if pile not in range(len(BASES)):
        raise Impossible("There are four piles.")
    if state.before and card == state.last and is_read(card):
        state = state.before
    if not state.hands[state.mover]:
        raise Impossible("Every card has been played.")
    fouls = () if play.excused or fits(state, card, pile) else (_wrong_way(state, card, pile),)
    after = replace(
        state,
        piles=with_item(state.piles, pile, (*state.piles[pile], card)),
        hands=plus(state.hands, state.mover, -1),
        played=state.played + 1,
        failures=state.failures + len(fouls),
        before=replace(state, before=None),
        last=card,
    )
    # A last card that is a foul may yet be taken back, so it does not end the game.
    if after.hands[after.mover] or (fouls and not after.left):
        return Verdict(after, fouls)
    return Verdict(_next_turn(after), fouls)


def _wrong_way(state: State, card: Card, pile: int) -> Foul:
    top = state.piles[pile][-1]
    cannot = f"{card_words(card).capitalize()} cannot follow {card_words(top)}"
    if rank(card) == rank(top):
        return Foul("equal-rank", f"{cannot}: experts may not play an equal rank.")
    return Foul("wrong-way", f"{cannot}: that pile goes {'up' if RISES[pile] else 'down'}.")


def _end_turn(state: State, end: EndTurn) -> Verdict[State]:
    name, held = state.players[state.mover], state.hands[state.mover]
    if not 0 <= end.unseen <= held:
        raise Impossible(f"{name} can have played 0 to {held} more cards.")
    if not state.played + end.unseen:
        raise Impossible(f"{name} has played no card yet. Play one, or choose Stuck.")
    unseen = max(end.unseen, state.owed) if end.excused else end.unseen
    state = replace(
        state,
        piles=_with_unseen(state.piles, unseen),
        hands=plus(state.hands, state.mover, -unseen),
        played=state.played + unseen,
    )
    if not state.owed:
        return Verdict(_next_turn(state))
    foul = Foul("too-few", "A turn is two cards or more, until the draw pile is empty.")
    return Verdict(_next_turn(replace(state, failures=state.failures + 1)), (foul,))


def _next_turn(state: State) -> State:
    drawn = min(state.stock, max(0, HAND - state.hands[state.mover]))
    hands = plus(state.hands, state.mover, drawn)
    state = replace(state, hands=hands, stock=state.stock - drawn, played=0)
    if not state.left:
        return replace(state, winners=() if state.failures else state.seats)
    holding = [seat for seat, held in enumerate(hands) if held]
    return replace(state, mover=next_seat(state.mover, holding))


def _set_table(state: State, table: SetTable) -> State:
    if len(table.cards) not in (0, len(BASES)):
        raise Impossible("Give the top card of each of the four piles.")
    tops = table.cards or tuple(pile[-1] for pile in state.piles)
    piles = tuple(map(_topped, state.piles, tops))
    hands = table.counts[:-1] if table.counts else state.hands
    if len(hands) != len(state.hands) or not all(0 <= held <= HAND for held in hands):
        raise Impossible(f"Each player holds 0 to {HAND} cards.")
    unplayed = state.settings.to_play + len(BASES) - sum(map(len, piles))
    if not table.counts:  # new tops came from hands, which the draw pile has refilled if it could
        for _ in range(sum(hands) - max(0, unplayed)):
            hands = plus(hands, state.mover if hands[state.mover] else hands.index(max(hands)), -1)
    stock = table.counts[-1] if table.counts else unplayed - sum(hands)
    if not 0 <= stock <= unplayed - sum(hands):
        raise Impossible(f"Only {max(0, unplayed)} cards are not on the piles. Count again?")
    piles = _with_unseen(piles, unplayed - sum(hands) - stock)
    after = State(state.settings, piles, hands, stock, table.mover)
    return after if hands[table.mover] else _next_turn(after)


def _topped(pile: tuple[Card, ...], top: Card) -> tuple[Card, ...]:
    if top == pile[-1]:
        return pile
    if is_read(top) and top in pile:
        return pile[: pile.index(top) + 1]
    return (*pile, top) if is_read(pile[-1]) else (*pile[:-1], top)


def _with_unseen(piles: tuple[tuple[Card, ...], ...], count: int) -> tuple[tuple[Card, ...], ...]:
    """Add cards that were played unseen, under the first pile, where they decide nothing."""
    return with_item(piles, 0, (UNKNOWN,) * count + piles[0])
