"""What players can ask in Peace. Saved games hold the challenges, field for field."""

from dataclasses import replace
from typing import Annotated

from msgspec import Meta

from referee.core.game import Seat
from referee.core.picture_cards import Card, PictureId
from referee.games.peace.rules import SetTable, Turn
from scorekeeper.decks.deck import MOST_PEOPLE
from scorekeeper.errors import Refused
from scorekeeper.games.peace.table import PeaceSession, people, showdown_of
from scorekeeper.session.accounts import Answer, Case, Exhibit
from scorekeeper.session.game_session import Challenge, Command
from scorekeeper.session.log import becoming
from scorekeeper.session.scene import Group

_People = Annotated[int, Meta(ge=0, le=MOST_PEOPLE)]


class TurnCard(Command, frozen=True):
    """The round is ruled on once everyone in it has tapped in a card."""

    seat: Seat
    card: Card

    def on(self, session: PeaceSession) -> PeaceSession:
        session.table.check_open()
        due = session.log.state.due
        if self.seat not in due:
            raise Refused("That player is not in this round.")
        tapped = session.table.tapped | {self.seat: session.table.cards.checked(self.card)}
        if len(tapped) < len(due):
            return session.table.with_tapped(tapped)
        cards = tuple(tapped[seat] for seat in due)
        after = session.after("the round", Turn(cards, due)).table.with_tapped({})
        return after.table.with_lying(
            (*session.notes.lying, *cards) if session.log.state.pot else cards
        )

    def open_to(self, session: PeaceSession, seat: Seat | None) -> bool:
        return seat == self.seat


class SwapOwners(Command, frozen=True):
    """Says that two of a round's cards are each the other player's. The camera learns from it."""

    move: int
    seats: tuple[Seat, Seat]

    def on(self, session: PeaceSession) -> PeaceSession:
        step = session.log.step(self.move)
        showdown, turn = showdown_of(step), step.move.action
        shown = [(one.card, one.seat) for one in showdown.shown] if showdown else []
        if not isinstance(turn, Turn) or len(set(self.seats) & {seat for _, seat in shown}) < 2:
            raise Refused("Choose two players who turned a card in that round.")
        other = dict((self.seats, self.seats[::-1]))
        seats = tuple(
            other.get(s, s) if s is not None else None for s in session.table.owners(step)
        )
        return session.logged("the swap", becoming(step, replace(turn, seats=seats)))


class CountStacks(Command, frozen=True):
    stacks: tuple[int, ...]
    tied: tuple[Seat, ...] = ()

    def on(self, session: PeaceSession) -> PeaceSession:
        if not any(self.stacks):
            raise Refused("Somebody has to hold a card.")
        if (total := sum(self.stacks)) > (dealt := session.log.state.settings.dealt):
            raise Refused(f"That comes to {total} cards, and only {dealt} were dealt.")
        if len(set(self.tied)) == 1:
            raise Refused("A tie needs two players.")
        # Whoever has no cards left drops out of the tie.
        tied = tuple(seat for seat in self.tied if self.stacks[seat : seat + 1] != (0,))
        table = SetTable(self.stacks, tied if len(tied) > 1 else ())
        return session.after("the count", table).table.with_tapped({})


class CountPeople(Command, frozen=True):
    """For this game, from that round on."""

    move: int
    picture: PictureId
    people: _People

    def on(self, session: PeaceSession) -> PeaceSession:
        if _counted(session, self.move, self.picture) == self.people:
            return session
        return session.table.recounted({self.picture: self.people}, session.log.step(self.move))


class ChallengeCount(Challenge, frozen=True, tag="ChallengeCount"):
    move: int
    picture: PictureId
    people: _People

    def case(self, session: PeaceSession) -> Case:
        counted = _counted(session, self.move, self.picture)
        if counted == self.people:
            raise Refused("That is its count already.")
        name, step = session.table.cards.picture_name(self.picture), session.log.step(self.move)
        cards = tuple(c for c in session.table.cards_in(step.move.action) if self.picture in c)
        drawing = session.table.cards.diagram([Group(name, cards[:1], linked=(self.picture,))])
        return Case(
            f"Does {name} show {people(counted or 0)}?",
            "Every person in a picture counts, and the most people take the round.",
            "It has no count, and was taken as 0." if counted is None else "That is its count.",
            Answer(f"Yes, {counted or 0}", "The count stands."),
            Answer(f"No, {self.people}", f"It counts {self.people} from that round on."),
            self.move,
            (Exhibit("The picture", drawing),),
        )

    def settled(self, session: PeaceSession, stands: bool) -> PeaceSession:
        return session if stands else CountPeople(self.move, self.picture, self.people).on(session)


def _counted(session: PeaceSession, move: int, picture: PictureId) -> int | None:
    step = session.log.step(move)
    if picture not in session.table.cards.faces or all(
        picture not in card for card in session.table.cards_in(step.move.action)
    ):
        raise Refused("That round shows no such picture.")
    return step.before.people.get(picture)


COMMANDS = (TurnCard, SwapOwners, CountStacks, CountPeople, ChallengeCount)
