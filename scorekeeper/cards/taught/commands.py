"""What players can ask in every card game. Saved games hold the challenges, field for field."""

from dataclasses import replace

from referee.core.game import Seat
from referee.core.picture_cards import Card, face
from scorekeeper.cards.commands import Finish, Strike
from scorekeeper.cards.taught.diagrams import Group
from scorekeeper.cards.taught.session import AnyCardSession
from scorekeeper.errors import Refused
from scorekeeper.session.accounts import Answer, Case, Exhibit
from scorekeeper.session.game_session import Challenge, Command


class Correct(Command, frozen=True):
    """Says what one of a move's cards really shows."""

    timeless = True
    move: int
    place: int
    card: Card

    def on(self, session: AnyCardSession) -> AnyCardSession:
        return session.corrected(self.move, self.place, session.checked(self.card))

    def open_to(self, session: AnyCardSession, seat: Seat | None) -> bool:
        """Allow a phone to fill in what could not be read. To overrule a reading takes a vote."""
        read = session.faces.keys() & session.card_at(self.move, self.place)
        firm = read - session.doubts(session.log.step(self.move))
        return seat is not None and session.standing.winners is None and firm <= set(self.card)


class ChallengeCard(Challenge, frozen=True, tag="ChallengeCard"):
    """Puts to the table that one of a move's cards shows other pictures."""

    move: int
    place: int
    card: Card

    def case(self, session: AnyCardSession) -> Case:
        step, read = session.log.step(self.move), session.card_at(self.move, self.place)
        if face(read) == face(session.checked(self.card)):
            raise Refused("That is how the card is read already.")
        if all(face(one.card) != face(read) for one in session.evidence(step).sightings):
            opinion = "A player tapped it in."
        elif session.doubts(step) & set(read) or not session.faces.keys() >= set(read):
            opinion = "The camera was unsure of it."
        else:
            opinion = "The camera is sure of it."
        both = Group("As read", (read,)), Group("Or is it", (self.card,))
        photo = (session.exhibit(step, [read]),) if step.move.evidence is not None else ()
        return Case(
            f"Does the card show {session.card_name(read)}?",
            "What is really on the table counts.",
            opinion,
            Answer("Yes, as read", "The reading stands."),
            Answer("No", f"The card becomes {session.card_name(self.card)}."),
            self.move,
            (*photo, Exhibit("The two readings", session.diagram(both))),
        )

    def settled(self, session: AnyCardSession, stands: bool) -> AnyCardSession:
        return session if stands else session.corrected(self.move, self.place, self.card)


class LetResultStand(Command, frozen=True):
    """Says that a move in doubt is right as it was read."""

    def on(self, session: AnyCardSession) -> AnyCardSession:
        return replace(session, notes=replace(session.notes, doubted=None))

    def open_to(self, session: AnyCardSession, seat: Seat | None) -> bool:
        return seat is not None


COMMANDS = (Correct, LetResultStand, Strike, Finish, ChallengeCard)
