"""What players can ask in Rummy."""

from typing import Annotated

from msgspec import Meta

from referee.game import Seat
from referee.loonacy.cards import Card
from referee.loonacy.melds import Meld
from referee.loonacy.rummy import Arrange, Discard, Draw, SetTable, TakeBack, TurnUp, cards_in
from scorekeeper.errors import Refused
from scorekeeper.loonacy.rummy.sitting import RummySitting
from scorekeeper.sitting import Command

_LONGEST = 40  # Finding the cards at fault in a meld takes the cube of its length.


class TurnUpCard(Command, frozen=True):
    card: Card

    def on(self, sitting: RummySitting) -> RummySitting:
        if not sitting.may(0, TurnUp):
            raise Refused("The discards have been started already.")
        return sitting.after("the first discard", TurnUp(sitting.checked(self.card)))

    def open_to(self, sitting: RummySitting, seat: Seat | None) -> bool:
        return sitting.may(seat, TurnUp)


class DrawCards(Command, frozen=True):
    """With no discards, it is from the draw pile."""

    discards: Annotated[int, Meta(ge=0)] = 0

    def on(self, sitting: RummySitting) -> RummySitting:
        sitting.check_open()
        if self.discards > len(sitting.log.state.discards):
            raise Refused("There are not that many discards.")
        return sitting.after("the draw", Draw(self.discards))

    def open_to(self, sitting: RummySitting, seat: Seat | None) -> bool:
        return sitting.may(seat, Draw)


class ArrangeTable(Command, frozen=True):
    """The whole table, as it now lies."""

    melds: tuple[Annotated[Meld, Meta(max_length=_LONGEST)], ...]

    def on(self, sitting: RummySitting) -> RummySitting:
        sitting.check_open()
        melds = tuple(tuple(map(sitting.checked, meld)) for meld in self.melds if meld)
        if cards_in(melds).total() > sitting.log.state.settings.cards:
            raise Refused("That comes to more cards than the deck has.")
        if melds == sitting.log.state.melds:
            return sitting
        return sitting.after("the change to the table", Arrange(melds))

    def open_to(self, sitting: RummySitting, seat: Seat | None) -> bool:
        return sitting.may(seat, Discard)  # After a discard, any change is the next player's.


class DiscardCard(Command, frozen=True):
    card: Card

    def on(self, sitting: RummySitting) -> RummySitting:
        sitting.check_open()
        return sitting.after("the discard", Discard(sitting.checked(self.card)))

    def open_to(self, sitting: RummySitting, seat: Seat | None) -> bool:
        return sitting.may(seat, Discard)


class TakeBackDiscard(Command, frozen=True):
    """So that whoever ended their turn with a foul can put it right."""

    def on(self, sitting: RummySitting) -> RummySitting:
        sitting.check_open()
        state = sitting.log.state
        if state.before is None or state.turn.drawn:
            raise Refused("The next turn has begun, so that discard stays.")
        return sitting.after("taking the discard back", TakeBack())

    def open_to(self, sitting: RummySitting, seat: Seat | None) -> bool:
        return seat is not None and seat == sitting.log.state.fouled


class CountHands(Command, frozen=True):
    """As they are now. `opened` is who has laid a book or run of their own."""

    hands: tuple[int, ...]
    mover: Seat
    opened: tuple[Seat, ...]

    def on(self, sitting: RummySitting) -> RummySitting:
        state = sitting.log.state
        mid_turn = self.mover == state.mover and state.turn.drawn
        table = SetTable(state.melds, state.discards, self.hands, self.mover, self.opened, mid_turn)
        return sitting.after("the count", table)


COMMANDS = (TurnUpCard, DrawCards, ArrangeTable, DiscardCard, TakeBackDiscard, CountHands)
