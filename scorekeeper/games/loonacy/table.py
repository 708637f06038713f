"""What a session of Loonacy means: its moves in words, and their cards."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeAlias

from referee.core.game import Foul, Seat
from referee.core.picture_cards import Card, is_read, may_match
from referee.games.loonacy.rules import (
    LOST_RACE,
    Action,
    Draw,
    Land,
    Overtake,
    Pile,
    State,
    TakeBack,
)
from scorekeeper.cards.table import Told
from scorekeeper.cards.taught.notes import Notes
from scorekeeper.cards.taught.pieces import DeckTable
from scorekeeper.session.game_session import GameSession
from scorekeeper.session.log import Step
from scorekeeper.session.scene import Group

LoonacyStep: TypeAlias = Step[State, Action]
LoonacySession: TypeAlias = GameSession[State, Action, Notes, "LoonacyTable"]


class LoonacyTable(DeckTable[State, Action, Notes]):
    winner_says_so = True

    def lands(self, pile: int) -> Iterator[tuple[LoonacyStep, Land]]:
        """The latest first."""
        for step in reversed(self.log.steps):
            if isinstance(land := step.move.action, Land) and land.pile == pile:
                yield step, land

    def landing_of(self, pile: int, card: Card) -> LoonacyStep | None:
        """The move that last put this card there."""
        return next((step for step, land in self.lands(pile) if land.card == card), None)

    def doubtful_cards(self, step: LoonacyStep) -> Iterator[tuple[LoonacyStep, int]]:
        """Yield the top cards that may not match, once somebody is said to be out."""
        for number, pile in enumerate(
            step.verdict.state.piles if step.verdict.state.winners else ()
        ):
            if len(pile) < 2 or not (laid := self.landing_of(number, (top := pile[-1]).card)):
                continue
            under = self.landing_of(number, pile[-2].card)
            doubts = self.cards.doubts(laid) | (self.cards.doubts(under) if under else frozenset())
            is_unchecked = doubts or not is_read(top.card, pile[-2].card)
            if top.foul or (is_unchecked and not top.link - doubts):
                yield laid, 0

    def with_cards(self, action: Action, cards: tuple[Card, ...]) -> Action:
        """A corrected card is ruled on afresh."""
        return replace(action, card=cards[0], excused=False) if isinstance(action, Land) else action

    def with_author(self, action: Action, seat: Seat) -> Action | None:
        return replace(action, seat=seat) if isinstance(action, Land) else None

    def is_unowned(self, step: LoonacyStep) -> bool:
        land = step.move.action
        is_played = isinstance(land, Land) and land.seat is None and step.before.tops[land.pile]
        return bool(is_played) and not step.verdict.fouls

    def told(self, before: State, action: Action, after: State) -> Told | None:
        match action:
            case Land(pile, card, _, seat):
                name, how = self.cards.name(card), self._how(after.piles[pile])
                if seat is not None:
                    return seat, f"laid {name} on pile {pile + 1}{how}"
                verb = "landed on" if before.tops[pile] else "opened"
                return None, f"{name[0].upper()}{name[1:]} {verb} pile {pile + 1}{how}."
            case Overtake(pile):
                return None, f"On pile {pile + 1}, the other card was first."
            case TakeBack(pile):
                return None, f"A card went back from pile {pile + 1}."
            case Draw():
                return None, "Everyone drew a card."
        return None

    def _how(self, pile: Pile) -> str:
        *under, top = pile
        if top.link:
            return f", matching {self.cards.picture_name(min(top.link))}"
        if top.foul or not under:
            return ""
        return ", unchecked" if may_match(top.card, under[-1].card) else ", and was let stand"

    def spoken(self, step: LoonacyStep) -> str:
        """Return only a foul, in short: play is too fast for more."""
        land, fouls = step.move.action, step.verdict.fouls
        return fault(fouls[0], land.pile) if fouls and isinstance(land, Land) else ""

    def drawn_after(self, step: LoonacyStep) -> Iterator[Group]:
        """The pile that was played on shows the card beneath too."""
        played = getattr(step.move.action, "pile", None)
        for number, pile in enumerate(step.verdict.state.piles):
            shown = pile[-2:] if number == played else pile[-1:]
            yield Group(
                f"Pile {number + 1}",
                tuple(landed.card for landed in shown),
                linked=tuple(sorted(shown[-1].link)) if len(shown) == 2 else (),
                faulty=tuple(place for place, landed in enumerate(shown) if landed.foul),
            )


def fault(foul: Foul, pile: int) -> str:
    return f"{'Too late' if foul == LOST_RACE else 'No match'} on pile {pile + 1}"


def may_be_reordered(step: LoonacyStep) -> bool:
    """Whether it is a card that landed on another which was played, and not dealt."""
    land = step.move.action
    return isinstance(land, Land) and len(step.before.piles[land.pile]) > 1
