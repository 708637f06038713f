"""What players can ask in Rummy."""

from typing import Annotated

from msgspec import Meta

from referee.core.common import with_item
from referee.core.game import Seat
from referee.core.picture_cards import Card
from referee.games.rummy.melds import Meld
from referee.games.rummy.rules import Arrange, Discard, Draw, SetTable, TakeBack, TurnUp, cards_in
from scorekeeper.errors import Refused
from scorekeeper.games.rummy.table import RummySession
from scorekeeper.session.game_session import Command

LONGEST_MELD = 40  # Finding the cards at fault in a meld takes the cube of its length.


class TurnUpCard(Command, frozen=True):
    card: Card

    def on(self, session: RummySession) -> RummySession:
        if not session.may(0, TurnUp):
            raise Refused("The discards have been started already.")
        return session.after("the first discard", TurnUp(session.table.cards.checked(self.card)))

    def open_to(self, session: RummySession, seat: Seat | None) -> bool:
        return session.may(seat, TurnUp)


class DrawCards(Command, frozen=True):
    """With no discards, it is from the draw pile."""

    discards: Annotated[int, Meta(ge=0)] = 0

    def on(self, session: RummySession) -> RummySession:
        session.table.check_open()
        if self.discards > len(session.log.state.discards):
            raise Refused("There are not that many discards.")
        return session.after("the draw", Draw(self.discards))

    def open_to(self, session: RummySession, seat: Seat | None) -> bool:
        return session.may(seat, Draw)


class _Rearranging(Command, frozen=True):
    def open_to(self, session: RummySession, seat: Seat | None) -> bool:
        return session.may(seat, Discard)  # After a discard, any change is the next player's.


class LayCards(_Rearranging, frozen=True):
    """Cards from the hand join a meld. The number after the last is a new one."""

    cards: tuple[Card, ...]
    meld: int

    def on(self, session: RummySession) -> RummySession:
        cards = tuple(map(session.table.cards.checked, self.cards))
        return _arranged(session, _with_cards(session.log.state.melds, self.meld, cards))


class MoveCards(_Rearranging, frozen=True):
    """Cards on the table go to a meld, or with none back to the hand."""

    picked: tuple[tuple[int, int], ...]  # each one's meld, and its place there
    meld: int | None

    def on(self, session: RummySession) -> RummySession:
        melds = session.log.state.melds
        table = {(n, at): card for n, meld in enumerate(melds) for at, card in enumerate(meld)}
        if not table.keys() >= set(self.picked):
            raise Refused("Those cards are no longer there.")
        moving = tuple(table.pop(spot) for spot in dict.fromkeys(self.picked))
        left = tuple(tuple(c for (m, _), c in table.items() if m == n) for n in range(len(melds)))
        return _arranged(
            session, left if self.meld is None else _with_cards(left, self.meld, moving)
        )


class DiscardCard(Command, frozen=True):
    card: Card

    def on(self, session: RummySession) -> RummySession:
        session.table.check_open()
        return session.after("the discard", Discard(session.table.cards.checked(self.card)))

    def open_to(self, session: RummySession, seat: Seat | None) -> bool:
        return session.may(seat, Discard)


class TakeBackDiscard(Command, frozen=True):
    """So that whoever ended their turn with a foul can put it right."""

    def on(self, session: RummySession) -> RummySession:
        session.table.check_open()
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


def _with_cards(melds: tuple[Meld, ...], number: int, cards: Meld) -> tuple[Meld, ...]:
    if number not in range(len(melds) + 1):
        raise Refused("There is no such group.")
    return with_item((*melds, ()), number, (*melds, ())[number] + cards)


def _arranged(session: RummySession, melds: tuple[Meld, ...]) -> RummySession:
    session.table.check_open()
    melds = tuple(filter(None, melds))
    if any(len(meld) > LONGEST_MELD for meld in melds):
        raise Refused(f"A group holds {LONGEST_MELD} cards at most.")
    if cards_in(melds).total() > session.log.state.settings.cards:
        raise Refused("That comes to more cards than the deck has.")
    if melds == session.log.state.melds:
        return session
    return session.after("the change to the table", Arrange(melds))


COMMANDS = (TurnUpCard, DrawCards, LayCards, MoveCards, DiscardCard, TakeBackDiscard, CountHands)
