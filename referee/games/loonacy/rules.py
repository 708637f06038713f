"""Loonacy itself: no turns, and any card on a pile whose top card it matches."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias, assert_never

from referee.core.common import End, check_seats, seats_with, winners_of, with_item
from referee.core.deal import check_deal
from referee.core.game import Foul, Impossible, Seat, Standing, Verdict
from referee.core.picture_cards import Card, PictureId, face, may_match, shared

HAND = 7
MOST_PILES = 4

NO_MATCH = Foul("no-match", "That card shares no picture with the top of the pile: take it back.")
LOST_RACE = Foul("lost-race", "Another card landed first, and this one does not match it.")


@dataclass(frozen=True)
class Settings:
    players: tuple[str, ...]
    deck: str
    cards: int = 100

    @property
    def piles(self) -> int:
        return 6 - len(self.players)


@dataclass(frozen=True)
class Land:
    """A card lands on a pile. The first on each pile is the one dealt."""

    pile: int
    card: Card
    raced: bool = False  # it was on its way while the card before it landed
    seat: Seat | None = None  # whose it was, if that is known
    excused: bool = False  # it stands, match or not: the table said so, or the camera is in doubt


@dataclass(frozen=True)
class Overtake:
    """The table holds that a pile's top two cards landed the other way round."""

    pile: int


@dataclass(frozen=True)
class TakeBack:
    """A pile's top card returns to its owner."""

    pile: int


@dataclass(frozen=True)
class Draw:
    """Nobody can play, so everyone draws a card."""


Action: TypeAlias = Land | Overtake | TakeBack | Draw | End


@dataclass(frozen=True)
class Landed:
    card: Card
    raced: bool = False
    seat: Seat | None = None
    excused: bool = False
    link: frozenset[PictureId] = frozenset()  # the pictures that it matched by
    foul: Foul | None = None


Pile: TypeAlias = tuple[Landed, ...]  # from the bottom up


@dataclass(frozen=True)
class State:
    settings: Settings
    piles: tuple[Pile, ...]
    winners: tuple[Seat, ...] | None = None
    drawn: int = 0  # by each player, as far as is known

    @cached_property
    def laid(self) -> Counter[Seat | None]:
        """The cards that each player has got rid of. Under None are those of unknown players."""
        return Counter(one.seat for pile in self.piles for one in pile[1:] if not one.foul)

    @property
    def dealt(self) -> int:
        """The cards that each player has had. Whoever laid more than that shows a missed draw."""
        return max(HAND + self.drawn, *(self.laid[s] for s in range(len(self.settings.players))))

    @property
    def hands(self) -> tuple[int, ...] | None:
        """The cards in each hand, or None while it is not known who laid some card."""
        seats = range(len(self.settings.players))
        return None if self.laid[None] else tuple(self.dealt - self.laid[seat] for seat in seats)

    @property
    def emptied(self) -> Seat | None:
        """The one player who, by the count, has no cards left."""
        empty = seats_with(self.hands or (), 0)
        return empty[0] if len(empty) == 1 else None

    @property
    def tops(self) -> tuple[Card | None, ...]:
        return tuple(pile[-1].card if pile else None for pile in self.piles)

    @property
    def faults(self) -> tuple[int, ...]:
        """The piles whose top card should go back."""
        return tuple(n for n, pile in enumerate(self.piles) if pile and pile[-1].foul)


class Loonacy:
    name = "loonacy"
    actions: Mapping[str, type[Action]] = {
        "land": Land,
        "overtake": Overtake,
        "take-back": TakeBack,
        "draw": Draw,
        "end": End,
    }

    def start(self, settings: Settings) -> State:
        check_deal(settings.players, HAND * len(settings.players) + settings.piles, settings.cards)
        return State(settings, ((),) * settings.piles)

    def apply(self, state: State, action: Action) -> Verdict[State]:
        match action:
            case Land(number, card, raced, seat, excused):
                check_seats(state.settings.players, seat)
                landed = Landed(card, raced, seat, excused)
                return _land(state, number, _pile(state, number), landed)
            case Overtake(number):
                pile = _pile(state, number)
                if len(pile) < 2:
                    return Verdict(state)
                first, second = replace(pile[-1], raced=False), replace(pile[-2], raced=True)
                return _land(state, number, pile[:-2], first, second)
            case TakeBack(number):
                return _land(state, number, _pile(state, number)[:-1])
            case Draw():
                return Verdict(replace(state, drawn=state.dealt - HAND + 1))
            case End():
                return Verdict(replace(state, winners=winners_of(action, state.settings.players)))
            case _:
                assert_never(action)

    def standing(self, state: State) -> Standing:
        players = state.settings.players
        return Standing(players, tuple(range(len(players))), winners=state.winners)

    def view(self, state: State, seat: Seat | None) -> State:
        return state

    def open_actions(self, state: State, seat: Seat) -> frozenset[type[Action]]:
        if state.winners is not None:
            return frozenset()
        kinds: list[type[Action]] = [Land, Draw, End]
        if any(state.piles):
            kinds.append(TakeBack)
        if any(len(pile) > 2 for pile in state.piles):
            kinds.append(Overtake)
        return frozenset(kinds)


LOONACY = Loonacy()


def follow(state: State, pile: int, top: Card, raced: bool = False) -> tuple[Action, ...]:
    """What happened, if this card is now seen on top of the pile."""
    for depth, landed in enumerate(reversed(_pile(state, pile))):
        if face(landed.card) == face(top):
            return (TakeBack(pile),) * depth
        if not landed.foul:
            break
    return (Land(pile, top, raced),)


def _pile(state: State, number: int) -> Pile:
    if number not in range(MOST_PILES):
        raise Impossible(f"There are at most {MOST_PILES} piles.")
    return state.piles[number] if number < len(state.piles) else ()


def _land(state: State, number: int, pile: Pile, *cards: Landed) -> Verdict[State]:
    fouls = []
    for card in cards:
        pile = (*pile, _ruled(pile, card))
        if foul := pile[-1].foul:
            fouls.append(foul)
    piles = state.piles + ((),) * (number + 1 - len(state.piles))
    return Verdict(replace(state, piles=with_item(piles, number, pile)), tuple(fouls))


def _ruled(pile: Pile, new: Landed) -> Landed:
    counting = [landed.card for landed in pile if not landed.foul]
    new = replace(new, link=frozenset(), foul=None)
    if not counting:
        return new
    # A fouled card may have been snatched back unseen, or left there and played on.
    for under in counting[-1], pile[-1].card:
        if may_match(new.card, under):
            return replace(new, link=shared(new.card, under))
    if new.excused:
        return new
    beaten = new.raced and len(counting) > 1 and may_match(new.card, counting[-2])
    return replace(new, foul=LOST_RACE if beaten else NO_MATCH)
