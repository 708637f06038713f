"""What a session of Egyptian Rat Slap means: its moves in words, and the camera's looks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from referee.core.cards import Card, card_words
from referee.core.game import Seat
from referee.games.rat_slap.rules import Action, Flip, Recount, Slap, State, Take
from scorekeeper.cards.indexed.evidence import card_of
from scorekeeper.cards.indexed.pieces import HouseTable, Notes, with_seen
from scorekeeper.cards.table import Told
from scorekeeper.games.rat_slap import scene as rat_slap_scene
from scorekeeper.games.rat_slap.scene import RatStep
from scorekeeper.layouts.pile import pile_change
from scorekeeper.session.game_session import GameSession
from scorekeeper.session.log import Edit, becoming
from scorekeeper.session.scene import Group
from scorekeeper.session.sides import in_turn, may_be_one_arm
from scorekeeper.wording import count
from vision.cards.seen import Face, Look

RatSlapSession: TypeAlias = GameSession[State, Action, Notes, "RatSlapTable"]


class RatSlapTable(HouseTable[State, Action, State, Notes]):
    racing = by_arm = (Slap,)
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

    def cards_judged(self, step: RatStep) -> Iterable[Card]:
        return (*self.cards_shown(step.move.action), *rat_slap_scene.deciding_cards(step.before))

    def acted(self, action: Action) -> RatSlapSession:
        """Log an action. A slap that is tapped just after the camera's says whose hand that was."""
        last = self.log.last_step
        is_same = (
            isinstance(action, Slap) and last and last.move.action in (Slap(action.round), action)
        )
        if is_same and last and (last.move.action != action or _is_cameras_slap(last)):
            return self.session.logged("the slap", becoming(last, action))
        return super().acted(action)

    def is_spoken(self, step: RatStep) -> bool:
        return not isinstance(step.move.action, Flip)

    def missed(self, step: RatStep, card: Card) -> Flip:
        return Flip(card, on_old_pile=bool(step.before.pile) and step.before.won_by is not None)

    def saw(self, look: Look) -> RatSlapSession:
        after = _without_misread(self.session, look)
        change = pile_change(look, after)
        if change.lifted and not (change.swept and self.log.state.won_by is not None):
            return _without_top(after)
        if change.swept:
            after = _swept(after)
        for face in _one_for_each_arm(change.landed):
            if not after.is_over:
                flip = Flip(card_of(face), on_old_pile=len(change.showing) > 1)
                after = with_seen(after, [_by_arm(after, flip, face)], look, change.showing, face)
        return after

    def hand_fell(self, look: Look, side: float | None) -> RatSlapSession:
        """Log a slap, unless the hand is collecting. `look` shows the pile just before it."""
        state = self.log.state
        collecting = state.won_by is not None and (state.slapped or not state.ruling.good)
        if self.session.is_over or not state.pile or collecting:
            return self.session
        if isinstance(self.log.steps[-1].move.action, Slap):  # It has been ruled on already.
            return self.session
        showing = pile_change(look, self.session).showing
        return with_seen(self.session, [Slap(state.round, self.sides.seat_at(side))], look, showing)

    def card_under_hand(self) -> RatSlapSession:
        """Withdraw a slap by a hand that turns out to have hidden the latest card.

        If that card makes a pattern, the hand slapped it before it could be read.
        """
        if len(self.log.steps) < 2 or not _is_cameras_slap(slap := self.log.steps[-2]):
            return self.session
        log = self.session.reordered("the hand that laid a card", Edit(slap.move.id)).log
        if log.state.ruling.good and not slap.before.ruling.good:
            again = log.appending(slap.move.action, evidence=log.steps[-1].move.evidence)
            log = log.with_last_extended(again)
        return replace(self.session, log=log)


def _one_for_each_arm(landed: Sequence[Face]) -> list[Face]:
    """Leave out an index beside a whole card of the same arm: it is an old card's, half covered."""
    sides = [face.side for face in landed if face.whole and face.side is not None]
    return [f for f in landed if f.whole or not any(may_be_one_arm(f.side, s) for s in sides)]


def _by_arm(session: RatSlapSession, flip: Flip, face: Face) -> Flip:
    """Return the flip as another player's, if it was not the mover's arm: a card was missed."""
    state, mover = session.log.state, session.standing.mover
    if mover is None or (state.won_by is not None and flip.on_old_pile):
        return flip
    seat = session.table.sides.first_of(in_turn([*{mover, *state.holders}], mover), face.side)
    return flip if seat == mover else replace(flip, author=seat)


def _swept(session: RatSlapSession) -> RatSlapSession:
    state, after = session.log.state, session
    if state.ruling.good and state.won_by is None:
        after = session.after("the slap", Slap(state.round))
    return after if after.is_over else after.after("taking the pile", Take())


def _without_misread(session: RatSlapSession, look: Look) -> RatSlapSession:
    last, names = session.log.last_step, {face.guess for face in look.misread}
    if last and isinstance(flip := last.move.action, Flip) and flip.card in names:
        return session.reordered("the card", Edit(last.move.id))
    return session


def _without_top(session: RatSlapSession) -> RatSlapSession:
    """Take the top card back, unless it won the pile: then it is only being collected."""
    steps = rat_slap_scene.since_the_top_card(session.log.steps)
    if session.log.state.won_by is not None and steps[0].before.won_by is None:
        return session
    return session.logged("taking a card back", *(Edit(step.move.id) for step in steps))


def _is_cameras_slap(step: RatStep) -> bool:
    return isinstance(step.move.action, Slap) and step.move.evidence is not None


def _by(seat: Seat | None, words: str) -> Told:
    return (None, f"Somebody {words}.") if seat is None else (seat, words)
