"""The base class of the house games' sessions."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypeVar, cast

from referee.core.cards import PACKS, UNKNOWN, Card, card_words
from referee.core.game import Action, Foul, Seat, State
from referee.core.house_game import HouseGame, HouseState, Settings, TurnAction, View
from scorekeeper.cards.indexed.evidence import photographed
from scorekeeper.cards.session import CardGameSession, CardNotes, Told
from scorekeeper.errors import Refused
from scorekeeper.session.accounts import Exhibit
from scorekeeper.session.asks import Piece
from scorekeeper.session.log import Step, becoming
from scorekeeper.session.scene import Diagram, Group, Scene
from vision.cards.seen import Face, Look

PUT_IN_LINE: Told = None, "The game was put in line with the table."


@dataclass(frozen=True)
class Notes(CardNotes):
    """What is saved beside the log, field for field. A game may extend this."""

    # The cards that the camera has dealt with. Undo leaves them, so they are not taken up again.
    lying: tuple[Card, ...] = ()
    spares: tuple[Card, ...] = ()  # copies that the table says it has, beyond those of its packs


OwnNotes = TypeVar("OwnNotes", bound=Notes)


@dataclass(frozen=True)
class HouseSession(
    CardGameSession[State, Action, OwnNotes, Card], Generic[State, Action, View, OwnNotes]
):
    """A house game in progress. Its words and scenes come from views, so they hold no secret."""

    racing: ClassVar[tuple[type, ...]] = ()  # actions that several phones may send at once
    private: ClassVar[tuple[type, ...]] = ()  # those that only their own seat's phone may send
    from_hand: ClassVar[tuple[type, ...]] = ()  # those that a phone sends for its own player only
    laying: ClassVar[tuple[type, ...]] = ()  # those that the camera and a tap may both report

    @abstractmethod
    def told(self, before: View, action: Action, after: View) -> Told | None:
        """Return a move in words, for the history, or None to leave it out.

        The views are the shared screen's. The action itself may be a secret.
        """

    @abstractmethod
    def drawn(self, view: View) -> Iterable[Group]:
        """Return the table as groups of cards, for the history and for disputes."""

    @abstractmethod
    def scene(self, view: View, seat: Seat | None) -> Scene: ...

    def saw(self, look: Look) -> Self:
        """Return the session with the moves that this look shows.

        May raise `Unclear` or `Waiting`.
        """
        return self

    def before_photo(self) -> Self:
        """Return the game without the `lying` cards that must have left since the last photo."""
        return self

    def acted(self, action: Action) -> Self:
        """Return the session with an action that a player tapped in."""
        return self.after("the last move", action)

    def missed(self, step: Step[State, Action], card: Card) -> Action | None:
        """Return the move, if any, in which this card went down unseen just before that step."""
        return None

    def is_spoken(self, step: Step[State, Action]) -> bool:
        """Return whether the shared screen says the move aloud. It says every foul."""
        return True

    def cards_shown(self, action: Action) -> tuple[Card, ...]:
        return () if isinstance(action, self.private) else self.cards_in(action)

    def cards_judged(self, step: Step[State, Action]) -> Iterable[Card]:
        """Return the cards that a foul on this move may hang on: its own, and those it answered."""
        return self.cards_shown(step.move.action)

    @property
    def game(self) -> HouseGame[Any, Any, Action, View]:
        return cast(HouseGame[Any, Any, Action, View], self.log.game)

    @property
    def settings(self) -> Settings:
        return cast(HouseState, self.log.state).settings

    @property
    def last_step(self) -> Step[State, Action] | None:
        return self.log.steps[-1] if self.log.steps else None

    @property
    def last_in_turn(self) -> Step[State, Action] | None:
        """The latest step, apart from any that raced in after it."""
        steps = reversed(self.log.steps)
        return next((s for s in steps if not isinstance(s.move.action, self.racing)), None)

    def view(self, seat: Seat | None = None) -> View:
        return self.game.view(self.log.state, seat)

    @cached_property
    def known(self) -> tuple[Card, ...]:
        """The cards that the whole table has seen, and that are still where it saw them."""
        return self.game.census(self.log.state).known

    @cached_property
    def surplus(self) -> Counter[Card]:
        """The copies of a card that are too many for the packs in use."""
        seen = Counter(card for card in self.known if card != UNKNOWN)
        allowed = Counter({card: self.copies(card) for card in seen})
        return seen - allowed - Counter(self.notes.spares)

    def copies(self, card: Card) -> int:
        """Return how many of this card the packs in use have."""
        return PACKS[self.game.pack][card] * self.settings.packs

    def is_in_doubt(self, step: Step[State, Action]) -> bool:
        if not self.is_over:
            return False
        judged = set(self.cards_judged(step))
        has_unread = UNKNOWN in judged and any(map(self.is_unread, self.log.steps))
        return has_unread or not judged.isdisjoint(self.surplus)

    def is_unread(self, step: Step[State, Action]) -> bool:
        """Return whether the camera saw a card in this move that nobody has named yet."""
        return step.move.evidence is not None and UNKNOWN in self.cards_shown(step.move.action)

    def is_doubted(self, step: Step[State, Action]) -> bool:
        cards = self.cards_shown(step.move.action)
        return self.is_unread(step) or not self.surplus.keys().isdisjoint(cards)

    def with_author(self, action: Action, seat: Seat) -> Action | None:
        return replace(action, author=seat) if isinstance(action, TurnAction) else None

    def fouls(self, step: Step[State, Action]) -> tuple[Foul, ...]:
        """Return a move's fouls, or none while a card that they hang on may have been misread."""
        fouls = step.verdict.fouls
        return () if fouls and self.surplus.keys() & set(self.cards_judged(step)) else fouls

    def card_name(self, card: Card) -> str:
        return card_words(card)

    def exported(self, card: Card) -> Card | None:
        return None if card == UNKNOWN else card

    def checked(self, card: Piece) -> Card:
        if not isinstance(card, str) or (card != UNKNOWN and card not in PACKS[self.game.pack]):
            raise Refused(f"{self.game.title} has no such card.")
        return card

    def is_open_to(self, step: Step[State, Action], read: Card, meant: Card) -> bool:
        return read == UNKNOWN or read in self.surplus

    def reading_in_dispute(self, step: Step[State, Action], read: Card) -> tuple[str, str]:
        if read == UNKNOWN:
            opinion = "It could not be read."
        elif any(one.sure and one.card == read for one in self.evidence(step).sightings):
            opinion = "The camera is sure of it."
        else:
            opinion = "A player tapped it in."
        return f"Was that {card_words(read)}?", opinion

    def seen(self, actions: Sequence[Action], look: Look, faces: Sequence[Face]) -> Self:
        """Return the session with the camera's moves, and a picture of these faces alone."""
        return self.having_seen("what the camera saw", actions, photographed(look.picture, faces))

    def is_just_seen(self, action: Action) -> bool:
        """Return whether a tap names the cards of the last move, which the camera logged.

        It may name more of them, since one card can hide another.
        """
        last = self.last_in_turn
        if last is None or last.move.evidence is None or not isinstance(action, self.laying):
            return False
        seen, tapped = last.move.action, Counter(self.cards_in(action))
        guesses = (one.card for one in self.evidence(last).sightings if not one.sure)
        guess = next((card for card in guesses if card in tapped), None)
        cards = Counter(guess if card == UNKNOWN else card for card in self.cards_in(seen))
        is_unclaimed = getattr(seen, "seat", None) in (None, getattr(action, "seat", None))
        return type(seen) is type(action) and cards <= tapped and is_unclaimed

    def confirmed(self, action: Action) -> Self:
        """Return the session with the camera's last move given this tap's cards and seat."""
        step = cast(Step[State, Any], self.last_in_turn)
        move, cards = step.move.action, self.cards_in(action)
        if sorted(cards) != sorted(self.cards_in(move)):
            move = self.with_cards(move, cards)
        if (seat := getattr(action, "seat", None)) is not None:
            move = replace(move, seat=seat)
        is_news = move != step.move.action
        return self.logged("the last move", becoming(step, move)) if is_news else self

    def with_lying(self, cards: Iterable[Card]) -> Self:
        return replace(self, notes=replace(self.notes, lying=tuple(sorted(cards))))

    def move_words(self, step: Step[State, Action]) -> Told | None:
        states = self.game.before(step.before, step.move.action), step.verdict.state
        before, after = (self.game.view(state, None) for state in states)
        return self.told(before, step.move.action, after)

    def exhibit(
        self, step: Step[State, Action], marked: Iterable[Card], caption: str = "The table"
    ) -> Exhibit:
        wanted, sightings = set(marked), self.evidence(step).sightings
        marks = tuple(s.outline for s in sightings if (s.card if s.sure else UNKNOWN) in wanted)
        groups = self.drawn(self.game.view(step.verdict.state, None))
        return Exhibit(caption, self.diagram(groups), step.move.evidence, marks)

    def diagram(self, groups: Iterable[Group]) -> Diagram:
        return Diagram(tuple(replace(group, offers=()) for group in groups))


AnyHouseSession: TypeAlias = HouseSession[Any, Any, Any, Any]
