"""A game whose moves hold cards that can be corrected, whatever a card is."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypeVar

from referee.core.common import with_item
from referee.core.game import Action, Standing, State
from scorekeeper.errors import Refused
from scorekeeper.session.accounts import Exhibit
from scorekeeper.session.evidence import Evidence
from scorekeeper.session.game_session import GameSession
from scorekeeper.session.log import Entry, Step, becoming
from scorekeeper.session.watching import Waiting


@dataclass(frozen=True, kw_only=True)
class CardNotes:
    # A move whose result hung on a card that may be misread, until the players let it stand.
    doubted: int | None = None


Card = TypeVar("Card")
Notes = TypeVar("Notes", bound=CardNotes)


@dataclass(frozen=True)
class CardGameSession(GameSession[State, Action, Notes], Generic[State, Action, Notes, Card]):
    winner_says_so: ClassVar[bool] = False  # no hands are counted, so the winner taps their name

    @abstractmethod
    def exhibit(
        self, step: Step[State, Action], marked: Iterable[Card], caption: str = "The table"
    ) -> Exhibit: ...

    def cards_in(self, action: Action) -> tuple[Card, ...]:
        """Return an action's cards that can be corrected: by default its `card` or `cards`."""
        card = getattr(action, "card", None)
        return getattr(action, "cards", ()) if card is None else (card,)

    def with_cards(self, action: Action, cards: tuple[Card, ...]) -> Action:
        """Return the action with these cards in place of those that `cards_in` gives."""
        fields: Any = action
        changes: dict[str, Any] = (
            {"card": cards[0]} if hasattr(action, "card") else {"cards": cards}
        )
        changed: Action = replace(fields, **changes)
        return changed

    def is_in_doubt(self, step: Step[State, Action]) -> bool:
        """Return whether the result of this, the latest move, hangs on a card that is not known."""
        return False

    @property
    def awaits_answer(self) -> bool:
        last = self.log.steps[-1:]
        return any(step.move.id == self.notes.doubted and self.is_in_doubt(step) for step in last)

    def with_doubt_noted(self) -> Self:
        """Return the game with its latest move marked as `doubted`, if it is in doubt."""
        doubts = (step.move.id for step in self.log.steps[-1:] if self.is_in_doubt(step))
        move = next(doubts, None)
        return self if move is None else replace(self, notes=replace(self.notes, doubted=move))

    @property
    def standing(self) -> Standing:
        """The scores and winners. Nobody has won while the winning move is in doubt."""
        standing = self.log.standing
        return replace(standing, winners=None) if self.awaits_answer else standing

    @property
    def is_over(self) -> bool:
        """Whether the moves end the game, even if the last is in doubt."""
        return self.log.standing.winners is not None

    def check_open(self) -> None:
        if self.awaits_answer:
            raise Waiting("Answer the question about the last cards first.")
        if self.is_over:
            raise Refused("The game is over: undo its end, or start another.")

    def having_seen(self, label: str, actions: Sequence[Action], evidence: Evidence[Card]) -> Self:
        """Return the session with the camera's moves, which are one step of Undo."""
        if not actions:
            return self
        number = len(self.log.entries) if evidence.jpeg else None
        edit = self.log.appending(*actions, evidence=number)
        entry = Entry(label, (edit,), evidence=evidence)
        return replace(self, log=self.log.plus(entry))

    def evidence(self, step: Step[State, Action]) -> Evidence[Card]:
        return self.log.evidence(step)

    def card_at(self, move: int, place: int) -> Card:
        cards = self.cards_in(self.log.step(move).move.action)
        if place not in range(len(cards)):
            raise Refused("That move has no such card.")
        return cards[place]

    def corrected(self, move: int, place: int, card: Card) -> Self:
        if self.card_at(move, place) == card:
            return self
        step = self.log.step(move)
        cards = with_item(self.cards_in(step.move.action), place, card)
        edit = becoming(step, self.with_cards(step.move.action, cards))
        return self.logged("the correction", edit)


AnyCardGameSession: TypeAlias = CardGameSession[Any, Any, Any, Any]
