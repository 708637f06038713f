"""What a session of any card game means: its moves in words, and their cards and authors."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Generic, Protocol, Self, TypeAlias, TypeVar

from referee.core.common import End, with_item
from referee.core.game import Action, Foul, Impossible, Seat, Standing, State
from referee.core.house_game import HouseGame, TurnAction, View
from scorekeeper.errors import Refused
from scorekeeper.session.accounts import Exhibit, Line
from scorekeeper.session.asks import Piece
from scorekeeper.session.evidence import Arm, Evidence, Polygon
from scorekeeper.session.game_session import GameSession
from scorekeeper.session.log import Edit, Entry, Log, Step, becoming
from scorekeeper.session.scene import Diagram, Group, Origin
from scorekeeper.session.sides import Sides
from scorekeeper.session.watching import Waiting
from vision.cards.seen import Look


@dataclass(frozen=True, kw_only=True)
class CardNotes:
    # A move whose result hung on a card that may be misread, until the players let it stand.
    doubted: int | None = None


Told: TypeAlias = tuple[Seat | None, str]  # words to follow a name; with no seat, a sentence
AnyStep: TypeAlias = Step[Any, Any]

Card = TypeVar("Card", bound=Piece)
Notes = TypeVar("Notes", bound=CardNotes)


class CardKind(Protocol[Card]):
    """What one kind of card decides in a session: `IndexedCards`, or `TaughtCards`."""

    def name(self, card: Card) -> str: ...

    def exported(self, card: Card) -> object:
        """Return a card as an exported game lists it."""

    def checked(self, card: Piece) -> Card:
        """Return a card that a player has tapped in, or raise `Refused` if the deck lacks it."""

    def is_same(self, card: Card, other: Card) -> bool: ...

    def diagram(self, groups: Iterable[Group]) -> Diagram: ...

    def marks(self, step: AnyStep, marked: Iterable[Card]) -> tuple[Polygon, ...]:
        """Return the outlines of these cards in a move's picture."""

    def doubts(self, step: AnyStep) -> frozenset[str | int]:
        """Return the cards or pictures of a move that are only the camera's best guess."""

    def is_doubted(self, step: AnyStep) -> bool:
        """Return whether the referee asks about one of this move's own cards."""

    def is_in_doubt(self, step: AnyStep) -> bool:
        """Return whether the result of this, the latest move, hangs on a card that is not known."""

    def fouls(self, step: AnyStep) -> tuple[Foul, ...]:
        """Return a move's fouls, or none while a card that they hang on may have been misread."""

    def is_open_to(self, step: AnyStep, read: Card, meant: Card) -> bool:
        """Return whether a reading is so doubtful that this correction needs no vote."""

    def reading_in_dispute(self, step: AnyStep, read: Card) -> tuple[str, str]:
        """Return the question to put to the table about a reading, and the referee's opinion."""


Kind = TypeVar("Kind", bound=CardKind[Any])


class CardsTable(ABC, Generic[State, Action, View, Notes, Card, Kind]):
    """The one class that a card game extends. It needs `told`, and `drawn` or `drawn_after`."""

    racing: ClassVar[tuple[type, ...]] = ()  # actions that several phones may send at once
    private: ClassVar[tuple[type, ...]] = ()  # those that only their own seat's phone may send
    from_hand: ClassVar[tuple[type, ...]] = ()  # those that a phone sends for its own player only
    laying: ClassVar[tuple[type, ...]] = ()  # those that the camera and a tap may both report
    by_arm: ClassVar[tuple[type, ...]] = ()  # those whose player only an arm tells, and can mistake
    winner_says_so: ClassVar[bool] = False  # no hands are counted, so the winner taps their name
    amendable: ClassVar[bool] = True  # whether a move can be struck or changed, as well as undone
    sees_backs: ClassVar[bool] = False  # whether it follows playing cards that lie face down
    matches_pictures: ClassVar[bool] = True  # whether it matters that two pictures are the same

    def __init__(self, session: Any, kind: Callable[[Any], Kind]) -> None:
        self.session: GameSession[State, Action, Notes, Self] = session
        self.log: Log[State, Action] = session.log
        self.notes: Notes = session.notes
        self.cards = kind(self)

    # How a game tells of its moves.

    @abstractmethod
    def told(self, before: View, action: Action, after: View) -> Told | None:
        """Return a move in words, for the history, or None to leave it out.

        The views are the shared screen's. The action itself may be a secret.
        """

    def drawn(self, view: View) -> Iterable[Group]:
        """Return the table as groups of cards, for the history and for disputes."""
        return ()

    def drawn_after(self, step: Step[State, Action]) -> Iterable[Group]:
        """Return the table after a move, where the drawing depends on the move."""
        return self.drawn(self.log.game.view(step.verdict.state, None))

    def is_spoken(self, step: Step[State, Action]) -> bool:
        """Return whether the shared screen says the move aloud. It says every foul."""
        return True

    def spoken(self, step: Step[State, Action]) -> str:
        """Return what to say aloud of a new move: by default its foul, or else its words."""
        if fouls := self.fouls(step):
            return fouls[0].text
        seat, text = (self.is_spoken(step) and self.words(step)) or (None, "")
        return text if seat is None else f"{self.standing.players[seat]} {text}"

    def fouls(self, step: Step[State, Action]) -> tuple[Foul, ...]:
        return self.cards.fouls(step)

    def author(self, step: Step[State, Action]) -> Seat | None:
        """Return whose move it is: by default, the player that the history names."""
        words = self.words(step)
        return words[0] if words else None

    def with_author(self, action: Action, seat: Seat) -> Action | None:
        """Return the action as this seat's whoever has the turn, if the action can say so."""
        return replace(action, author=seat) if isinstance(action, TurnAction) else None

    def is_unowned(self, step: Step[State, Action]) -> bool:
        """Return whether it matters whose move this is, and neither turn nor arm has told."""
        return False

    def take_back_notice(self, step: Step[State, Action]) -> str | None:
        return None

    @property
    def keeps_secrets(self) -> bool:
        return False

    # Which cards its moves hold.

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

    def cards_shown(self, action: Action) -> tuple[Card, ...]:
        """Return the cards of an action that the history may show, and that anyone may correct."""
        return () if isinstance(action, self.private) else self.cards_in(action)

    def newly_laid(self, step: Step[State, Action]) -> Iterable[int]:
        """Return the places, among a move's cards, of those that the history shows beside it."""
        return range(len(self.cards_shown(step.move.action)))

    def cards_judged(self, step: Step[State, Action]) -> Iterable[Card]:
        """Return the cards that a foul on this move may hang on: its own, and those it answered."""
        return self.cards_shown(step.move.action)

    def doubtful_cards(
        self, step: Step[State, Action]
    ) -> Iterable[tuple[Step[State, Action], int]]:
        """Return a taught deck's cards that may be misread, if the latest result hangs on them.

        Each is the move that holds it, and its place there.
        """
        return ()

    def is_in_doubt(self, step: Step[State, Action]) -> bool:
        return self.cards.is_in_doubt(step)

    # What taps and looks do to it.

    def acted(self, action: Action) -> GameSession[State, Action, Notes, Self]:
        """Return the session with an action that a player tapped in."""
        return self.session.after("the last move", action)

    def missed(self, step: Step[State, Action], card: Card) -> Action | None:
        """Return the move, if any, in which this card went down unseen just before that step."""
        return None

    def corrected(
        self, move: int, place: int, card: Card
    ) -> GameSession[State, Action, Notes, Self]:
        if self.card_at(move, place) == card:
            return self.session
        step = self.log.step(move)
        cards = with_item(self.cards_in(step.move.action), place, card)
        edit = becoming(step, self.with_cards(step.move.action, cards))
        return self.session.logged("the correction", edit)

    def saw(self, look: Look) -> GameSession[State, Action, Notes, Self]:
        """Return the session with the moves that a look at playing cards or Uno cards shows.

        May raise `Unclear` or `Waiting`.
        """
        return self.session

    @property
    def expects_cards(self) -> bool:
        """Whether the last round's cards have been gathered in, which no photo shows."""
        return False

    @property
    def unlogged(self) -> str | None:
        return None

    def undone(self) -> GameSession[State, Action, Notes, Self]:
        return self.session.without_last_entry()

    def unwatched(self) -> GameSession[State, Action, Notes, Self]:
        return self.session

    # What follows from those, in every game.

    def view(self, seat: Seat | None = None) -> View:
        view: View = self.log.game.view(self.log.state, seat)
        return view

    def evidence(self, step: Step[State, Action]) -> Evidence[Card]:
        return self.log.evidence(step)

    @cached_property
    def sides(self) -> Sides:
        return Sides.of(self.log, lambda step: None if self.is_unowned(step) else self.author(step))

    @cached_property
    def unowned(self) -> list[tuple[Step[State, Action], Arm]]:
        """The moves of a live picture whose players are to be asked for, the oldest first."""
        steps = filter(self.is_unowned, self.log.steps)
        return [(step, arm) for step in steps if (arm := self.evidence(step).arm)]

    def having_filmed(
        self, label: str, actions: Sequence[Action], evidence: Evidence[Card], side: float | None
    ) -> GameSession[State, Action, Notes, Self]:
        """Return the session with the camera's moves, of which an arm from `side` made the last."""
        table = self.session.having_seen(label, actions, evidence).table
        last = table.log.steps[-1]
        seat = None if table.is_unowned(last) else table.author(last)
        return self.session.having_seen(label, actions, evidence.by_arm(side, seat))

    def with_owners_found(
        self, before: Log[State, Action]
    ) -> GameSession[State, Action, Notes, Self]:
        """Extend a new entry, to give unowned moves to the players whose sides are now known."""
        if not self.log.goes_on_from(before):
            return self.session
        edits = [
            becoming(step, action)
            for step, arm in self.unowned
            if (seat := self.sides.seat_at(arm.side)) is not None
            and (action := self.with_author(step.move.action, seat))
        ]
        try:
            return self.amended(self.log.with_last_extended(*edits)) if edits else self.session
        except Impossible:  # By the count they held too few cards, so the players are asked.
            return self.session

    def words(self, step: Step[State, Action]) -> Told | None:
        """Return any move in words, the end of the game too."""
        game, action = self.log.game, step.move.action
        if isinstance(action, End):
            return None, "The game was ended."
        before = game.before(step.before, action) if isinstance(game, HouseGame) else step.before
        return self.told(game.view(before, None), action, game.view(step.verdict.state, None))

    def line(self, step: Step[State, Action]) -> Line | None:
        if (words := self.words(step)) is None:
            return None
        cards = self.cards_shown(step.move.action)
        details = {
            "cards": [self.cards.exported(card) for card in cards],
            "fouls": [foul.rule for foul in self.fouls(step)],
        }
        return Line(*words, self.exhibit(step, cards), details)

    def exhibit(
        self, step: Step[State, Action], marked: Iterable[Card], caption: str = "The table"
    ) -> Exhibit:
        diagram = self.cards.diagram(self.drawn_after(step))
        return Exhibit(caption, diagram, step.move.evidence, self.cards.marks(step, marked))

    def origin(self, step: Step[State, Action], place: int = 0) -> Origin:
        return Origin(step.move.id, place, tuple(sorted(self.cards.doubts(step))))

    def group_of(self, step: Step[State, Action], places: Iterable[int] | None = None) -> Group:
        """Return a move's cards, or those at some places, for a tap to correct."""
        cards = self.cards_shown(step.move.action)
        shown = range(len(cards)) if places is None else tuple(places)
        origins = {at: self.origin(step, place) for at, place in enumerate(shown)}
        return Group("", tuple(cards[place] for place in shown), origins=origins)

    def card_at(self, move: int, place: int) -> Card:
        cards = self.cards_shown(self.log.step(move).move.action)
        if place not in range(len(cards)):
            raise Refused("That move has no such card.")
        return cards[place]

    @property
    def last_in_turn(self) -> Step[State, Action] | None:
        """The latest step, apart from any that raced in after it."""
        steps = reversed(self.log.steps)
        return next((s for s in steps if not isinstance(s.move.action, self.racing)), None)

    @property
    def awaits_answer(self) -> bool:
        last = self.log.steps[-1:]
        return any(step.move.id == self.notes.doubted and self.is_in_doubt(step) for step in last)

    @property
    def standing(self) -> Standing:
        """The scores and winners. Nobody has won while the winning move is in doubt."""
        standing = self.log.standing
        return replace(standing, winners=None) if self.awaits_answer else standing

    def check_open(self) -> None:
        if self.awaits_answer:
            raise Waiting("Answer the question about the last cards first.")
        if self.session.is_over:
            raise Refused("The game is over: undo its end, or start another.")

    def with_doubt_noted(self) -> GameSession[State, Action, Notes, Self]:
        """Return the session with its latest move marked as `doubted`, if it is in doubt."""
        if (step := self.log.last_step) is None or not self.is_in_doubt(step):
            return self.session
        return replace(self.session, notes=replace(self.notes, doubted=step.move.id))

    def with_lying(self, cards: Iterable[Card]) -> GameSession[State, Action, Notes, Self]:
        """Return the session with these as the cards that the camera has dealt with."""
        notes: Any = self.notes
        return replace(self.session, notes=replace(notes, lying=tuple(cards)))

    def amended(self, log: Log[State, Action]) -> GameSession[State, Action, Notes, Self]:
        return replace(self.session, log=log)

    def keeping_authors(self, edits: tuple[Edit[Action], ...]) -> tuple[Edit[Action], ...]:
        """Add the edits that give back any move which these would credit to another player.

        The exception is an answer about a doubted card: the turns after it were only guesses.
        """
        replaced = {edit.replaces for edit in edits}
        amended = [step for step in self.log.steps if step.move.id in replaced]
        if not amended or not self.amendable or any(map(self.cards.is_doubted, amended)):
            return edits
        log = self.log.plus(Entry("", edits))
        before = {step.move.id: step for step in self.log.steps if step.move.id not in replaced}
        for place in range(len(log.steps)):
            step = log.steps[place]
            if (old := before.get(step.move.id, step)) is step:
                continue
            was, now, action = self.author(old), self.author(step), step.move.action
            if was is None or now in (was, None):
                continue
            if named := self.with_author(action, was):
                edits += (becoming(step, named),)
                log = log.with_last_extended(edits[-1])
            if self.author(log.steps[place]) != was:
                names = self.standing.players
                raise Refused(
                    f"That would give a later move of {names[was]}'s to {names[now]}:"
                    " take that move back first."
                )
        return edits


AnyCardGameSession: TypeAlias = GameSession[Any, Any, Any, CardsTable[Any, Any, Any, Any, Any, Any]]
