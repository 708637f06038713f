"""Playing cards and Uno cards, as the pieces of a game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias, TypeVar, cast

from referee.core.cards import PACKS, UNKNOWN, Card, card_words, cards_of
from referee.core.game import Action, Foul, State
from referee.core.house_game import HouseGame, Settings, View
from scorekeeper.cards.indexed.evidence import photographed
from scorekeeper.cards.table import AnyStep, CardNotes, CardsTable, Told
from scorekeeper.errors import Refused
from scorekeeper.session.asks import Piece
from scorekeeper.session.evidence import Polygon
from scorekeeper.session.game_session import GameSession
from scorekeeper.session.scene import Diagram, Group
from vision.cards.seen import Face, Look

PUT_IN_LINE: Told = None, "The game was put in line with the table."


@dataclass(frozen=True)
class Notes(CardNotes):
    """What is saved beside the log, field for field. A game may extend this."""

    # The cards that the camera has dealt with. Undo leaves them, so they are not taken up again.
    lying: tuple[Card, ...] = ()
    spares: tuple[Card, ...] = ()  # copies that the table says it has, beyond those of its packs


OwnNotes = TypeVar("OwnNotes", bound=Notes)


class IndexedCards:
    """The `CardKind` of the house games. It counts the cards seen against the packs in use."""

    def __init__(self, table: "HouseTable[Any, Any, Any, Any]") -> None:
        self._table = table
        self.game = cast(HouseGame[Any, Any, Any, Any], table.log.game)
        self.settings: Settings = table.log.state.settings

    @cached_property
    def pack(self) -> Counter[Card]:
        """The cards of one of the packs in use."""
        return cards_of(self.game.pack, self.settings.ranks)

    @property
    def has_twins(self) -> bool:
        return any(self.copies(card) > 1 for card in self.pack)

    @cached_property
    def known(self) -> tuple[Card, ...]:
        """The cards that the whole table has seen, and that are still where it saw them."""
        return self.game.census(self._table.log.state).known

    @cached_property
    def surplus(self) -> Counter[Card]:
        """The copies of a card that are too many for the packs in use."""
        seen = Counter(card for card in self.known if card != UNKNOWN)
        allowed = Counter({card: self.copies(card) for card in seen})
        return seen - allowed - Counter(self._table.notes.spares)

    def copies(self, card: Card) -> int:
        """Return how many of this card the packs in use have."""
        return self.pack[card] * self.settings.packs

    def name(self, card: Card) -> str:
        return card_words(card)

    def exported(self, card: Card) -> Card | None:
        return None if card == UNKNOWN else card

    def checked(self, card: Piece) -> Card:
        if not isinstance(card, str) or (card != UNKNOWN and card not in PACKS[self.game.pack]):
            raise Refused(f"{self.game.title} has no such card.")
        if card != UNKNOWN and card not in self.pack:
            raise Refused(f"{card_words(card).capitalize()} is not in this deck.")
        return card

    def is_same(self, card: Card, other: Card) -> bool:
        return card == other

    def diagram(self, groups: Iterable[Group]) -> Diagram:
        return Diagram(tuple(replace(group, offers=()) for group in groups))

    def marks(self, step: AnyStep, marked: Iterable[Card]) -> tuple[Polygon, ...]:
        wanted, sightings = set(marked), self._table.evidence(step).sightings
        return tuple(s.outline for s in sightings if (s.card if s.sure else UNKNOWN) in wanted)

    def doubts(self, step: AnyStep) -> frozenset[str | int]:
        sightings = self._table.evidence(step).sightings
        return frozenset(doubt for one in sightings for doubt in one.doubts)

    def is_unread(self, step: AnyStep) -> bool:
        """Return whether the camera saw a card in this move that nobody has named yet."""
        return step.move.evidence is not None and UNKNOWN in self._table.cards_shown(
            step.move.action
        )

    def is_doubted(self, step: AnyStep) -> bool:
        cards = self._table.cards_shown(step.move.action)
        return self.is_unread(step) or not self.surplus.keys().isdisjoint(cards)

    def is_in_doubt(self, step: AnyStep) -> bool:
        if not self._table.session.is_over:
            return False
        judged = set(self._table.cards_judged(step))
        has_unread = UNKNOWN in judged and any(map(self.is_unread, self._table.log.steps))
        return has_unread or not judged.isdisjoint(self.surplus)

    def fouls(self, step: AnyStep) -> tuple[Foul, ...]:
        fouls, judged = step.verdict.fouls, self._table.cards_judged
        return () if fouls and self.surplus.keys() & set(judged(step)) else fouls

    def is_open_to(self, step: AnyStep, read: Card, meant: Card) -> bool:
        return read == UNKNOWN or read in self.surplus

    def reading_in_dispute(self, step: AnyStep, read: Card) -> tuple[str, str]:
        if read == UNKNOWN:
            opinion = "It could not be read."
        elif any(one.sure and one.card == read for one in self._table.evidence(step).sightings):
            opinion = "The camera is sure of it."
        else:
            opinion = "A player tapped it in."
        return f"Was that {card_words(read)}?", opinion


HouseTable: TypeAlias = CardsTable[State, Action, View, OwnNotes, Card, IndexedCards]
AnyHouseSession: TypeAlias = GameSession[Any, Any, Any, HouseTable[Any, Any, Any, Any]]
OwnTable = TypeVar("OwnTable", bound=HouseTable[Any, Any, Any, Any])
HouseSession: TypeAlias = GameSession[Any, Any, Any, OwnTable]


def with_seen(
    session: HouseSession[OwnTable],
    actions: Sequence[Any],
    look: Look,
    faces: Sequence[Face],
    moved: Face | None = None,
) -> HouseSession[OwnTable]:
    """Return the session with the camera's moves, and a picture of these faces alone.

    `moved` is a card that the last move's player handled, from which their side is learnt.
    """
    label, evidence = "what the camera saw", photographed(look.picture, faces)
    if moved is None or look.time is None:
        return session.having_seen(label, actions, evidence)
    return session.table.having_filmed(label, actions, evidence, moved.side)
