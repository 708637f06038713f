"""What players can ask in Rummy."""

from typing import Annotated

from msgspec import Meta

from referee.core.game import Seat
from referee.core.picture_cards import Card
from referee.games.rummy.melds import Meld
from referee.games.rummy.rules import Arrange, Discard, Draw, SetTable, TakeBack, TurnUp, cards_in
from scorekeeper.errors import Refused
from scorekeeper.games.rummy.session import RummySession
from scorekeeper.session.game_session import Command

_LONGEST = 40  # Finding the cards at fault in a meld takes the cube of its length.


class TurnUpCard(Command, frozen=True):
    card: Card

    def on(self, session: RummySession) -> RummySession:
        if not session.may(0, TurnUp):
            raise Refused("The discards have been started already.")
        return session.after("the first discard", TurnUp(session.checked(self.card)))

    def open_to(self, session: RummySession, seat: Seat | None) -> bool:
        return session.may(seat, TurnUp)


class DrawCards(Command, frozen=True):
    """With no discards, it is from the draw pile."""

    discards: Annotated[int, Meta(ge=0)] = 0

    def on(self, session: RummySession) -> RummySession:
        session.check_open()
        if self.discards > len(session.log.state.discards):
            raise Refused("There are not that many discards.")
        return session.after("the draw", Draw(self.discards))

    def open_to(self, session: RummySession, seat: Seat | None) -> bool:
        return session.may(seat, Draw)


class ArrangeTable(Command, frozen=True):
    """The whole table, as it now lies."""

    melds: tuple[Annotated[Meld, Meta(max_length=_LONGEST)], ...]

    def on(self, session: RummySession) -> RummySession:
        session.check_open()
        melds = tuple(tuple(map(session.checked, meld)) for meld in self.melds if meld)
        if cards_in(melds).total() > session.log.state.settings.cards:
            raise Refused("That comes to more cards than the deck has.")
        if melds == session.log.state.melds:
            return session
        return session.after("the change to the table", Arrange(melds))

    def open_to(self, session: RummySession, seat: Seat | None) -> bool:
        return session.may(seat, Discard)  # After a discard, any change is the next player's.


class DiscardCard(Command, frozen=True):
    card: Card

    def on(self, session: RummySession) -> RummySession:
        session.check_open()
        return session.after("the discard", Discard(session.checked(self.card)))

    def open_to(self, session: RummySession, seat: Seat | None) -> bool:
        return session.may(seat, Discard)


class TakeBackDiscard(Command, frozen=True):
    """So that whoever ended their turn with a foul can put it right."""

    def on(self, session: RummySession) -> RummySession:
        session.check_open()
        state = session.log.state
        if state.before is None or state.turn.drawn:
            raise Refused("The next turn has begun, so that discard stays.")
        return session.after("taking the discard back", TakeBack())

    def open_to(self, session: RummySession, seat: Seat | None) -> bool:
        return seat is not None and seat == session.log.state.fouled


class CountHands(Command, frozen=True):
    """As they are now. `opened` is who has laid a book or run of their own."""

    hands: tuple[int, ...]
    mover: Seat
    opened: tuple[Seat, ...]

    def on(self, session: RummySession) -> RummySession:
        state = session.log.state
        mid_turn = self.mover == state.mover and state.turn.drawn
        table = SetTable(state.melds, state.discards, self.hands, self.mover, self.opened, mid_turn)
        return session.after("the count", table)


COMMANDS = (TurnUpCard, DrawCards, ArrangeTable, DiscardCard, TakeBackDiscard, CountHands)
