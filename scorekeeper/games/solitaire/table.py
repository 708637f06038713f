"""What a session of Solitaire means: its moves in words, and their cards."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import TypeAlias

from referee.core.picture_cards import Card, face
from referee.games.solitaire.rules import Action, Flip, Reveal, SetTable, TakeBack
from referee.games.solitaire.sight import Column
from referee.games.solitaire.state import PLACES, Clear, Move, Place, State
from scorekeeper.cards.table import Told
from scorekeeper.cards.taught.notes import Notes
from scorekeeper.cards.taught.pieces import DeckTable
from scorekeeper.session.game_session import GameSession
from scorekeeper.session.log import Step
from scorekeeper.session.scene import Group

SolitaireStep: TypeAlias = Step[State, Action]
SolitaireSession: TypeAlias = GameSession[State, Action, "SolitaireNotes", "SolitaireTable"]


@dataclass(frozen=True)
class SolitaireNotes(Notes):
    """Only what the camera sees change is a move, so Undo holds. `lying` is what is off the row."""

    row: tuple[tuple[int, int], ...] = ()  # the piles' heads, in thousandths of the picture's width
    columns: tuple[Column, ...] = ()  # as the camera last followed them
    puzzle: tuple[Column, ...] = ()  # as they lie now, if no moves explain that


class SolitaireTable(DeckTable[State, Action, SolitaireNotes]):
    def cards_in(self, action: Action) -> tuple[Card, ...]:
        match action:
            case SetTable(piles):
                return tuple(chain.from_iterable(pile.series for pile in piles))
            case Reveal(card=card) | Flip(card):
                return (card,)
        return ()

    def with_cards(self, action: Action, cards: tuple[Card, ...]) -> Action:
        if not isinstance(action, SetTable):
            return super().with_cards(action, cards)
        dealt = iter(cards)
        piles = (replace(p, series=tuple(islice(dealt, len(p.series)))) for p in action.piles)
        return replace(action, piles=tuple(piles))

    def origins(self) -> dict[Card, tuple[SolitaireStep, int]]:
        """For each card, by its face, the latest move that names it, and its place there."""
        return {
            face(card): (step, place)
            for step in self.log.steps
            for place, card in enumerate(self.cards_in(step.move.action))
        }

    def doubtful_cards(self, step: SolitaireStep) -> Iterator[tuple[SolitaireStep, int]]:
        """Yield the unsure cards that a win has cleared away, or that leave no move."""
        state = step.verdict.state
        if state.winners is None or state.declared is not None:
            return
        cleared = (
            s.before.at(a.pile) for s in self.log.steps if isinstance(a := s.move.action, Clear)
        )
        deciding = chain.from_iterable(cleared if state.winners else map(state.at, PLACES))
        origins = self.origins()
        for card in dict.fromkeys(map(face, deciding)):
            if (origin := origins.get(card)) and self.cards.firm(origin[0], card) != set(card):
                yield origin

    def with_puzzle(self, columns: tuple[Column, ...]) -> SolitaireSession:
        return replace(self.session, notes=replace(self.notes, puzzle=columns))

    def unwatched(self) -> SolitaireSession:
        return self.with_puzzle(())

    def told(self, before: State, action: Action, after: State) -> Told | None:
        match action:
            case Reveal(None, card):
                return 0, f"uncovered {self.cards.name(card)} in the hand"
            case Reveal(place, card):
                return 0, f"turned up {self.cards.name(card)} on {place_name(place)}"
            case Flip(card):
                return 0, f"flipped to {self.cards.name(card)}"
            case Move(source, target, _, count):
                moved = before.at(source)[-(count or 0) :]
                what = self.cards.name(moved[0]) if len(moved) == 1 else f"{len(moved)} cards"
                return 0, f"moved {what} from {place_name(source)} to {place_name(target)}"
            case Clear(pile):
                return 0, f"cleared {len(before.at(pile))} from {place_name(pile)}"
            case TakeBack():
                return 0, "put the cards back"
            case SetTable():
                return None, "The game was set to how the table lies."
        return None

    def is_spoken(self, step: SolitaireStep) -> bool:
        return isinstance(step.move.action, Clear)

    def drawn(self, view: State) -> Iterator[Group]:
        return pile_groups(view)


def pile_groups(state: State) -> Iterator[Group]:
    """The seven piles, and then the hand."""
    for n, pile in enumerate(state.piles):
        yield Group(str(n + 1), pile.series, face_down=pile.hidden, series=True, faulty=pile.breaks)
    yield Group("Hand", state.at(None), face_down=state.stock, series=True)


def place_name(place: Place) -> str:
    return "the hand" if place is None else f"pile {place + 1}"
