"""One house game as the scorekeeper holds it. Each game extends this."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypeVar, cast

from referee.core.cards import PACKS, UNKNOWN, Card
from referee.core.common import End
from referee.core.game import Action, Foul, Seat, State
from referee.core.house_game import HouseGame, Settings, View
from scorekeeper.cards.indexed.evidence import photographed
from scorekeeper.cards.indexed.scene import Group, Scene
from scorekeeper.cards.session import CardGameSession, CardNotes
from scorekeeper.errors import Refused
from scorekeeper.session.accounts import Exhibit, Line
from scorekeeper.session.log import Edit, Step
from vision.cards.indexed.seen import Face, Look

Told: TypeAlias = tuple[Seat | None, str]  # words to follow a name; with no seat, a sentence

PUT_IN_LINE: Told = None, "The game was put in line with the table."


@dataclass(frozen=True)
class Notes(CardNotes):
    """A game's own extend these. Saved games hold them, field for field."""

    # The cards that the camera has dealt with. Undo leaves them, so they are not taken up again.
    lying: tuple[Card, ...] = ()
    spares: tuple[Card, ...] = ()  # copies that the table says it has, beyond those of its packs


OwnNotes = TypeVar("OwnNotes", bound=Notes)


@dataclass(frozen=True)
class HouseSession(
    CardGameSession[State, Action, OwnNotes, Card], Generic[State, Action, View, OwnNotes]
):
    """Whatever is told or shown is made from views, so that it can hold no secret."""

    racing: ClassVar[tuple[type, ...]] = ()  # actions that several phones may send at once
    private: ClassVar[tuple[type, ...]] = ()  # those that only their own seat's phone may send
    from_hand: ClassVar[tuple[type, ...]] = ()  # those that a phone sends for its own player only
    amendable: ClassVar[bool] = True  # whether a move can be struck or changed, as well as undone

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
        """Return the cards of an action that the history may show, and that anyone may correct."""
        return () if isinstance(action, self.private) else self.cards_in(action)

    def cards_judged(self, step: Step[State, Action]) -> Iterable[Card]:
        """Return the cards that a foul on this move may hang on: its own, and those it answered."""
        return self.cards_shown(step.move.action)

    @property
    def game(self) -> HouseGame[Any, State, Action, View]:
        return cast(HouseGame[Any, State, Action, View], self.log.game)

    @property
    def settings(self) -> Settings:
        state: Any = self.log.state
        return cast(Settings, state.settings)

    def view(self, seat: Seat | None = None) -> View:
        return self.game.view(self.log.state, seat)

    @cached_property
    def known(self) -> tuple[Card, ...]:
        """The cards that the whole table has seen, and that are still where it saw them."""
        return self.game.census(self.log.state).known

    @cached_property
    def surplus(self) -> Counter[Card]:
        """The copies of a card that are too many for the packs in use."""
        allowed = Counter({c: n * self.settings.packs for c, n in PACKS[self.game.pack].items()})
        seen = Counter(card for card in self.known if card != UNKNOWN)
        return seen - allowed - Counter(self.notes.spares)

    def is_in_doubt(self, step: Step[State, Action]) -> bool:
        if not self.is_over:
            return False
        judged = set(self.cards_judged(step))
        has_unread = UNKNOWN in judged and any(map(self.is_unread, self.log.steps))
        return has_unread or not judged.isdisjoint(self.surplus)

    def is_unread(self, step: Step[State, Action]) -> bool:
        """Return whether the camera saw a card in this move that nobody has named yet."""
        return step.move.evidence is not None and UNKNOWN in self.cards_shown(step.move.action)

    def logged(self, label: str, *edits: Edit[Action]) -> Self:
        if not self.amendable and any(edit.replaces is not None for edit in edits):
            raise Refused(f"In {self.game.title}, only Undo takes a move back.")
        return super().logged(label, *edits)

    def fouls(self, step: Step[State, Action]) -> tuple[Foul, ...]:
        """Return a move's fouls, or none while a card that they hang on may have been misread."""
        fouls = step.verdict.fouls
        return () if fouls and self.surplus.keys() & set(self.cards_judged(step)) else fouls

    def checked(self, card: Card) -> Card:
        if card != UNKNOWN and card not in PACKS[self.game.pack]:
            raise Refused(f"{self.game.title} has no such card.")
        return card

    def card_at(self, move: int, place: int) -> Card:
        if not self.cards_shown(self.log.step(move).move.action):
            raise Refused("That move has no such card.")
        return super().card_at(move, place)

    def seen(self, actions: Sequence[Action], look: Look, faces: Sequence[Face]) -> Self:
        """Return the session with the camera's moves, and a picture of these faces alone."""
        return self.having_seen("what the camera saw", actions, photographed(look.picture, faces))

    def with_lying(self, cards: Iterable[Card]) -> Self:
        return replace(self, notes=replace(self.notes, lying=tuple(sorted(cards))))

    def words(self, step: Step[State, Action]) -> Told | None:
        if isinstance(step.move.action, End):
            return None, "The game was ended."
        before, after = (self.game.view(state, None) for state in (step.before, step.verdict.state))
        return self.told(before, step.move.action, after)

    def line(self, step: Step[State, Action]) -> Line | None:
        if (words := self.words(step)) is None:
            return None
        cards = self.cards_shown(step.move.action)
        details = {
            "cards": [None if card == UNKNOWN else card for card in cards],
            "fouls": [foul.rule for foul in self.fouls(step)],
        }
        return Line(*words, self.exhibit(step, cards), details)

    def exhibit(
        self, step: Step[State, Action], marked: Iterable[Card], caption: str = "The table"
    ) -> Exhibit:
        wanted, sightings = set(marked), self.evidence(step).sightings
        marks = tuple(s.outline for s in sightings if (s.card if s.sure else UNKNOWN) in wanted)
        groups = self.drawn(self.game.view(step.verdict.state, None))
        diagram = tuple(replace(group, offers=()) for group in groups)
        return Exhibit(caption, diagram, step.move.evidence, marks)


AnyHouseSession: TypeAlias = HouseSession[Any, Any, Any, Any]
