"""Uno, where two cards of one colour may be played on their sum or their difference."""

from collections.abc import Mapping
from dataclasses import replace
from typing import assert_never

from referee.core import house_game as game
from referee.core import shedding
from referee.core.cards import COLOURS, Card
from referee.core.common import End
from referee.core.game import Foul, Impossible, Seat, Standing, Verdict
from referee.core.shedding import Credit, Draw, Force, GoOut, Laid, Reshuffle, SetTable, TakeBack
from referee.games.uno.plays import face, partners, rule_on
from referee.games.uno.state import (
    DRAW_FOUR,
    Action,
    Catch,
    Challenge,
    NameColour,
    Play,
    Regroup,
    Settings,
    State,
)

FORFEIT = 2  # for a forgotten "Uno!", and for a challenge that fails
BAD_START = Foul("first-card", "A wild draw four cannot start the pile. Turn up another card.")
_OWED = {"draw2": 2, DRAW_FOUR: 4}


class Uno(game.HouseGame[Settings, State, Action, State]):
    name = "uno"
    title = "Uno with addition and subtraction"
    players = range(2, 11)
    pack = "uno"
    most_packs = 2
    actions: Mapping[str, type[Action]] = {
        "play": Play,
        "draw": Draw,
        "name-colour": NameColour,
        "catch": Catch,
        "challenge": Challenge,
        "take-back": TakeBack,
        "credit": Credit,
        "regroup": Regroup,
        "reshuffle": Reshuffle,
        "set-table": SetTable,
        "go-out": GoOut,
        "end": End,
    }

    def deal(self, settings: Settings) -> State:
        hands = (shedding.HAND,) * len(settings.players)
        stock = self.size(settings) - sum(hands)
        return State(settings=settings, hands=hands, stock=stock, force=Force(0))

    def apply(self, state: State, action: Action) -> Verdict[State]:
        shedding.check_open(state, state.settings.players, action)
        match action:
            case Play():
                return _play(state, action)
            case Credit(player, excused):
                state, cards = shedding.rewound(state, player)
                return _play(state, Play(cards, player, excused, watched=True))
            case Regroup(excused):
                return _regroup(state, excused)
            case _:
                return Verdict(_after(state, action))

    def standing(self, state: State) -> Standing:
        players, fair = state.settings.players, state.fair
        mover = fair.mover if state.winners is None else None
        return Standing(players, tuple(range(len(players))), fair.hands, mover, state.winners)

    def view(self, state: State, seat: Seat | None) -> State:
        return state

    def open_actions(self, state: State, seat: Seat) -> frozenset[type[Action]]:
        if state.winners is not None:
            return frozenset()
        kinds: dict[type[Action], object] = {
            Draw: state.fair.pile,
            NameColour: state.colour_open,
            Catch: state.pile,
            GoOut: state.fair.emptied is not None,
            Challenge: state.challengeable,
            TakeBack: state.pile,
            Credit: len(state.pile) > 1 and state.pile[-1].seat is not None,
            Regroup: state.regrouped,
            Reshuffle: len(state.pile) > 1,
        }
        return frozenset({Play, SetTable, End, *(kind for kind in kinds if kinds[kind])})

    def census(self, state: State) -> game.Census:
        return state.census


UNO = Uno()


def _after(
    state: State,
    action: Draw | NameColour | Catch | Challenge | TakeBack | Reshuffle | SetTable | GoOut | End,
) -> State:
    match action:
        case Draw():
            return _draw(state.fair, action)
        case NameColour(colour):
            if colour not in COLOURS:
                raise Impossible("The colours are red, yellow, green and blue.")
            force = replace(state.force, colour=colour) if state.colour_open else state.force
            return replace(state, force=force)
        case Catch(player):
            return shedding.dealt(state.fair, player, FORFEIT)
        case Challenge(guilty):
            return _challenge(state, guilty)
        case TakeBack():
            return shedding.taken_back(state)
        case Reshuffle():
            return shedding.reshuffled(state.fair)
        case SetTable(card):
            kept = state if state.cards[-1:] == (card,) else state.fair
            return shedding.in_line(kept, action, *face(card))
        case GoOut(player):
            return shedding.gone_out(state.fair, player)
        case End():
            return shedding.ended(state.fair, action, state.settings.players)
        case _:
            assert_never(action)


def _play(state: State, play: Play) -> Verdict[State]:
    if len(play.cards) not in (1, 2):
        raise Impossible("A play is one card, or a pair.")
    state, play = _past_foul(state, play)
    if not state.pile:
        return _turn_up(state, play)
    force, cards = state.force, play.cards
    answers = len(cards) == 1 and face(cards[0])[1] == force.value
    if force.owed and not (
        state.settings.stacking and answers and play.seat in (None, force.mover)
    ):
        state = shedding.passed(state)  # the next card down shows that the debt was drawn
    force, names = state.force, state.settings.players
    seat = force.mover if play.seat is None else play.seat
    foul = rule_on(cards, force).foul
    if seat not in (force.mover, force.drew):
        foul = Foul("out-of-turn", f"It is {names[force.mover]}'s turn, not {names[seat]}'s.")
    foul = None if play.excused else foul
    state = shedding.laid_on(state, Laid(cards, seat, force, foul), _following(state, cards, seat))
    if not (foul or play.watched or state.hands[seat]):
        state = replace(state, winners=(seat,))
    return Verdict(state, (foul,) if foul else ())


def _past_foul(state: State, play: Play) -> tuple[State, Play]:
    """A wrong card may be half a pair, snatched back unseen, or left there and played on."""
    last = state.last
    if last is None or last.foul is None:
        return state, play
    halves = len(last.cards) == len(play.cards) == 1 and play.seat in (None, last.seat)
    if halves and play.cards[0] in partners(last.cards[0], last.before):
        return state.fair, replace(play, cards=last.cards + play.cards, seat=last.seat)
    played_on = rule_on(play.cards, last.before).broken and not (
        rule_on(play.cards, state.force).broken or play.seat == last.seat
    )
    if played_on:
        return replace(state, pile=(*state.pile[:-1], replace(last, foul=None))), play
    return state.fair, play


def _turn_up(state: State, play: Play) -> Verdict[State]:
    """The first card acts as if the dealer, who sits last, had played it."""
    if len(play.cards) != 1:
        raise Impossible("Turn up one card to start the pile.")
    dealer = len(state.hands) - 1
    force = _following(state, play.cards, dealer)
    if force.value == "reverse":
        force = replace(force, mover=dealer)
    foul = BAD_START if play.cards == (DRAW_FOUR,) and not play.excused else None
    state = shedding.laid_on(state, Laid(play.cards, None, state.force, foul), force)
    return Verdict(state, (foul,) if foul else ())


def _following(state: State, cards: tuple[Card, ...], seat: Seat) -> Force:
    force, (colour, value) = state.force, face(cards[-1])
    if len(cards) == 2:
        return Force(state.beyond(seat), colour or face(cards[0])[0], force.value, force.direction)
    direction = -force.direction if value == "reverse" else force.direction
    skips = value == "skip" or (value == "reverse" and len(state.hands) == 2)
    mover = (seat + direction * (1 + skips)) % len(state.hands)
    return Force(mover, colour, value, direction, force.owed + _OWED.get(value or "", 0))


def _draw(state: State, draw: Draw) -> State:
    if state.force.owed:
        debtor = (state.mover if draw.seat is None else draw.seat) == state.force.mover
        state = shedding.passed(state)
        if debtor:
            return state
    return shedding.drawn(state, draw)


def _challenge(state: State, guilty: bool) -> State:
    force, player = state.force, state.pile[-1].seat if state.pile else None
    if not state.challengeable or player is None:
        return state  # the card has since been corrected
    if guilty:
        return replace(shedding.dealt(state, player, force.owed), force=replace(force, owed=0))
    return shedding.passed(replace(state, force=replace(force, owed=force.owed + FORFEIT)))


def _regroup(state: State, excused: bool) -> Verdict[State]:
    plays = state.regrouped
    if not plays:
        return Verdict(state)
    for _ in range(3 - len(plays)):
        seat, state = state.pile[-1].seat, shedding.taken_back(state)
    for cards in plays:
        verdict = _play(state, Play(cards, seat, excused, watched=True))
        state, seat = verdict.state, None
    return verdict
