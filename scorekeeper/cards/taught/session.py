"""A game in progress whose cards each show two pictures of a taught deck."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self, TypeAlias, TypeVar

from referee.core.game import Action, State
from referee.core.picture_cards import UNKNOWN, Card, PictureId, face
from scorekeeper.cards.session import CardGameSession
from scorekeeper.cards.taught.notes import Face, Notes
from scorekeeper.errors import Refused
from scorekeeper.session.accounts import Exhibit
from scorekeeper.session.asks import Piece
from scorekeeper.session.log import Step
from scorekeeper.session.scene import Diagram, Group

OwnNotes = TypeVar("OwnNotes", bound=Notes)

_LATELY = 8  # moves that may show a card which is still in view


@dataclass(frozen=True)
class CardSession(CardGameSession[State, Action, OwnNotes, Card]):
    matches_pictures: ClassVar[bool] = True  # whether it matters that two pictures are the same

    @abstractmethod
    def drawn(self, step: Step[State, Action]) -> Iterable[Group]:
        """Return the table after the move."""

    @property
    def deck_key(self) -> str:
        state: Any = self.log.state
        return str(state.settings.deck)

    @cached_property
    def faces(self) -> Mapping[PictureId, Face]:
        return {one.id: one for one in self.notes.faces}

    def picture_name(self, picture: PictureId) -> str:
        return self.faces[picture].name if picture in self.faces else "an unknown picture"

    def card_name(self, card: Card) -> str:
        return " and ".join(map(self.picture_name, card))

    def exported(self, card: Card) -> list[str | None]:
        return [self.faces[picture].name if picture in self.faces else None for picture in card]

    def checked(self, card: Piece) -> Card:
        if isinstance(card, str) or any(p != UNKNOWN and p not in self.faces for p in card):
            raise Refused("This deck has no such picture.")
        if card[0] == card[1] != UNKNOWN:
            raise Refused("A card shows two different pictures.")
        return card

    def is_same(self, card: Card, other: Card) -> bool:
        return face(card) == face(other)

    def firm(self, step: Step[State, Action], card: Card) -> set[PictureId]:
        """Return those pictures of a move's card that are known, and are not guesses."""
        return (self.faces.keys() & card) - self.doubts(step)

    def is_open_to(self, step: Step[State, Action], read: Card, meant: Card) -> bool:
        return self.firm(step, read) <= set(meant)

    def reading_in_dispute(self, step: Step[State, Action], read: Card) -> tuple[str, str]:
        if not any(self.is_same(one.card, read) for one in self.evidence(step).sightings):
            opinion = "A player tapped it in."
        elif self.firm(step, read) == set(read):
            opinion = "The camera is sure of it."
        else:
            opinion = "The camera was unsure of it."
        return f"Does the card show {self.card_name(read)}?", opinion

    def doubtful_cards(
        self, step: Step[State, Action]
    ) -> Iterable[tuple[Step[State, Action], int]]:
        """Return the cards that may be misread and that the latest move's result hangs on.

        Each is the move that holds it, and its place there.
        """
        return ()

    def is_in_doubt(self, step: Step[State, Action]) -> bool:
        return any(self.doubtful_cards(step))

    def exhibit(
        self, step: Step[State, Action], marked: Iterable[Card], caption: str = "The table"
    ) -> Exhibit:
        wanted = set(map(face, marked))
        marks = tuple(s.outline for s in self.evidence(step).sightings if face(s.card) in wanted)
        return Exhibit(caption, self.diagram(self.drawn(step)), step.move.evidence, marks)

    def diagram(self, groups: Iterable[Group]) -> Diagram:
        groups = tuple(groups)
        shown = {picture for group in groups for card in group.cards for picture in card}
        return Diagram(groups, tuple(one for one in self.notes.faces if one.id in shown))

    def doubts(self, step: Step[State, Action]) -> frozenset[PictureId]:
        """Return the move's pictures that are only the camera's best guess."""
        cards = set(map(face, self.cards_in(step.move.action)))
        sightings = (one for one in self.evidence(step).sightings if face(one.card) in cards)
        return frozenset(p for one in sightings for p in one.card if p in one.doubts)

    def with_lying(self, cards: Iterable[Card]) -> Self:
        return replace(self, notes=replace(self.notes, lying=tuple(cards)))

    def reread(self, old: Card, new: Card) -> Self:
        """Return the session with a card on the table renamed, after an edit of the deck."""
        after = self.with_lying(new if face(c) == face(old) else c for c in self.notes.lying)
        for step in reversed(self.log.steps[-_LATELY:]):
            for place, card in enumerate(self.cards_in(step.move.action)):
                if face(card) == face(old):
                    return after.corrected(step.move.id, place, new)
        return after

    def with_deck(self, name: str, faces: Sequence[Face]) -> Self:
        """Return the session with the deck's new pictures, and old ones that moves still show."""
        kept = {one.id for one in faces}
        gone = (replace(one, dropped=True) for one in self.notes.faces if one.id not in kept)
        return replace(self, notes=replace(self.notes, deck=name, faces=(*faces, *gone)))


AnyCardSession: TypeAlias = CardSession[Any, Any, Any]
