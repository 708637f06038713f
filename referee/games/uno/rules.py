"""Uno, where two cards of one colour may be played on their sum or their difference."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from referee.core import shedding
from referee.core.cards import COLOURS, Card
from referee.core.game import Foul, Impossible, Seat, Verdict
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


class Uno(shedding.SheddingGame[Settings, State, Action, State]):
    name = "uno"
    title = "Uno with addition and subtraction"
    players = range(2, 11)
    pack = "uno"
    most_packs = 2
    tags: Mapping[str, type[Action]] = {
        "play": Play,
        "name-colour": NameColour,
        "catch": Catch,
        "challenge": Challenge,
        "regroup": Regroup,
        **shedding.TAGS,
    }

    def deal(self, settings: Settings) -> State:
        hands = (shedding.HAND,) * len(settings.players)
        stock = self.size(settings) - sum(hands)
        return State(settings=settings, hands=hands, stock=stock, force=Force(0))

    def play(self, state: State, action: Action) -> Verdict[State]:
        match action:
            case Play():
                return _play(state, action)
            case Credit(player, excused):
                state, cards = shedding.rewound(state, player)
                return _play(state, Play(cards, player, excused, watched=True))
            case Regroup(excused):
                return _regroup(state, excused)
            case NameColour(colour):
                if colour not in COLOURS:
                    raise Impossible("The colours are red, yellow, green and blue.")
                if state.colour_open:
                    state = replace(state, force=replace(state.force, colour=colour))
                return Verdict(state)
            case Catch(player):
                return Verdict(shedding.dealt(state.fair, player, FORFEIT))
            case Challenge(guilty):
                return Verdict(_challenge(state, guilty))
            case Draw():
                return Verdict(_draw(state.fair, action))
            case _:
                return Verdict(shedding.after(state, action, face))

    def with_turn(self, state: State, seat: Seat, action: Action) -> State:
        if isinstance(action, Play):
            state = _past_debt(super().with_turn(state, seat, action), action)
        return super().with_turn(state, seat, action)

    def allowed(self, state: State, seat: Seat) -> Iterable[type[Action]]:
        kinds: dict[type[Action], object] = {
            Draw: state.fair.pile,
            NameColour: state.colour_open,
            Catch: state.pile,
            GoOut: state.fair.emptied is not None,
            Challenge: state.challengeable,
            TakeBack: state.pile,
            Credit: state.played is not None,
            Regroup: state.regrouped,
            Reshuffle: len(state.pile) > 1,
        }
        return Play, SetTable, *(kind for kind in kinds if kinds[kind])


def _play(state: State, play: Play) -> Verdict[State]:
    if len(play.cards) not in (1, 2):
        raise Impossible("A play is one card, or a pair.")
    state, play = _past_foul(state, play)
    if not state.pile:
        return _turn_up(state, play)
    state, cards = _past_debt(state, play), play.cards
    seat = state.force.mover if play.seat is None else play.seat
    foul = shedding.out_of_turn(state, seat) or rule_on(cards, state.force).foul
    laid = Laid(cards, seat, state.force, None if play.excused else foul)
    return shedding.played(state, laid, _following(state, cards, seat), play.watched)


def _past_debt(state: State, play: Play) -> State:
    """Settle any debt that this play does not stack on: it shows that the cards were drawn."""
    force = state.force
    answers = len(play.cards) == 1 and face(play.cards[0])[1] == force.value
    stacks = state.settings.stacking and answers and play.seat in (None, force.mover)
    return shedding.passed(state) if force.owed and not stacks else state


def _past_foul(state: State, play: Play) -> tuple[State, Play]:
    """Settle any foul on top: it was half of this pair, was played on, or went back unseen."""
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
        return shedding.foul_accepted(state), play
    return state.fair, play


def _turn_up(state: State, play: Play) -> Verdict[State]:
    """Start the pile. The card acts as if the dealer, who sits last, had played it."""
    if len(play.cards) != 1:
        raise Impossible("Turn up one card to start the pile.")
    dealer = len(state.hands) - 1
    force = _following(state, play.cards, dealer)
    if force.value == "reverse":
        force = replace(force, mover=dealer)
    foul = BAD_START if play.cards == (DRAW_FOUR,) and not play.excused else None
    return shedding.played(state, Laid(play.cards, None, state.force, foul), force, play.watched)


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
    return shedding.after(state, draw, face)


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
