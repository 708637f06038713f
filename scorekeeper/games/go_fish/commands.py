"""What players can ask in Go Fish."""

from typing import Literal

from referee.core.game import Seat
from referee.core.picture_cards import UNKNOWN, Card, PictureId, faces, is_read
from referee.games.go_fish.rules import Ask, Lay, SetTable, TakeBack
from scorekeeper.cards.owners import Claim
from scorekeeper.errors import Refused
from scorekeeper.games.go_fish.table import GoFishSession, GoFishStep
from scorekeeper.session.game_session import Command


class LayPair(Command, frozen=True):
    """Several players may lay at once. A pair that is on the table already is not laid again."""

    timeless = True
    seat: Seat
    cards: tuple[Card, Card]

    def on(self, session: GoFishSession) -> GoFishSession:
        session.table.check_open()
        if is_read(*self.cards) and any(
            faces(lay.cards) == faces(self.cards) for lay in session.log.state.laid
        ):
            raise Refused("That pair is on the table already.")
        return session.after(
            "the pair", Lay(tuple(map(session.table.cards.checked, self.cards)), self.seat)
        )

    def open_to(self, session: GoFishSession, seat: Seat | None) -> bool:
        return seat == self.seat


class ClaimPair(Claim, frozen=True):
    """Says whose a pair is. The camera gives the pairs of that arm to the same player."""

    def on(self, session: GoFishSession) -> GoFishSession:
        if _laid(session, self.move)[1].seat == self.seat:
            return session
        return session.logged("whose pair it is", *self.edits(session))

    def open_to(self, session: GoFishSession, seat: Seat | None) -> bool:
        is_free = _laid(session, self.move)[1].seat in (None, seat)
        return seat == self.seat and is_free and not session.is_over


class TakeBackCards(Command, frozen=True):
    """Cards that made no pair have returned to the hand."""

    move: int

    def on(self, session: GoFishSession) -> GoFishSession:
        session.table.check_open()
        if not (lay := _laid(session, self.move)[1]).foul:
            raise Refused("That is a good pair, so it stays on the table.")
        return session.after("taking the cards back", TakeBack(lay.cards))

    def open_to(self, session: GoFishSession, seat: Seat | None) -> bool:
        return seat is not None and _laid(session, self.move)[1].seat in (None, seat)


class AskFor(Command, frozen=True):
    seat: Seat
    asked: Seat
    got: Literal["given", "fished", "missed"]
    picture: PictureId | None = None

    def on(self, session: GoFishSession) -> GoFishSession:
        session.table.check_open()
        if not session.log.state.settings.enter_asks:
            raise Refused("This game does not follow the asks: just lay your pairs.")
        if self.picture is not None:
            session.table.cards.checked((self.picture, UNKNOWN))
        picture = None if self.picture == UNKNOWN else self.picture
        return session.after("the ask", Ask(self.seat, self.asked, self.got, picture))

    def open_to(self, session: GoFishSession, seat: Seat | None) -> bool:
        return seat == self.seat and session.may(seat, Ask)


class CountHands(Command, frozen=True):
    hands: tuple[int, ...]
    mover: Seat

    def on(self, session: GoFishSession) -> GoFishSession:
        return session.after("the count", SetTable(None, self.hands, self.mover))


def _laid(session: GoFishSession, move: int) -> tuple[GoFishStep, Lay]:
    for step, lay in session.table.lays:
        if step.move.id == move:
            return step, lay
    raise Refused("Those cards are no longer on the table.")


COMMANDS = (LayPair, ClaimPair, TakeBackCards, AskFor, CountHands)
