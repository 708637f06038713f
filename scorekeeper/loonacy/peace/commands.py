"""What players can ask in Peace. Saved games hold the challenges, field for field."""

from dataclasses import replace
from typing import Annotated

from msgspec import Meta

from referee.game import Seat
from referee.loonacy.cards import Card, PictureId
from referee.loonacy.peace import SetTable, Turn
from scorekeeper.accounts import Answer, Case, Exhibit
from scorekeeper.decks.deck import MOST_PEOPLE
from scorekeeper.errors import Refused
from scorekeeper.log import becoming
from scorekeeper.loonacy.diagrams import Group
from scorekeeper.loonacy.peace.sitting import PeaceSitting, people, showdown_of
from scorekeeper.sitting import Challenge, Command

_People = Annotated[int, Meta(ge=0, le=MOST_PEOPLE)]


class TurnCard(Command, frozen=True):
    """The round is ruled on once everyone in it has tapped in a card."""

    seat: Seat
    card: Card

    def on(self, sitting: PeaceSitting) -> PeaceSitting:
        sitting.check_open()
        due = sitting.log.state.due
        if self.seat not in due:
            raise Refused("That player is not in this round.")
        tapped = sitting.tapped | {self.seat: sitting.checked(self.card)}
        if len(tapped) < len(due):
            return sitting.with_tapped(tapped)
        cards = tuple(tapped[seat] for seat in due)
        after = sitting.after("the round", Turn(cards, due)).with_tapped({})
        return after.with_lying((*sitting.notes.lying, *cards) if sitting.log.state.pot else cards)

    def open_to(self, sitting: PeaceSitting, seat: Seat | None) -> bool:
        return seat == self.seat


class LetRoundStand(Command, frozen=True):
    """Says that the pictures which could not be counted show nobody."""

    def on(self, sitting: PeaceSitting) -> PeaceSitting:
        return replace(sitting, notes=replace(sitting.notes, doubted=None))

    def open_to(self, sitting: PeaceSitting, seat: Seat | None) -> bool:
        return seat is not None


class SwapOwners(Command, frozen=True):
    """Says that two of a round's cards are each the other player's. The camera learns from it."""

    move: int
    seats: tuple[Seat, Seat]

    def on(self, sitting: PeaceSitting) -> PeaceSitting:
        step = sitting.log.step(self.move)
        showdown, turn = showdown_of(step), step.move.action
        shown = [(one.card, one.seat) for one in showdown.shown] if showdown else []
        if not isinstance(turn, Turn) or len(set(self.seats) & {seat for _, seat in shown}) < 2:
            raise Refused("Choose two players who turned a card in that round.")
        other = dict((self.seats, self.seats[::-1]))
        seats = tuple(other.get(s, s) if s is not None else None for s in sitting.owners(step))
        return sitting.logged("the swap", becoming(step, replace(turn, seats=seats)))


class CountStacks(Command, frozen=True):
    stacks: tuple[int, ...]
    tied: tuple[Seat, ...] = ()

    def on(self, sitting: PeaceSitting) -> PeaceSitting:
        if not any(self.stacks):
            raise Refused("Somebody has to hold a card.")
        if (total := sum(self.stacks)) > (dealt := sitting.log.state.settings.dealt):
            raise Refused(f"That comes to {total} cards, and only {dealt} were dealt.")
        if len(set(self.tied)) == 1:
            raise Refused("A tie needs two players.")
        return sitting.after("the count", SetTable(self.stacks, self.tied)).with_tapped({})


class CountPeople(Command, frozen=True):
    """For this game, from that round on."""

    move: int
    picture: PictureId
    people: _People

    def on(self, sitting: PeaceSitting) -> PeaceSitting:
        if _counted(sitting, self.move, self.picture) == self.people:
            return sitting
        return sitting.recounted({self.picture: self.people}, sitting.log.step(self.move))


class ChallengeCount(Challenge, frozen=True, tag="ChallengeCount"):
    move: int
    picture: PictureId
    people: _People

    def case(self, sitting: PeaceSitting) -> Case:
        counted = _counted(sitting, self.move, self.picture)
        if counted == self.people:
            raise Refused("That is its count already.")
        name, step = sitting.picture_name(self.picture), sitting.log.step(self.move)
        cards = tuple(c for c in sitting.cards_in(step.move.action) if self.picture in c)
        drawing = sitting.diagram([Group(name, cards[:1], linked=(self.picture,))])
        return Case(
            f"Does {name} show {people(counted or 0)}?",
            "Every person in a picture counts, and the most people take the round.",
            "It has no count, and was taken as 0." if counted is None else "That is its count.",
            Answer(f"Yes, {counted or 0}", "The count stands."),
            Answer(f"No, {self.people}", f"It counts {self.people} from that round on."),
            self.move,
            (Exhibit("The picture", drawing),),
        )

    def settled(self, sitting: PeaceSitting, stands: bool) -> PeaceSitting:
        return sitting if stands else CountPeople(self.move, self.picture, self.people).on(sitting)


def _counted(sitting: PeaceSitting, move: int, picture: PictureId) -> int | None:
    step = sitting.log.step(move)
    if picture not in sitting.faces or all(
        picture not in card for card in sitting.cards_in(step.move.action)
    ):
        raise Refused("That round shows no such picture.")
    return step.before.people.get(picture)


COMMANDS = (TurnCard, LetRoundStand, SwapOwners, CountStacks, CountPeople, ChallengeCount)
