"""What players can ask in any card game. Saved games hold the challenges."""

from dataclasses import replace
from typing import Any

from referee.core.common import End
from referee.core.game import Seat
from scorekeeper.cards.table import AnyCardGameSession
from scorekeeper.errors import Refused
from scorekeeper.session.accounts import Answer, Case, Exhibit
from scorekeeper.session.asks import Piece
from scorekeeper.session.game_session import Challenge, Command
from scorekeeper.session.log import Edit, becoming
from scorekeeper.session.scene import Group


class Strike(Command, frozen=True):
    """Says that a move never happened."""

    timeless = True
    move: int

    def on(self, session: AnyCardGameSession) -> AnyCardGameSession:
        return session.logged("striking a move", Edit(session.log.step(self.move).move.id))


class Finish(Command, frozen=True):
    """With no winners named, it goes by how things stand."""

    timeless = True
    winners: tuple[Seat, ...] | None = None

    def on(self, session: AnyCardGameSession) -> AnyCardGameSession:
        session.table.check_open()
        return session.after("the end of the game", End(self.winners))

    def open_to(self, session: AnyCardGameSession, seat: Seat | None) -> bool:
        return session.table.winner_says_so and seat is not None and self.winners == (seat,)


class LetResultStand(Command, frozen=True):
    """Says that a move in doubt is right as it was read."""

    def on(self, session: AnyCardGameSession) -> AnyCardGameSession:
        return replace(session, notes=replace(session.notes, doubted=None))

    def open_to(self, session: AnyCardGameSession, seat: Seat | None) -> bool:
        return seat is not None


class Correct(Command, frozen=True):
    """Says what one of a move's cards really is."""

    timeless = True
    move: int
    place: int
    card: Piece

    def on(self, session: AnyCardGameSession) -> AnyCardGameSession:
        return session.table.corrected(
            self.move, self.place, session.table.cards.checked(self.card)
        )

    def open_to(self, session: AnyCardGameSession, seat: Seat | None) -> bool:
        """Allow a phone to settle what is in doubt. To overrule a reading takes a vote."""
        step, read = session.log.step(self.move), session.table.card_at(self.move, self.place)
        is_open = session.table.cards.is_open_to(step, read, session.table.cards.checked(self.card))
        return seat is not None and session.standing.winners is None and is_open


class ChallengeCard(Challenge, frozen=True, tag="ChallengeCard"):
    """Puts to the table that one of a move's cards is another."""

    move: int
    place: int
    card: Piece

    def case(self, session: AnyCardGameSession) -> Case:
        step, read = session.log.step(self.move), session.table.card_at(self.move, self.place)
        if session.table.cards.is_same(read, session.table.cards.checked(self.card)):
            raise Refused("That is how the card is read already.")
        question, opinion = session.table.cards.reading_in_dispute(step, read)
        photo = (session.table.exhibit(step, [read]),) if step.move.evidence is not None else ()
        both = Group("As read", (read,)), Group("Or is it", (self.card,))
        return Case(
            question,
            "What is really on the table counts.",
            opinion,
            Answer("Yes, as read", "The reading stands."),
            Answer("No", f"The card becomes {session.table.cards.name(self.card)}."),
            self.move,
            (*photo, Exhibit("The two readings", session.table.cards.diagram(both))),
        )

    def settled(self, session: AnyCardGameSession, stands: bool) -> AnyCardGameSession:
        return session if stands else session.table.corrected(self.move, self.place, self.card)


class Identify(Correct, frozen=True):
    """A tap on a card: a correction if its sender may make one, and otherwise a challenge."""

    vote: bool = False  # the shared screen would rather ask the table

    def on(self, session: AnyCardGameSession) -> Any:
        challenge = ChallengeCard(self.move, self.place, self.card)
        return challenge.on(session) if self.vote else super().on(session)

    def open_to(self, session: AnyCardGameSession, seat: Seat | None) -> bool:
        return seat is not None

    def as_seat(self, session: AnyCardGameSession, seat: Seat | None) -> Command:
        correction = Correct(self.move, self.place, self.card)
        challenge = ChallengeCard(self.move, self.place, self.card, by=seat)
        return correction if correction.open_to(session, seat) else challenge


class ChallengeFoul(Challenge, frozen=True, tag="ChallengeFoul"):
    """For games whose moves can be `excused`."""

    move: int

    def case(self, session: AnyCardGameSession) -> Case:
        step = session.log.step(self.move)
        if not step.verdict.fouls:
            raise Refused("No foul was called on that move.")
        source = "was tapped in" if step.move.evidence is None else "the camera saw"
        return Case(
            "Was that a foul?",
            " ".join(foul.text for foul in step.verdict.fouls),
            f"By what {source}, it was.",
            Answer("Yes, a foul", "The foul stands."),
            Answer("No, allow it", "The move is allowed."),
            self.move,
            (session.table.exhibit(step, session.table.cards_in(step.move.action)),),
        )

    def settled(self, session: AnyCardGameSession, stands: bool) -> AnyCardGameSession:
        step = session.log.step(self.move)
        action: Any = step.move.action
        if stands:
            return session
        return session.logged("allowing the move", becoming(step, replace(action, excused=True)))


COMMANDS: tuple[type[Command], ...] = (Strike, Finish, Correct, ChallengeCard, Identify)
