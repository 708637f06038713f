"""What players can ask in every house game. Saved games hold the challenges, field for field."""

from dataclasses import replace
from typing import Any

import msgspec

from referee.core.cards import UNKNOWN, Card, card_words
from referee.core.common import End
from referee.core.game import Seat
from scorekeeper.cards.commands import ChallengeFoul, Finish, Strike
from scorekeeper.cards.indexed.scene import Group
from scorekeeper.cards.indexed.session import AnyHouseSession
from scorekeeper.errors import Refused
from scorekeeper.session.accounts import Answer, Case, Exhibit
from scorekeeper.session.game_session import Challenge, Command
from scorekeeper.session.log import Edit, becoming


class Act(Command, frozen=True):
    """Any of the game's own actions, by the name that saved games give it."""

    kind: str
    fields: dict[str, Any]

    def action(self, session: AnyHouseSession) -> Any:
        if (kind := session.game.actions.get(self.kind)) in (None, End):
            raise Refused(f"{session.game.title} has no such move.")
        return msgspec.convert(self.fields, kind)

    def on(self, session: AnyHouseSession) -> AnyHouseSession:
        session.check_open()
        action = self.action(session)
        for card in session.cards_in(action):
            session.checked(card)
        return session.acted(action)

    def open_to(self, session: AnyHouseSession, seat: Seat | None) -> bool:
        action = self.action(session)
        is_own = getattr(action, "seat", None) in (None, seat)
        return is_own and not getattr(action, "excused", False) and session.may(seat, type(action))

    def as_seat(self, session: AnyHouseSession, seat: Seat | None) -> Command:
        if not isinstance(self.action(session), session.from_hand):
            return self
        return msgspec.structs.replace(self, fields=self.fields | {"seat": seat})

    def is_private(self, session: AnyHouseSession) -> bool:
        return isinstance(self.action(session), session.private)


class Race(Act, frozen=True):
    """An action that another phone's may overtake, and that is good all the same."""

    timeless = True

    def on(self, session: AnyHouseSession) -> AnyHouseSession:
        if not isinstance(self.action(session), session.racing):
            raise Refused("That move has to wait its turn.")
        return super().on(session)


def command_for(deed: object, session: AnyHouseSession) -> Command:
    if isinstance(deed, Command):
        return deed
    name = next(name for name, kind in session.game.actions.items() if type(deed) is kind)
    return (Race if isinstance(deed, session.racing) else Act)(name, msgspec.to_builtins(deed))


class Correct(Command, frozen=True):
    """Says what one of a move's cards really is."""

    timeless = True
    move: int
    place: int
    card: Card

    def on(self, session: AnyHouseSession) -> AnyHouseSession:
        return session.corrected(self.move, self.place, session.checked(self.card))

    def open_to(self, session: AnyHouseSession, seat: Seat | None) -> bool:
        """Allow a phone to settle a card that is in doubt. To overrule a reading takes a vote."""
        read = session.card_at(self.move, self.place)
        in_doubt = read == UNKNOWN or read in session.surplus
        return seat is not None and in_doubt and session.standing.winners is None


class ChallengeCard(Challenge, frozen=True, tag="ChallengeCard"):
    """Puts to the table that one of a move's cards is another."""

    move: int
    place: int
    card: Card

    def case(self, session: AnyHouseSession) -> Case:
        step, read = session.log.step(self.move), session.card_at(self.move, self.place)
        if read == session.checked(self.card):
            raise Refused("That is how the card is read already.")
        if read == UNKNOWN:
            opinion = "It could not be read."
        elif any(one.sure and one.card == read for one in session.evidence(step).sightings):
            opinion = "The camera is sure of it."
        else:
            opinion = "A player tapped it in."
        photo = (session.exhibit(step, [read]),) if step.move.evidence is not None else ()
        both = Group("As read", (read,)), Group("Or is it", (self.card,))
        return Case(
            f"Was that {card_words(read)}?",
            "What is really on the table counts.",
            opinion,
            Answer("Yes, as read", "The reading stands."),
            Answer("No", f"The card becomes {card_words(self.card)}."),
            self.move,
            (*photo, Exhibit("The two readings", both)),
        )

    def settled(self, session: AnyHouseSession, stands: bool) -> AnyHouseSession:
        return session if stands else session.corrected(self.move, self.place, self.card)


class Missed(Command, frozen=True):
    """Says that a card went down unseen, just before this move."""

    move: int
    card: Card

    def on(self, session: AnyHouseSession) -> AnyHouseSession:
        step = session.log.step(self.move)
        if (action := session.missed(step, session.checked(self.card))) is None:
            raise Refused("No card can have gone down just before that.")
        moves = (*session.log.appending(action).moves, step.move)
        return session.logged("the missed card", Edit(self.move, moves))


class Attribute(Command, frozen=True):
    """Says whose a move was."""

    timeless = True
    move: int
    seat: Seat

    def on(self, session: AnyHouseSession) -> AnyHouseSession:
        step = session.log.step(self.move)
        action = step.move.action
        if not hasattr(action, "seat") or isinstance(action, session.private):
            raise Refused("That move cannot be given to another player.")
        if action.seat == self.seat:
            return session
        return session.logged("whose move it was", becoming(step, replace(action, seat=self.seat)))

    def open_to(self, session: AnyHouseSession, seat: Seat | None) -> bool:
        """Allow any seated phone to say whose a move was, if it is nobody's yet."""
        action = session.log.step(self.move).move.action
        return seat is not None and getattr(action, "seat", seat) is None


class KeepSpare(Command, frozen=True):
    """Says that the table really has one more of this card than its packs should."""

    card: Card

    def on(self, session: AnyHouseSession) -> AnyHouseSession:
        if self.card not in session.surplus:
            return session
        spares = (*session.notes.spares, self.card)
        return replace(session, notes=replace(session.notes, spares=spares))

    def open_to(self, session: AnyHouseSession, seat: Seat | None) -> bool:
        return seat is not None


COMMANDS: tuple[type[Command], ...] = (
    *(Act, Race, Correct, Missed, Attribute, KeepSpare, Strike, Finish),
    *(ChallengeCard, ChallengeFoul),
)
