"""What a session of Rummy means: its moves in words, and their cards."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import TypeAlias

from referee.core.common import with_item
from referee.core.game import Seat
from referee.core.picture_cards import UNKNOWN, UNSEEN, Card, PictureId, face, faces, is_read
from referee.games.rummy.melds import SHORTEST, Meld, at_fault, kind_of
from referee.games.rummy.rules import (
    Action,
    Arrange,
    Discard,
    Draw,
    SetTable,
    TakeBack,
    TurnUp,
    cards_in,
)
from referee.games.rummy.state import State
from scorekeeper.cards.table import Told
from scorekeeper.cards.taught.notes import Notes
from scorekeeper.cards.taught.pieces import DeckTable
from scorekeeper.session.accounts import Exhibit
from scorekeeper.session.game_session import GameSession
from scorekeeper.session.log import Step, becoming
from scorekeeper.session.scene import Group

RummyStep: TypeAlias = Step[State, Action]
RummySession: TypeAlias = GameSession[State, Action, "RummyNotes", "RummyTable"]

_KINDS = {"book": "Book", "run": "Run", "unread": "Not checked", None: "Not valid"}


@dataclass(frozen=True)
class RummyNotes(Notes):
    """As the camera last read them. Only what it then sees change is a move, so Undo holds."""

    melds: tuple[Meld, ...] = ()
    top: Card | None = None


class RummyTable(DeckTable[State, Action, RummyNotes]):
    def cards_in(self, action: Action) -> tuple[Card, ...]:
        if isinstance(action, Arrange | SetTable):
            return tuple(chain.from_iterable(action.melds))
        return super().cards_in(action)

    def with_cards(self, action: Action, cards: tuple[Card, ...]) -> Action:
        if isinstance(action, Arrange | SetTable):
            dealt = iter(cards)
            return replace(action, melds=tuple(tuple(islice(dealt, len(m))) for m in action.melds))
        return super().with_cards(action, cards)

    def corrected(self, move: int, place: int, card: Card) -> RummySession:
        """A card on the table is in every arrangement since it was laid, so all of them change."""
        read, target = self.card_at(move, place), self.log.step(move)
        if read == card or not isinstance(target.move.action, Arrange | SetTable):
            return super().corrected(move, place, card)
        copies, edits = faces(self.cards_in(target.move.action))[face(read)], []
        for step in self.log.steps:
            action = step.move.action
            cards = self.cards_in(action) if isinstance(action, Arrange | SetTable) else ()
            places = [n for n, one in enumerate(cards) if face(one) == face(read)]
            if len(places) >= copies:
                at = place if place in places else places[0]
                edits.append(becoming(step, self.with_cards(action, with_item(cards, at, card))))
        return self.session.logged("the correction", *edits)

    @property
    def arrangement(self) -> RummyStep | None:
        """The move that left the table as it is."""
        melds, steps = self.log.state.melds, reversed(self.log.steps)
        return next((s for s in steps if getattr(s.move.action, "melds", None) == melds), None)

    @property
    def last_discard(self) -> RummyStep | None:
        """For as long as it could be taken back."""
        discards = (s for s in reversed(self.log.steps) if isinstance(s.move.action, Discard))
        return next(discards, None) if self.log.state.before else None

    def newly_laid(self, step: RummyStep) -> list[int]:
        """Return the places, among a move's cards, of those that it put on the table."""
        if not isinstance(step.move.action, Arrange | SetTable):
            return list(range(len(self.cards_in(step.move.action))))
        before, places = faces(chain.from_iterable(step.before.melds)), []
        for place, card in enumerate(self.cards_in(step.move.action)):
            before[face(card)] -= 1
            if before[face(card)] < 0:
                places.append(place)
        return places

    def doubtful_cards(self, step: RummyStep) -> Iterator[tuple[RummyStep, int]]:
        """Yield the cards that are unread or there twice, once a player has gone out."""
        state = step.verdict.state
        if state.winners is None or not isinstance(step.move.action, Discard):
            return
        showing = cards_in(state.melds) + faces(state.discards)
        for one in filter(None, (self.arrangement, step)):
            for place, card in enumerate(self.cards_in(one.move.action)):
                if showing[face(card)] > 1 if is_read(card) else one is not step:
                    yield one, place

    def author(self, step: RummyStep) -> Seat | None:
        """Return who had the turn. Who went back to a foul hangs on how its cards are read."""
        return step.before.mover if super().author(step) is not None else None

    def told(self, before: State, action: Action, after: State) -> Told | None:
        match action:
            case TurnUp(card):
                return None, f"The discards start with {self.cards.name(card)}."
            case Draw(0):
                return before.mover, "drew from the pile"
            case Draw(count):
                return before.mover, "took the discard" if count == 1 else f"took {count} discards"
            case Arrange() if before.fouled is not None and after.turn.found != before.turn.found:
                return before.fouled, "went back to the table"
            case Arrange():
                return before.mover, _arranged(before.melds, after.melds)
            case Discard(card):
                return before.mover, f"discarded {self.cards.name(card)}"
            case TakeBack():
                return after.mover, "took the discard back"
            case SetTable():
                return None, "The hands were counted."
        return None

    def is_spoken(self, step: RummyStep) -> bool:
        return len(step.verdict.state.melds) > len(step.before.melds)

    def drawn(self, view: State) -> Iterator[Group]:
        yield Group("Discards", tuple(card for card in view.discards[-1:] if card != UNSEEN))
        yield from map(meld_group, view.melds)

    def exhibit(self, step: RummyStep, marked: object, caption: str = "The table") -> Exhibit:
        """It points at the cards at fault, or else at those that the move laid."""
        state, cards = step.verdict.state, self.cards_in(step.move.action)
        wrong = [meld[n] for meld, ns in zip(state.melds, state.faults, strict=True) for n in ns]
        laid = [cards[n] for n in self.newly_laid(step)]
        return super().exhibit(step, wrong if wrong and step.verdict.fouls else laid, caption)


def meld_group(meld: Meld) -> Group:
    kind = kind_of(meld)
    label = "Too short" if len(meld) < SHORTEST else _KINDS[kind]
    return Group(label, meld, linked=_links(meld) if kind else (), faulty=at_fault(meld))


def _links(meld: Meld) -> tuple[PictureId, ...]:
    pictures = list(chain.from_iterable(meld))
    needed = len(meld) if kind_of(meld) == "book" else 2
    return tuple(sorted({p for p in pictures if p != UNKNOWN and pictures.count(p) >= needed}))


def _arranged(before: tuple[Meld, ...], after: tuple[Meld, ...]) -> str:
    more = sum(map(len, after)) - sum(map(len, before))
    cards = "a card" if abs(more) == 1 else f"{abs(more)} cards"
    kept = list(map(faces, before))
    changed = [meld for meld in after if faces(meld) not in kept]
    if len(changed) == 1 and len(changed[0]) == more and kind_of(changed[0]) in ("book", "run"):
        return f"laid a {kind_of(changed[0])} of {more}"
    if more > 0:
        return f"laid {cards}" if len(changed) == 1 else f"laid {cards}, and rearranged the table"
    return f"picked up {cards}" if more else "rearranged the table"
