"""Crazy Eights: match the suit or the rank, or play an eight and name a suit."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

from referee.core import shedding
from referee.core.cards import SUITS, UNKNOWN, Card, card_words, rank, rank_words, suit
from referee.core.game import Foul, Impossible, Seat, Verdict
from referee.core.house_game import Settings, TurnAction
from referee.core.shedding import Credit, Draw, Force, GoOut, Laid, Reshuffle, SetTable, TakeBack

EIGHT = "8"


@dataclass(frozen=True)
class Play(TurnAction):
    """A card, by whoever has the turn unless `seat` says. The first is the starter."""

    card: Card
    seat: Seat | None = None
    excused: bool = False
    watched: bool = False  # by the camera, which misses draws and so cannot tell a last card
    covers: bool = False  # the camera saw the last card still lying under it


@dataclass(frozen=True)
class NameSuit:
    suit: str


Action: TypeAlias = Play | NameSuit | shedding.Shared


@dataclass(frozen=True, kw_only=True)
class State(shedding.Round):
    @property
    def namer(self) -> Seat | None:
        """Who names the suit, if a lawful eight is on top. For a starter, that is the dealer."""
        if self.last is None or self.foul or self.force.value != EIGHT:
            return None
        return len(self.hands) - 1 if self.last.seat is None else self.last.seat

    @property
    def wanted(self) -> str:
        """What may be played next, in words."""
        if self.force.colour is None:
            return "any card"
        same = "" if self.force.value == EIGHT else f", any {self.force.value}"
        return f"{SUITS[self.force.colour]}{same} or an eight"


class CrazyEights(shedding.SheddingGame[Settings, State, Action, State]):
    name, title, players = "crazy-eights", "Crazy Eights", range(2, 6)
    tags: Mapping[str, type[Action]] = {"play": Play, "name-suit": NameSuit, **shedding.TAGS}
    needs_ranks = (int(EIGHT),)

    def cards_needed(self, settings: Settings) -> int:
        return sum(_hands(settings)) + 1  # the starter

    def deal(self, settings: Settings) -> State:
        hands = _hands(settings)
        stock = self.size(settings) - sum(hands)
        return State(settings=settings, hands=hands, stock=stock, force=Force(0))

    def play(self, state: State, action: Action) -> Verdict[State]:
        match action:
            case Play():
                return _play(state, action)
            case Credit(player, excused):
                return _credit(state, player, excused)
            case NameSuit(named):
                if named not in SUITS:
                    raise Impossible("The suits are spades, hearts, diamonds and clubs.")
                if state.namer is not None:  # The eight may since have been corrected.
                    state = replace(state, force=replace(state.force, colour=named))
                return Verdict(state)
            case _:
                return Verdict(shedding.after(state, action, _face))

    def allowed(self, state: State, seat: Seat) -> Iterable[type[Action]]:
        yield from (Play, Draw, TakeBack, Credit, Reshuffle, SetTable)
        if seat == state.namer:
            yield NameSuit
        if state.fair.emptied is not None:
            yield GoOut


def _hands(settings: Settings) -> tuple[int, ...]:
    return (7 if len(settings.players) == 2 else 5,) * len(settings.players)


def _face(card: Card) -> shedding.Face:
    """Return the suit and rank that a card calls for. An eight calls for no suit by itself."""
    value = None if card == UNKNOWN else rank_words(rank(card))
    return None if value in (None, EIGHT) else suit(card), value


def _foul(state: State, play: Play) -> Foul | None:
    if play.card == UNKNOWN:
        return None
    no_match = Foul("no-match", f"The pile takes {state.wanted}, not {card_words(play.card)}.")
    matches = state.force.allows(*_face(play.card))
    return shedding.out_of_turn(state, play.seat) or (None if matches else no_match)


def _play(state: State, play: Play) -> Verdict[State]:
    # A foul card is taken to have gone back, unless play has plainly gone on over it.
    if state.foul and (play.covers or _foul(state.fair, play)) and not _foul(state, play):
        state = shedding.foul_accepted(state)
    state, face = state.fair, _face(play.card)
    if not state.pile:
        starter = Laid((play.card,), None, state.force)
        return Verdict(shedding.laid_on(state, starter, Force(0, *face)))
    seat = state.force.mover if play.seat is None else play.seat
    foul = None if play.excused else _foul(state, play)
    laid = Laid((play.card,), seat, state.force, foul)
    return shedding.played(state, laid, Force(state.beyond(seat), *face), play.watched)


def _credit(state: State, player: Seat, excused: bool) -> Verdict[State]:
    """Give the last card to another player. A suit that was named on it stays."""
    earlier, (card,) = shedding.rewound(state, player)
    verdict = _play(earlier, Play(card, player, excused, watched=True))
    force = replace(verdict.state.force, colour=state.force.colour)
    return replace(verdict, state=replace(verdict.state, force=force))
