"""Uno with addition and subtraction at the table."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from referee.core.cards import UNKNOWN, Card, card_words
from referee.core.game import Foul, Seat
from referee.core.shedding import Draw
from referee.games.uno.plays import partners, pile_words, rule_on
from referee.games.uno.rules import FORFEIT, Uno
from referee.games.uno.state import (
    Action,
    Catch,
    Challenge,
    NameColour,
    Play,
    Regroup,
    Settings,
    State,
)
from scorekeeper.cards.indexed.commands import Missed
from scorekeeper.cards.indexed.evidence import card_of
from scorekeeper.cards.indexed.pieces import HouseTable, Notes, with_seen
from scorekeeper.cards.indexed.spec import house_spec
from scorekeeper.cards.table import Told
from scorekeeper.games.uno import scene as uno_scene
from scorekeeper.games.uno.check import UnoCheck
from scorekeeper.layouts import shedding
from scorekeeper.layouts.pile import NEAR_THE_TOP, PileChange, pile_change
from scorekeeper.library import Library
from scorekeeper.session.game_session import GameSession
from scorekeeper.session.log import Edit, Step
from scorekeeper.session.scene import Group, Offer, Scene
from scorekeeper.session.spec import GameSpec
from scorekeeper.wording import count, listed
from vision.cards.seen import Face, Look

UnoSession: TypeAlias = GameSession[State, Action, Notes, "UnoTable"]


class UnoTable(HouseTable[State, Action, State, Notes]):
    from_hand = laying = (Play,)
    sees_backs = True

    def told(self, before: State, action: Action, after: State) -> Told | None:
        match action:
            case Play():
                return _played(after)
            case Draw(seat):
                drawer = before.fair.mover if seat is None else seat
                cards = after.hands[drawer] - before.fair.hands[drawer]
                return drawer, f"drew {count(cards, 'card')}"
            case NameColour(colour) if before.colour_open:
                return None, f"The colour is {colour}."
            case Catch(player):
                return player, f"did not say Uno, and draws {FORFEIT}"
            case Challenge(guilty) if before.challengeable:
                owed = before.force.owed
                if guilty:
                    return before.pile[-1].seat, f"held the colour, and draws {owed}"
                return before.force.mover, f"challenged in vain, and draws {owed + FORFEIT}"
            case Regroup() if before.regrouped:
                taken = "one pair" if len(before.regrouped) == 1 else "two turns"
                return None, f"The top two cards were {taken}."
        return shedding.told_of(action)

    def is_spoken(self, step: Step[State, Action]) -> bool:
        action = step.move.action
        return len(action.cards) == 2 if isinstance(action, Play) else not isinstance(action, Draw)

    def drawn(self, view: State) -> Iterator[Group]:
        return uno_scene.table(view, shedding.foul_shown(self.session, view))

    def fouls(self, step: Step[State, Action]) -> tuple[Foul, ...]:
        """Hide the foul of a lone card, once the other half of its pair has been entered."""
        fouls, steps = super().fouls(step), self.log.steps
        if not fouls or step is steps[-1] or step not in steps:
            return fouls
        following = steps[steps.index(step) + 1]
        other = following.move.action
        return (
            () if isinstance(other, Play) and _completes(step.verdict.state, other.cards) else fouls
        )

    def cards_judged(self, step: Step[State, Action]) -> Iterable[Card]:
        return step.verdict.state.top_cards

    def missed(self, step: Step[State, Action], card: Card) -> Play | None:
        return Play((card,), watched=True) if isinstance(step.move.action, Play) else None

    def saw(self, look: Look) -> UnoSession:
        after: UnoSession = shedding.with_draws(self.session, look)
        state, change = after.log.state, pile_change(look, after)
        if shedding.is_shuffled_back(after, look, change):
            return shedding.reshuffled(after)
        if _is_withdrawn(state, look, change):
            return shedding.taken_back(after)
        faces = _played_faces(state, look, change)
        while faces:
            cards = _next_play(after.log.state, [card_of(face) for face in faces])
            after = _with_play(after, cards, look, change.showing, faces[len(cards) - 1])
            faces = faces[len(cards) :]
        return after


def _scene(session: UnoSession, view: State, seat: Seat | None) -> Scene:
    scene = uno_scene.scene(view, shedding.foul_shown(session, view))
    now = replace(scene.now, offers=(*_hidden_halves(session, view), *scene.now.offers))
    return replace(scene, now=now, repairs=(*scene.repairs, *shedding.pile_repairs(session)))


def _hidden_halves(session: UnoSession, view: State) -> Iterator[Offer]:
    """Offer the cards that would make the camera's foul a pair, since one can hide another."""
    move = session.log.steps[-1].move if view.foul else None
    if move and move.evidence is not None and len((laid := view.pile[-1]).cards) == 1:
        for card in partners(laid.cards[0], laid.before):
            yield Offer(f"It was a pair, on {card_words(card)}", Missed(move.id, card))


def _with_play(
    session: UnoSession, cards: tuple[Card, ...], look: Look, showing: Sequence[Face], top: Face
) -> UnoSession:
    """Log a play. If it completes a pair, the pair replaces the foul of its first half."""
    state, step = session.log.state, session.log.last_step
    if step and isinstance(half := step.move.action, Play) and _completes(state, cards):
        pair = replace(half, cards=half.cards + cards, watched=True)
        seen = with_seen(session, [pair], look, showing, top)
        return replace(seen, log=seen.log.with_last_extended(Edit(step.move.id)))
    return with_seen(session, _by_arm(session, Play(cards, watched=True), top), look, showing, top)


def _by_arm(session: UnoSession, play: Play, top: Face) -> list[Action]:
    """Return the play, after the unseen draws of those whose turn came before its player's."""
    state, game = session.log.state, session.log.game
    if not state.pile or state.foul:
        return [play]
    seat, draws = shedding.next_player(session, top), list[Action]()
    if seat == state.force.drew:
        return [replace(play, seat=seat)]
    while game.apply(state, play).state.played != seat and len(draws) < len(state.seats):
        state, draws = game.apply(state, Draw()).state, [*draws, Draw()]
    return [play] if seat == session.log.state.mover else [*draws, play]


def _played(after: State) -> Told:
    laid = after.pile[-1]
    cards = listed(map(card_words, laid.cards))
    if laid.seat is None:
        return None, f"The first card is {cards}."
    worth = f", as {pile_words(after.force)}" if len(laid.cards) == 2 and not laid.foul else ""
    return laid.seat, f"played {cards}{worth}"


def _is_withdrawn(state: State, look: Look, change: PileChange) -> bool:
    """Return whether a foul play, or the first card, has left the pile and not been replaced."""
    if change.lifted and change.swept:
        return state.pile[0].seat is None
    if not state.foul or not look.gone:
        return False
    wrong, under = state.pile[-1].cards, state.fair.cards[-NEAR_THE_TOP:]
    tops = [face.guess for face in change.showing if face.whole]
    return tops == list(under[-1:]) and not any(face.guess in wrong for face in change.showing)


def _played_faces(state: State, look: Look, change: PileChange) -> list[Face]:
    """Return the cards played, with one that only peeps out if it may be half of a pair."""
    if change.lifted:  # A card may be followed by its like, so this one is a play after all.
        return [face for face in change.showing if face.whole and face in look.landed]
    if not change.landed:
        return []
    force, top = state.fair.force, card_of(change.landed[-1])
    mates = partners(top, force)
    if mates and rule_on((top,), force).broken:
        mates += (UNKNOWN,)
    halves = [face for face in change.peeping if card_of(face) in mates]
    return [*change.landed[:-1], *halves[-1:], change.landed[-1]]


def _next_play(state: State, cards: Sequence[Card]) -> tuple[Card, ...]:
    """Return the first play: two cards are a pair, unless they are lawful only as two turns."""
    first, force = tuple(cards[:1]), state.fair.force
    if len(cards) < 2 or not state.fair.pile or _completes(state, first):
        return first
    lone = cards[1] if cards[0] == UNKNOWN else cards[0]
    is_pair = cards[1] in partners(cards[0], force) or rule_on((lone,), force).broken
    return tuple(cards[:2]) if is_pair else first


def _completes(state: State, cards: tuple[Card, ...]) -> bool:
    if not state.foul or len(cards) != 1 or len((half := state.pile[-1]).cards) != 1:
        return False
    return cards[0] in partners(half.cards[0], half.before)


def spec(library: Library) -> GameSpec[Settings, UnoSession]:
    pitch = "Uno, where a 6 and a 2 of one colour go on an 8 or a 4."
    return house_spec(library, Uno(), Settings, UnoTable, _scene, pitch, rank=12, check=UnoCheck)
