"""Rummy with playing cards at the table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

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
from scorekeeper.cards.indexed.session import PUT_IN_LINE, HouseSession
from scorekeeper.cards.indexed.spec import HouseSpec
from scorekeeper.cards.session import Told
from scorekeeper.games.house_rummy import scene as rummy_scene
from scorekeeper.games.house_rummy.sight import DISCARDS, RummySight
from scorekeeper.layouts.piles import Layout, LayoutNotes
from scorekeeper.session.log import Edit, Step
from scorekeeper.session.scene import Group, Scene
from scorekeeper.wording import count
from vision.cards.seen import Face, Look


@dataclass(frozen=True)
class RummyNotes(LayoutNotes):
    held_back: tuple[Card, ...] = ()  # in view, but taken for somebody's hand


@dataclass(frozen=True)
class RummySession(HouseSession[State, Action, State, RummyNotes]):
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

    def scene(self, view: State, seat: Seat | None) -> Scene:
        return rummy_scene.scene(view, len(self.notes.held_back))

    def is_spoken(self, step: Step[State, Action]) -> bool:
        return isinstance(step.move.action, GoOut | ChooseWild)

    def missed(self, step: Step[State, Action], card: Card) -> Discard | None:
        """Return the discard that ended the turn before."""
        begins_a_turn = isinstance(step.move.action, Draw | Lay | Discard)
        return Discard(card) if begins_a_turn else None

    def saw(self, look: Look) -> Self:
        after = self._without_false_draw(look)
        state = after.log.state
        layout = Layout.of(look, [state.discards], self.notes)
        sight = RummySight(layout, state, self.notes.held_back)
        if state.opening and sight.discarded:
            return after._discarding(sight)._noting(sight)
        after = after.seen([*sight.picking_up(), *sight.drawing()], look, sight.pile)
        for lot in sight.lots:
            after = after.seen([*sight.melding(lot, after.log.state)], look, lot)
        return after._discarding(sight)._noting(sight)

    def _discarding(self, sight: RummySight) -> Self:
        after = self
        for face in sight.discarded:
            if not after.is_over:
                action = sight.discarding(face, after.log.state)
                after = after.seen([action], sight.layout.look, sight.pile)
        return after

    def _noting(self, sight: RummySight) -> Self:
        on_top: Sequence[Face] = sight.discarded or [face for face in sight.pile if face.whole]
        laid = {DISCARDS: on_top[-1]} if on_top else {}
        places = sight.layout.places_after([()], laid)
        held_back = tuple(sorted(face.guess for hand in sight.hands for face in hand))
        return replace(self, notes=replace(self.notes, places=places, held_back=held_back))

    def _without_false_draw(self, look: Look) -> Self:
        """Withdraw the camera's draw if the discard is back in its place: it was only hidden."""
        last = self.last_step
        if not last or not isinstance(last.move.action, Draw) or not self._was_seen(last):
            return self
        layout = Layout.of(look, [last.before.discards], self.notes)
        if all(face.guess != last.before.top for face in layout.faces_on(DISCARDS)):
            return self
        return self.logged("putting the discard back", Edit(last.move.id))

    def _was_seen(self, step: Step[State, Action]) -> bool:
        """Return whether the camera saw the discard go. A tapped draw may come before it has."""
        return step.before.top not in self.notes.lying


class RummySpec(HouseSpec[Settings, RummySession]):
    game, settings, session, notes = Rummy(), Settings, RummySession, RummyNotes
    rank = 7
    pitch = "Draw and discard until all eleven cards make sets and runs."


SPEC = RummySpec
