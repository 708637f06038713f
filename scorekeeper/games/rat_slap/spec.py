"""Egyptian Rat Slap at the table."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Self

from referee.core.cards import Card, card_words
from referee.core.game import Seat
from referee.games.rat_slap.rules import (
    Action,
    Flip,
    RatSlap,
    Recount,
    Settings,
    Slap,
    State,
    Take,
)
from scorekeeper.cards.indexed.evidence import card_of
from scorekeeper.cards.indexed.session import HouseSession, Notes
from scorekeeper.cards.indexed.spec import HouseSpec
from scorekeeper.cards.session import Told
from scorekeeper.games.rat_slap import demo as rat_slap_demo
from scorekeeper.games.rat_slap import scene as rat_slap_scene
from scorekeeper.games.rat_slap.check import SlapCheck
from scorekeeper.games.rat_slap.scene import RatStep
from scorekeeper.games.rat_slap.watcher import SlapWatcher
from scorekeeper.layouts.pile import pile_change
from scorekeeper.library import Library
from scorekeeper.session.log import Edit, becoming
from scorekeeper.session.scene import Group, Scene
from scorekeeper.session.spec import SessionOwner
from scorekeeper.wording import count
from vision.cards.seen import Look


@dataclass(frozen=True)
class RatSlapSession(HouseSession[State, Action, State, Notes]):
    racing = (Slap,)
    laying = (Flip,)

    def told(self, before: State, action: Action, after: State) -> Told | None:
        match action:
            case Flip(card):
                pays = before.won_by is None or action.on_old_pile
                return before.mover if pays else before.won_by, f"turned up {card_words(card)}"
            case Slap(_, seat) if before.pile and not before.slapped:
                good = True if action.excused else before.ruling.good
                how = {True: "won the slap", False: "slapped wrongly", None: "slapped"}[good]
                return _by(seat, how)
            case Take(seat) if before.pile:
                cards = count(len(before.pile) + before.burnt, "card")
                unnamed = seat is None and (before.won_by is None or before.guessed)
                return _by(None if unnamed else after.mover, f"took {cards}")
            case Recount():
                return None, "The stacks were counted."
        return None

    def drawn(self, view: State) -> Iterator[Group]:
        return rat_slap_scene.drawn(view)

    def scene(self, view: State, seat: Seat | None) -> Scene:
        return rat_slap_scene.scene(view, seat, self.log.steps, self.surplus)

    def cards_judged(self, step: RatStep) -> Iterable[Card]:
        return (*self.cards_shown(step.move.action), *rat_slap_scene.deciding_cards(step.before))

    def acted(self, action: Action) -> Self:
        """Log an action. A slap that is tapped just after the camera's says whose hand that was."""
        last = self.last_step
        if isinstance(action, Slap) and last and last.move.action == Slap(action.round):
            return self.logged("the slap", becoming(last, action))
        return super().acted(action)

    def is_spoken(self, step: RatStep) -> bool:
        return not isinstance(step.move.action, Flip)

    def missed(self, step: RatStep, card: Card) -> Flip:
        return Flip(card, on_old_pile=bool(step.before.pile) and step.before.won_by is not None)

    def saw(self, look: Look) -> Self:
        change, after = pile_change(look, self), self
        if change.lifted and not (change.swept and self.log.state.won_by is not None):
            return self._without_top()
        if change.swept:
            after = self._swept()
        for face in change.landed:
            if not after.is_over:
                flip = Flip(card_of(face), on_old_pile=len(change.showing) > 1)
                after = after.seen([flip], look, change.showing)
        return after

    def hand_fell(self, look: Look) -> Self:
        """Log a slap, unless the hand is collecting. `look` shows the pile just before it."""
        state = self.log.state
        collecting = state.won_by is not None and (state.slapped or not state.ruling.good)
        if self.is_over or not state.pile or collecting:
            return self
        if isinstance(self.log.steps[-1].move.action, Slap):  # It has been ruled on already.
            return self
        return self.seen([Slap(state.round)], look, pile_change(look, self).showing)

    def card_under_hand(self) -> Self:
        """Withdraw a slap by a hand that turns out to have hidden the latest card.

        If that card makes a pattern, the hand slapped it before it could be read.
        """
        if len(self.log.steps) < 2 or not _is_cameras_slap(slap := self.log.steps[-2]):
            return self
        log = self.reordered("the hand that laid a card", Edit(slap.move.id)).log
        if log.state.ruling.good and not slap.before.ruling.good:
            again = log.appending(slap.move.action, evidence=log.steps[-1].move.evidence)
            log = log.with_last_extended(again)
        return replace(self, log=log)

    def _swept(self) -> Self:
        state, after = self.log.state, self
        if state.ruling.good and state.won_by is None:
            after = self.after("the slap", Slap(state.round))
        return after if after.is_over else after.after("taking the pile", Take())

    def _without_top(self) -> Self:
        """Take the top card back, unless it won the pile: then it is only being collected."""
        steps = rat_slap_scene.since_the_top_card(self.log.steps)
        if self.log.state.won_by is not None and steps[0].before.won_by is None:
            return self
        return self.logged("taking a card back", *(Edit(step.move.id) for step in steps))


def _is_cameras_slap(step: RatStep) -> bool:
    return isinstance(step.move.action, Slap) and step.move.evidence is not None


def _by(seat: Seat | None, words: str) -> Told:
    return (None, f"Somebody {words}.") if seat is None else (seat, words)


class RatSlapSpec(HouseSpec[Settings, RatSlapSession]):
    game, settings, session = RatSlap(), Settings, RatSlapSession
    checks = (SlapCheck,)
    rank = 11
    pitch = "Turn up cards fast, and slap the pairs first."

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self.demo = lambda: (Settings(rat_slap_demo.PLAYERS), rat_slap_demo.frames())

    def watcher(self, manager: SessionOwner) -> SlapWatcher:
        return SlapWatcher(manager, self.reader)


SPEC = RatSlapSpec
