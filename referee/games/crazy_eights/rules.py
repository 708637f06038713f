"""Crazy Eights: match the suit or the rank, or play an eight and name a suit."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

from referee.core import shedding
from referee.core.cards import SUITS, UNKNOWN, Card, card_words, rank, rank_words, suit
from referee.core.common import End
from referee.core.game import Foul, Impossible, Seat, Standing, Verdict
from referee.core.house_game import Census, HouseGame, Settings
from referee.core.shedding import Credit, Draw, Force, GoOut, Laid, Reshuffle, SetTable, TakeBack

EIGHT = "8"


@dataclass(frozen=True)
class Play:
    """A card, by whoever has the turn unless `seat` says. The first is the starter."""

    card: Card
    seat: Seat | None = None
    excused: bool = False
    watched: bool = False  # by the camera, which misses draws and so cannot tell a last card
    covers: bool = False  # the camera saw the last card still lying under it


@dataclass(frozen=True)
class NameSuit:
    suit: str


Action: TypeAlias = Play | NameSuit | Draw | TakeBack | Credit | Reshuffle | SetTable | GoOut | End


@dataclass(frozen=True, kw_only=True)
class State(shedding.Round):
    settings: Settings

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


class CrazyEights(HouseGame[Settings, State, Action, State]):
    name, title, players = "crazy-eights", "Crazy Eights", range(2, 6)
    actions: Mapping[str, type[Action]] = {
        "play": Play,
        "name-suit": NameSuit,
        "draw": Draw,
        "go-out": GoOut,
        "end": End,
        "take-back": TakeBack,
        "credit": Credit,
        "reshuffle": Reshuffle,
        "set-table": SetTable,
    }

    def deal(self, settings: Settings) -> State:
        hands = (7 if len(settings.players) == 2 else 5,) * len(settings.players)
        stock = self.size(settings) - sum(hands)
        return State(settings=settings, hands=hands, stock=stock, force=Force(0))

    def apply(self, state: State, action: Action) -> Verdict[State]:
        shedding.check_open(state, state.settings.players, action)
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
            case Draw():
                state = shedding.drawn(state.fair, action)
            case TakeBack():
                state = shedding.taken_back(state)
            case Reshuffle():
                state = shedding.reshuffled(state.fair)
            case SetTable(card):
                kept = state if state.cards[-1:] == (card,) else state.fair
                state = shedding.in_line(kept, action, *_face(card))
            case GoOut(player):
                state = shedding.gone_out(state.fair, player)
            case End():
                state = shedding.ended(state.fair, action, state.settings.players)
        return Verdict(state)

    def standing(self, state: State) -> Standing:
        players, fair = state.settings.players, state.fair
        mover = fair.force.mover if state.winners is None else None
        return Standing(players, tuple(range(len(players))), fair.hands, mover, state.winners)

    def view(self, state: State, seat: Seat | None) -> State:
        return state

    def open_actions(self, state: State, seat: Seat) -> frozenset[type[Action]]:
        kinds: set[type[Action]] = {Play, Draw, TakeBack, Credit, Reshuffle, SetTable, End}
        kinds |= {NameSuit} if seat == state.namer else set()
        kinds |= {GoOut} if state.fair.emptied is not None else set()
        return frozenset(kinds if state.winners is None else ())

    def census(self, state: State) -> Census:
        return state.census


def _face(card: Card) -> tuple[str | None, str | None]:
    """Return the suit and rank that a card calls for. An eight calls for no suit by itself."""
    value = None if card == UNKNOWN else rank_words(rank(card))
    return None if value in (None, EIGHT) else suit(card), value


def _foul(state: State, play: Play) -> Foul | None:
    force, names = state.force, state.settings.players
    if play.card == UNKNOWN:
        return None
    if play.seat is not None and play.seat not in (force.mover, force.drew):
        return Foul("out-of-turn", f"It is {names[force.mover]}'s turn, not {names[play.seat]}'s.")
    text = f"The pile takes {state.wanted}, not {card_words(play.card)}."
    return None if force.allows(*_face(play.card)) else Foul("no-match", text)


def _play(state: State, play: Play) -> Verdict[State]:
    # A foul card is taken to have gone back, unless play has plainly gone on over it.
    if state.foul and (play.covers or _foul(state.fair, play)) and not _foul(state, play):
        state = replace(state, pile=(*state.pile[:-1], replace(state.pile[-1], foul=None)))
    state, face = state.fair, _face(play.card)
    if not state.pile:
        starter = Laid((play.card,), None, state.force)
        return Verdict(shedding.laid_on(state, starter, Force(0, *face)))
    seat = state.force.mover if play.seat is None else play.seat
    foul = None if play.excused else _foul(state, play)
    laid = Laid((play.card,), seat, state.force, foul)
    state = shedding.laid_on(state, laid, Force(state.beyond(seat), *face))
    if not (foul or play.watched or state.hands[seat]):
        state = replace(state, winners=(seat,))
    return Verdict(state, (foul,) if foul else ())


def _credit(state: State, player: Seat, excused: bool) -> Verdict[State]:
    """Give the last card to another player. A suit that was named on it stays."""
    earlier, (card,) = shedding.rewound(state, player)
    verdict = _play(earlier, Play(card, player, excused, watched=True))
    force = replace(verdict.state.force, colour=state.force.colour)
    return replace(verdict, state=replace(verdict.state, force=force))
