"""Rummy with playing cards at the table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from referee.core.cards import UNKNOWN, Card, card_words
from referee.core.game import Seat
from referee.games.house_rummy.actions import (
    Action,
    ChooseWild,
    Discard,
    Draw,
    GoOut,
    Lay,
    PickUp,
    Regroup,
    SetTable,
    TurnUp,
)
from referee.games.house_rummy.rules import Rummy
from referee.games.house_rummy.state import Settings, State
from scorekeeper.cards.indexed.pieces import PUT_IN_LINE, HouseTable, with_seen
from scorekeeper.cards.indexed.spec import house_spec
from scorekeeper.cards.table import Told
from scorekeeper.games.house_rummy import scene as rummy_scene
from scorekeeper.games.house_rummy.check import MeldCheck
from scorekeeper.games.house_rummy.sight import DISCARDS, RummySight
from scorekeeper.layouts.piles import Layout, LayoutNotes
from scorekeeper.library import Library
from scorekeeper.session.game_session import GameSession
from scorekeeper.session.log import Edit, Step
from scorekeeper.session.scene import Group, Scene
from scorekeeper.session.spec import GameSpec
from scorekeeper.wording import count
from vision.cards.seen import Face, Look


@dataclass(frozen=True)
class RummyNotes(LayoutNotes):
    held_back: tuple[Card, ...] = ()  # in view, but taken for somebody's hand


RummySession: TypeAlias = GameSession[State, Action, RummyNotes, "RummyTable"]


class RummyTable(HouseTable[State, Action, State, RummyNotes]):
    laying = (Lay,)

    def told(self, before: State, action: Action, after: State) -> Told | None:
        seat = before.mover
        match action:
            case TurnUp(card):
                return None, f"The discards start with {card_words(card)}."
            case ChooseWild(rank):
                return None, rummy_scene.wild_words(rank)
            case Draw(discard):
                return seat, f"took {card_words(before.top or UNKNOWN)}" if discard else "drew"
            case Lay(cards, None):
                return seat, f"laid {count(len(cards), 'card')}"
            case Lay(cards):
                return seat, f"added {count(len(cards), 'card')} to a meld"
            case Regroup(cards):
                return seat, f"moved {count(len(cards), 'card')} on the table"
            case PickUp(cards):
                more = [now > then for then, now in zip(before.hands, after.hands, strict=True)]
                return more.index(True), f"picked up {count(len(cards), 'card')}"
            case Discard(card):
                return seat, f"{'closed with' if after.winners else 'discarded'} {card_words(card)}"
            case GoOut():
                return action.seat, "went out" if after.winners else "tried to go out"
            case SetTable():
                return PUT_IN_LINE
        return None

    def cards_judged(self, step: Step[State, Action]) -> Iterable[Card]:
        return (*self.cards_shown(step.move.action), *step.before.on_table)

    def drawn(self, view: State) -> Iterable[Group]:
        return rummy_scene.drawn(view)

    def is_spoken(self, step: Step[State, Action]) -> bool:
        return isinstance(step.move.action, GoOut | ChooseWild)

    def missed(self, step: Step[State, Action], card: Card) -> Discard | None:
        """Return the discard that ended the turn before."""
        begins_a_turn = isinstance(step.move.action, Draw | Lay | Discard)
        return Discard(card) if begins_a_turn else None

    def saw(self, look: Look) -> RummySession:
        after = _without_false_draw(self.session, look)
        state = after.log.state
        layout = Layout.of(look, [state.discards], self.notes)
        sight = RummySight(layout, state, self.notes.held_back)
        if state.opening and sight.discarded:
            return _noting(_discarding(after, sight), sight)
        after = with_seen(after, [*sight.picking_up(), *sight.drawing()], look, sight.pile)
        for lot in sight.lots:
            after = with_seen(after, [*sight.melding(lot, after.log.state)], look, lot)
        return _noting(_discarding(after, sight), sight)


def _scene(session: RummySession, view: State, seat: Seat | None) -> Scene:
    return rummy_scene.scene(view, len(session.notes.held_back))


def _discarding(session: RummySession, sight: RummySight) -> RummySession:
    after = session
    for face in sight.discarded:
        if not after.is_over:
            action = sight.discarding(face, after.log.state)
            after = with_seen(after, [action], sight.layout.look, sight.pile)
    return after


def _noting(session: RummySession, sight: RummySight) -> RummySession:
    on_top: Sequence[Face] = sight.discarded or [face for face in sight.pile if face.whole]
    laid = {DISCARDS: on_top[-1]} if on_top else {}
    places = sight.layout.places_after([()], laid)
    held_back = tuple(sorted(face.guess for hand in sight.hands for face in hand))
    return replace(session, notes=replace(session.notes, places=places, held_back=held_back))


def _without_false_draw(session: RummySession, look: Look) -> RummySession:
    """Withdraw the camera's draw if the discard is back in its place: it was only hidden."""
    last = session.log.last_step
    if not last or not isinstance(last.move.action, Draw) or not _was_seen(session, last):
        return session
    layout = Layout.of(look, [last.before.discards], session.notes)
    if all(face.guess != last.before.top for face in layout.faces_on(DISCARDS)):
        return session
    return session.logged("putting the discard back", Edit(last.move.id))


def _was_seen(session: RummySession, step: Step[State, Action]) -> bool:
    """Return whether the camera saw the discard go. A tapped draw may come before it has."""
    return step.before.top not in session.notes.lying


def spec(library: Library) -> GameSpec[Settings, RummySession]:
    pitch = "Draw and discard until all eleven cards make sets and runs."
    return house_spec(
        library,
        Rummy(),
        Settings,
        RummyTable,
        _scene,
        pitch,
        rank=7,
        notes=RummyNotes,
        check=MeldCheck,
    )
