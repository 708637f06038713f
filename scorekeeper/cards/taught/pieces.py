"""Cards that each show two pictures of a taught deck, as the pieces of a game."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, TypeAlias, TypeVar

from referee.core.game import Action, Foul, State
from referee.core.picture_cards import UNKNOWN, Card, PictureId, face
from scorekeeper.cards.table import AnyStep, CardsTable
from scorekeeper.cards.taught.notes import Face, Notes
from scorekeeper.errors import Refused
from scorekeeper.session.asks import Piece
from scorekeeper.session.evidence import Polygon
from scorekeeper.session.game_session import GameSession
from scorekeeper.session.scene import Diagram, Group

OwnNotes = TypeVar("OwnNotes", bound=Notes)


class TaughtCards:
    """The `CardKind` of a taught deck, whose pictures the game's notes hold."""

    def __init__(self, table: "DeckTable[Any, Any, Any]") -> None:
        self._table = table
        self.deck_key: str = table.log.state.settings.deck

    @cached_property
    def faces(self) -> Mapping[PictureId, Face]:
        return {one.id: one for one in self._table.notes.faces}

    def picture_name(self, picture: PictureId) -> str:
        return self.faces[picture].name if picture in self.faces else "an unknown picture"

    def name(self, card: Card) -> str:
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

    def firm(self, step: AnyStep, card: Card) -> set[PictureId]:
        """Return those pictures of a move's card that are known, and are not guesses."""
        return (self.faces.keys() & card) - self.doubts(step)

    def is_open_to(self, step: AnyStep, read: Card, meant: Card) -> bool:
        return self.firm(step, read) <= set(meant)

    def reading_in_dispute(self, step: AnyStep, read: Card) -> tuple[str, str]:
        if not any(self.is_same(one.card, read) for one in self._table.evidence(step).sightings):
            opinion = "A player tapped it in."
        elif self.firm(step, read) == set(read):
            opinion = "The camera is sure of it."
        else:
            opinion = "The camera was unsure of it."
        return f"Does the card show {self.name(read)}?", opinion

    def is_in_doubt(self, step: AnyStep) -> bool:
        return any(self._table.doubtful_cards(step))

    def is_doubted(self, step: AnyStep) -> bool:
        return False

    def fouls(self, step: AnyStep) -> tuple[Foul, ...]:
        return step.verdict.fouls

    def marks(self, step: AnyStep, marked: Iterable[Card]) -> tuple[Polygon, ...]:
        wanted, sightings = set(map(face, marked)), self._table.evidence(step).sightings
        return tuple(one.outline for one in sightings if face(one.card) in wanted)

    def diagram(self, groups: Iterable[Group]) -> Diagram:
        groups = tuple(groups)
        shown = {picture for group in groups for card in group.cards for picture in card}
        return Diagram(groups, tuple(one for one in self._table.notes.faces if one.id in shown))

    def doubts(self, step: AnyStep) -> frozenset[PictureId]:
        """Return the move's pictures that are only the camera's best guess."""
        cards = set(map(face, self._table.cards_in(step.move.action)))
        sightings = (one for one in self._table.evidence(step).sightings if face(one.card) in cards)
        return frozenset(p for one in sightings for p in one.card if p in one.doubts)


DeckTable: TypeAlias = CardsTable[State, Action, State, OwnNotes, Card, TaughtCards]
AnyCardSession: TypeAlias = GameSession[Any, Any, Any, DeckTable[Any, Any, Any]]
Session = TypeVar("Session", bound=AnyCardSession)
