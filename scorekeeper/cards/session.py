"""A game whose moves hold cards that can be corrected, whatever a card is."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypeVar

from referee.core.common import End, with_item
from referee.core.game import Action, Foul, Seat, Standing, State
from scorekeeper.errors import Refused
from scorekeeper.session.accounts import Exhibit, Line
from scorekeeper.session.asks import Piece
from scorekeeper.session.evidence import Evidence
from scorekeeper.session.game_session import GameSession
from scorekeeper.session.log import Edit, Entry, Log, Step, becoming
from scorekeeper.session.scene import Diagram, Group, Origin
from scorekeeper.session.watching import Waiting


@dataclass(frozen=True, kw_only=True)
class CardNotes:
    # A move whose result hung on a card that may be misread, until the players let it stand.
    doubted: int | None = None


Told: TypeAlias = tuple[Seat | None, str]  # words to follow a name; with no seat, a sentence

Card = TypeVar("Card", bound=Piece)
Notes = TypeVar("Notes", bound=CardNotes)


@dataclass(frozen=True)
class CardGameSession(GameSession[State, Action, Notes], Generic[State, Action, Notes, Card]):
    winner_says_so: ClassVar[bool] = False  # no hands are counted, so the winner taps their name
    amendable: ClassVar[bool] = True  # whether a move can be struck or changed, as well as undone

    @abstractmethod
    def move_words(self, step: Step[State, Action]) -> Told | None:
        """Return a move in words, or None to leave it out of the history."""

    @abstractmethod
    def exhibit(
        self, step: Step[State, Action], marked: Iterable[Card], caption: str = "The table"
    ) -> Exhibit: ...

    @abstractmethod
    def diagram(self, groups: Iterable[Group]) -> Diagram: ...

    @abstractmethod
    def card_name(self, card: Card) -> str: ...

    @abstractmethod
    def exported(self, card: Card) -> object:
        """Return a card as an exported game lists it."""

    @abstractmethod
    def checked(self, card: Piece) -> Card:
        """Return a card that a player has tapped in, or raise `Refused` if the deck lacks it."""

    @abstractmethod
    def is_open_to(self, step: Step[State, Action], read: Card, meant: Card) -> bool:
        """Return whether a reading is so doubtful that this correction needs no vote."""

    @abstractmethod
    def reading_in_dispute(self, step: Step[State, Action], read: Card) -> tuple[str, str]:
        """Return the question to put to the table about a reading, and the referee's opinion."""

    def is_same(self, card: Card, other: Card) -> bool:
        return card == other

    def doubts(self, step: Step[State, Action]) -> frozenset[str | int]:
        """Return the cards or pictures of a move that are only the camera's best guess."""
        return frozenset(doubt for one in self.evidence(step).sightings for doubt in one.doubts)

    def origin(self, step: Step[State, Action], place: int = 0) -> Origin:
        return Origin(step.move.id, place, tuple(sorted(self.doubts(step))))

    def group_of(self, step: Step[State, Action], places: Iterable[int] | None = None) -> Group:
        """Return a move's cards, or those at some places, for a tap to correct."""
        cards = self.cards_shown(step.move.action)
        shown = range(len(cards)) if places is None else tuple(places)
        origins = {at: self.origin(step, place) for at, place in enumerate(shown)}
        return Group("", tuple(cards[place] for place in shown), origins=origins)

    def fouls(self, step: Step[State, Action]) -> tuple[Foul, ...]:
        return step.verdict.fouls

    def words(self, step: Step[State, Action]) -> Told | None:
        """Return any move in words, the end of the game too."""
        is_end = isinstance(step.move.action, End)
        return (None, "The game was ended.") if is_end else self.move_words(step)

    def line(self, step: Step[State, Action]) -> Line | None:
        if (words := self.words(step)) is None:
            return None
        cards = self.cards_shown(step.move.action)
        details = {
            "cards": [self.exported(card) for card in cards],
            "fouls": [foul.rule for foul in self.fouls(step)],
        }
        return Line(*words, self.exhibit(step, cards), details)

    def cards_shown(self, action: Action) -> tuple[Card, ...]:
        """Return the cards of an action that the history may show, and that anyone may correct."""
        return self.cards_in(action)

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

    def author(self, step: Step[State, Action]) -> Seat | None:
        """Return whose move it is: by default, the player that the history names."""
        words = self.words(step)
        return words[0] if words else None

    def with_author(self, action: Action, seat: Seat) -> Action | None:
        """Return the action as this seat's whoever has the turn, if the action can say so."""
        return None

    def is_doubted(self, step: Step[State, Action]) -> bool:
        """Return whether the referee asks about one of this move's own cards."""
        return False

    def logged(self, label: str, *edits: Edit[Action]) -> Self:
        """Return the session with these edits, and with every other move still its player's.

        The exception is an answer about a doubted card: the turns after it were only guesses.
        """
        replaced = {edit.replaces for edit in edits}
        amended = [step for step in self.log.steps if step.move.id in replaced]
        if amended and self.amendable and not any(map(self.is_doubted, amended)):
            edits += self._keeping_authors(self.log.plus(Entry(label, edits)), replaced)
        return self.reordered(label, *edits)

    def reordered(self, label: str, *edits: Edit[Action]) -> Self:
        """Return the session with edits that put the order of play right.

        Later moves that name no seat go to whoever has the turn by then.
        """
        if not self.amendable and any(edit.replaces is not None for edit in edits):
            raise Refused("In this game, only Undo takes a move back.")
        return super().logged(label, *edits)

    def _keeping_authors(
        self, log: Log[State, Action], amended: Collection[int | None]
    ) -> tuple[Edit[Action], ...]:
        """Return the edits that give back any move which an amended log credits to another."""
        before = {step.move.id: step for step in self.log.steps if step.move.id not in amended}
        edits: list[Edit[Action]] = []
        for place in range(len(log.steps)):
            step = log.steps[place]
            if (old := before.get(step.move.id, step)) is step:
                continue
            was, now, action = self.author(old), self.author(step), step.move.action
            if was is None or now in (was, None):
                continue
            if named := self.with_author(action, was):
                edits.append(becoming(step, named))
                log = log.with_last_extended(edits[-1])
            if self.author(log.steps[place]) != was:
                names = self.standing.players
                raise Refused(
                    f"That would give a later move of {names[was]}'s to {names[now]}:"
                    " take that move back first."
                )
        return tuple(edits)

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
        cards = self.cards_shown(self.log.step(move).move.action)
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
