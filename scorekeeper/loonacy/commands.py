"""What players can ask in every card game. Saved games hold the challenges, field for field."""

from referee.game import Seat
from referee.loonacy.cards import Card, face
from scorekeeper.accounts import Answer, Case, Exhibit
from scorekeeper.card_games.commands import Finish, Strike
from scorekeeper.errors import Refused
from scorekeeper.loonacy.diagrams import Group
from scorekeeper.loonacy.sitting import AnyCardSitting
from scorekeeper.sitting import Challenge, Command


class Correct(Command, frozen=True):
    """Says what one of a move's cards really shows."""

    timeless = True
    move: int
    place: int
    card: Card

    def on(self, sitting: AnyCardSitting) -> AnyCardSitting:
        return sitting.corrected(self.move, self.place, sitting.checked(self.card))

    def open_to(self, sitting: AnyCardSitting, seat: Seat | None) -> bool:
        """Any player may fill in what could not be read. To overrule a reading takes a vote."""
        read = sitting.faces.keys() & sitting.card_at(self.move, self.place)
        firm = read - sitting.doubts(sitting.log.step(self.move))
        return seat is not None and sitting.standing.winners is None and firm <= set(self.card)


class ChallengeCard(Challenge, frozen=True, tag="ChallengeCard"):
    """Puts to the table that one of a move's cards shows other pictures."""

    move: int
    place: int
    card: Card

    def case(self, sitting: AnyCardSitting) -> Case:
        step, read = sitting.log.step(self.move), sitting.card_at(self.move, self.place)
        if face(read) == face(sitting.checked(self.card)):
            raise Refused("That is how the card is read already.")
        if all(face(one.card) != face(read) for one in sitting.evidence(step).sightings):
            opinion = "A player tapped it in."
        elif sitting.doubts(step) & set(read) or not sitting.faces.keys() >= set(read):
            opinion = "The camera was unsure of it."
        else:
            opinion = "The camera is sure of it."
        both = Group("As read", (read,)), Group("Or is it", (self.card,))
        photo = (sitting.exhibit(step, [read]),) if step.move.evidence is not None else ()
        return Case(
            f"Does the card show {sitting.card_name(read)}?",
            "What is really on the table counts.",
            opinion,
            Answer("Yes, as read", "The reading stands."),
            Answer("No", f"The card becomes {sitting.card_name(self.card)}."),
            self.move,
            (*photo, Exhibit("The two readings", sitting.diagram(both))),
        )

    def settled(self, sitting: AnyCardSitting, stands: bool) -> AnyCardSitting:
        return sitting if stands else sitting.corrected(self.move, self.place, self.card)


COMMANDS = (Correct, Strike, Finish, ChallengeCard)
