"""Watching cards: each game says what a table that has come to rest means."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Generic, cast

from referee.core.picture_cards import face
from scorekeeper.cards.taught.decks import GameDecks
from scorekeeper.cards.taught.evidence import card_of
from scorekeeper.cards.taught.merging import reread
from scorekeeper.cards.taught.pieces import AnyCardSession, Session
from scorekeeper.decks.deck import Deck
from scorekeeper.errors import Refused, Stale
from scorekeeper.session.spec import SessionOwner
from scorekeeper.session.watching import Sight, Waiting
from vision.arrays import Picture
from vision.capture.video import Frame
from vision.cards.seen import Look
from vision.cards.taught.finding import in_order
from vision.cards.taught.models import CardModels
from vision.cards.taught.namer import TaughtFace, TaughtNamer
from vision.cards.taught.reading import CardReader, SeenCard, in_its_place, is_top
from vision.cards.tracker import CardTracker
from vision.tiles.grid import Grid

_DECK_CHECKED_EVERY = 2.0  # seconds
_CARRIED_FOR = 1.2  # seconds; a card that has gone is often on its way to another place
_HELD = 0.2  # of a card, under fingers or out of the picture


@dataclass(frozen=True)
class CardsInView:
    picture: Picture
    cards: tuple[SeenCard, ...]  # from the top left, face-down and overlapped ones too
    is_photo: bool = False
    sides: Mapping[SeenCard, float | None] = field(
        default_factory=dict
    )  # of the arm that laid each

    @property
    def tops(self) -> tuple[SeenCard, ...]:
        """The cards that lie face up with nothing on them."""
        return tuple(card for card in self.cards if is_top(card))


class CardWatcher(ABC, Generic[Session]):
    """For one thread at a time, and for the game that was on the table when it was made."""

    reader: CardReader

    def __init__(self, manager: SessionOwner, decks: GameDecks) -> None:
        self._manager, self._decks, self._revision = manager, decks, manager.snapshot.revision
        self._deck: Deck | None = None
        self._models: CardModels | None = None
        self._deck_checked = -1e9
        self._taken: list[SeenCard] | None = None
        self._unclear_at: str | None = None  # the revision
        self._look: Look[TaughtFace] | None = None
        self._settles_at = 0.0
        self.sight = Sight()

    @abstractmethod
    def took(self, session: Session, look: CardsInView) -> Session:
        """Return the session with the moves that this look shows.

        May raise `Unclear` or `Waiting`.
        """

    def tracker_for(self, reader: CardReader) -> CardTracker[TaughtFace]:
        return CardTracker(TaughtNamer(reader))

    def followed(self, look: CardsInView) -> Iterable[SeenCard]:
        """Return the cards to outline on the shared screen, where all else is blurred."""
        return (card for card in look.cards if card.face_up and card.hidden.mean() < _HELD)

    @property
    def session(self) -> Session | None:
        session = self._manager.snapshot.session
        return cast(Session, session) if session and session.log.game is self._decks.game else None

    def change(self, step: Callable[[Session], Session]) -> None:
        """Apply `step` to the game as it is by now, so that it can undo no correction."""
        self._manager.change(self._revision, step, timeless=True)

    def see_frame(self, frame: Frame, by_hand: Grid | None = None) -> None:
        if (session := self.session) is None or session.is_over:
            self.sight = Sight(blind=False)
            return
        with suppress(Stale):  # Another game has begun.
            if self._deck is None or abs(frame.time - self._deck_checked) >= _DECK_CHECKED_EVERY:
                self._check_deck(session, frame.picture)
                self._deck_checked = frame.time
            if look := self._tracker.see_frame(frame):
                is_carried = bool(look.gone) and not look.landed
                self._look, self._settles_at = look, frame.time + _CARRIED_FOR * is_carried
            self.watch(session, frame, look)
            self.sight = replace(self.sight, frame_gap=self._tracker.frame_gap)

    def see_photo(self, picture: Picture, by_hand: Grid | None = None) -> None:
        if (session := self.session) is None:
            raise Refused("Start a game first.")
        session.table.check_open()
        self._check_deck(session, picture)
        look = CardsInView(picture, tuple(self.reader.read_photo(picture)), is_photo=True)
        self._show(look)
        if not look.cards:
            raise Refused("There are no cards in that picture.")
        self.change(partial(self.took, look=look))

    def watch(self, session: Session, frame: Frame, news: Look[TaughtFace] | None) -> None:
        """Pass each new arrangement to `took` once. Cards picked up in a dispute are no move."""
        if self._look is None or frame.time < self._settles_at or session.disputes:
            return
        # What shows no known picture may be a player's own stack, with a hand on it all evening.
        if any(set(one.card.pictures) != {None} for one in self._tracker.handled):
            return
        cards = in_order([one.card for one in self._tracker.faces])
        revision = self._manager.snapshot.revision
        if _alike(cards, self._taken) and self._unclear_at in (None, revision):
            return
        sides = {one.card: one.side for one in self._tracker.faces}
        look = CardsInView(frame.picture, tuple(cards), sides=sides)
        self._taken, self._unclear_at = cards, revision
        try:
            self.change(partial(self.took, look=look))
        except Waiting as waiting:
            self._show(look, note=str(waiting))
        except Refused as error:
            self._show(look, problem=str(error))
        else:
            self._unclear_at = None
            self._show(look)

    def look_again(self) -> None:
        """Have `took` called once more, though nothing may have moved."""
        self._taken = None

    def in_view(self) -> list[SeenCard]:
        """Return the cards last taken in."""
        return self._taken or []

    def _show(self, look: CardsInView, problem: str | None = None, note: str | None = None) -> None:
        outlines = tuple(card.corners for card in self.followed(look))
        blind = not look.cards and self.sight.blind
        self.sight = replace(self.sight, problem=problem, note=note, blind=blind, cards=outlines)

    def _check_deck(self, session: Session, picture: Picture) -> None:
        """Reload the deck if it was edited, and read again the cards that lie on the table."""
        try:
            deck = self._decks.deck(session.table.cards.deck_key)
        except Refused as error:
            self._deck = None
            raise Refused(f"{error} This game can go on by tapping.") from error
        models = self._decks.models(session.table.cards.deck_key)
        if deck is self._deck and models is self._models:
            return
        self._deck, self._models, self.reader = deck, models, deck.reader(models)
        self._tracker, self._look = self.tracker_for(self.reader), None
        self.change(self._manager.snapshot.spec.refreshed)
        if lying := [card for card in self.in_view() if card.unchanged_in(picture)]:
            self.change(partial(_reread, lying=lying, now=self.reader.read_frame(picture)))


def _reread(session: AnyCardSession, lying: list[SeenCard], now: list[SeenCard]) -> Any:
    for before in lying:
        if before.face_up and (after := in_its_place(before, now)) and None not in after.pictures:
            old, new = card_of(before), card_of(after)
            session = session if face(old) == face(new) else reread(session, old, new)
    return session


def _alike(cards: list[SeenCard], others: list[SeenCard] | None) -> bool:
    if others is None or len(cards) != len(others):
        return False
    return cards == others or all(
        (other := in_its_place(card, others)) and face(card_of(other)) == face(card_of(card))
        for card in cards
    )
