"""For games that are played face down, and judged on the few cards that are turned up."""

from abc import abstractmethod
from collections.abc import Collection
from dataclasses import dataclass
from typing import ClassVar, Self

from referee.core.cards import UNKNOWN, Card
from referee.core.game import Action, State
from scorekeeper.cards.indexed.evidence import is_near
from scorekeeper.cards.indexed.session import HouseSession, Notes
from scorekeeper.session.log import Edit, Step
from vision.cards.seen import Face, Look

_OVERLAPPING = 0.5  # card lengths between centres; cards side by side are 0.7 apart


@dataclass(frozen=True)
class ShowingSession(HouseSession[State, Action, State, Notes]):
    showing: ClassVar[type]  # the action that turns cards up, or gives the table's word on them

    @property
    @abstractmethod
    def expects_cards(self) -> bool:
        """Whether a round is under way, so that the last one's cards have been gathered in."""

    def before_photo(self) -> Self:
        """Forget the last round's cards, which no photo shows being gathered and may come again."""
        return self.with_lying(()) if self.expects_cards else self

    def is_unsettled(self, step: Step[State, Action]) -> bool:
        """Return whether the camera's move waits for the table's word."""
        return UNKNOWN in self.cards_shown(step.move.action)

    def acted(self, action: Action) -> Self:
        """Log an action.

        The table's word replaces a move that waits for it, and keeps its picture.
        """
        last = self.last_in_turn if isinstance(action, self.showing) else None
        if last is None or last.move.evidence is None or not self.is_unsettled(last):
            return super().acted(action)
        settled = self.log.appending(action, evidence=last.move.evidence)
        return self.logged("the last move", Edit(last.move.id), settled)

    def turned_up(self, look: Look, due: bool, taken: Collection[Card] = ()) -> list[Face]:
        """Return the new cards that lie apart, or on ones `taken`. The rest may be in a hand.

        A back can pass for an unsure face, so those count only when a flip is `due`.
        """
        lying = self.notes.lying
        untaken = [f for f in look.faces if f.guess not in (taken if f.sure else (*lying, *taken))]
        return [
            face
            for face in look.landed
            if face.whole
            and (face.sure or due)
            and face.guess not in (*lying, *taken)
            and not is_near(face, (one for one in untaken if one is not face), _OVERLAPPING)
        ]
