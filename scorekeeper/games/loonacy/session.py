"""One game of Loonacy as the scorekeeper holds it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, TypeAlias

from referee.core.picture_cards import Card, is_read, may_match
from referee.games.loonacy.rules import Action, Land, Overtake, State, TakeBack
from scorekeeper.cards.session import Told
from scorekeeper.cards.taught.notes import Notes
from scorekeeper.cards.taught.session import CardSession
from scorekeeper.session.log import Step
from scorekeeper.session.scene import Group

LoonacyStep: TypeAlias = Step[State, Action]


@dataclass(frozen=True)
class LoonacySession(CardSession[State, Action, Notes]):
    winner_says_so: ClassVar[bool] = True

    def lands(self, pile: int) -> Iterator[tuple[LoonacyStep, Land]]:
        """The latest first."""
        for step in reversed(self.log.steps):
            if isinstance(land := step.move.action, Land) and land.pile == pile:
                yield step, land

    def laying(self, pile: int, card: Card) -> LoonacyStep | None:
        """The move that last put this card there."""
        return next((step for step, land in self.lands(pile) if land.card == card), None)

    def doubtful_cards(self, step: LoonacyStep) -> Iterator[tuple[LoonacyStep, int]]:
        """Yield the top cards that may not match, once somebody is said to be out."""
        for number, pile in enumerate(
            step.verdict.state.piles if step.verdict.state.winners else ()
        ):
            if len(pile) < 2 or not (laid := self.laying(number, (top := pile[-1]).card)):
                continue
            under = self.laying(number, pile[-2].card)
            doubts = self.doubts(laid) | (self.doubts(under) if under else frozenset())
            is_unchecked = doubts or not is_read(top.card, pile[-2].card)
            if top.foul or (is_unchecked and not top.link - doubts):
                yield laid, 0

    def with_cards(self, action: Action, cards: tuple[Card, ...]) -> Action:
        """A corrected card is ruled on afresh."""
        return replace(action, card=cards[0], excused=False) if isinstance(action, Land) else action

    def move_words(self, step: LoonacyStep) -> Told | None:
        match step.move.action:
            case Land(pile, card, _, seat):
                name, how = self.card_name(card), self._how(step, pile)
                if seat is not None:
                    return seat, f"laid {name} on pile {pile + 1}{how}"
                verb = "landed on" if step.before.tops[pile] else "opened"
                return None, f"{name[0].upper()}{name[1:]} {verb} pile {pile + 1}{how}."
            case Overtake(pile):
                return None, f"On pile {pile + 1}, the other card was first."
            case TakeBack(pile):
                return None, f"A card went back from pile {pile + 1}."
        return None

    def _how(self, step: LoonacyStep, pile: int) -> str:
        *under, top = step.verdict.state.piles[pile]
        if top.link:
            return f", matching {self.picture_name(min(top.link))}"
        if top.foul or not under:
            return ""
        return ", unchecked" if may_match(top.card, under[-1].card) else ", and was let stand"

    def drawn(self, step: LoonacyStep) -> Iterator[Group]:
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


def may_be_reordered(step: LoonacyStep) -> bool:
    """Whether it is a card that landed on another which was played, and not dealt."""
    land = step.move.action
    return isinstance(land, Land) and len(step.before.piles[land.pile]) > 1
