"""What the player can ask in Solitaire."""

from dataclasses import replace
from itertools import pairwise

from referee.core.game import Seat
from referee.core.picture_cards import Card, face
from referee.games.solitaire.rules import Flip, Reveal, SetTable, TakeBack
from referee.games.solitaire.sight import Column, fits
from referee.games.solitaire.state import PILES, PLACES, Clear, Move, Pile, Place, State
from scorekeeper.errors import Refused
from scorekeeper.games.solitaire.table import SolitaireSession, place_name
from scorekeeper.session.game_session import Command


class _Solo(Command, frozen=True):
    def open_to(self, session: SolitaireSession, seat: Seat | None) -> bool:
        return seat is not None


class RevealCard(_Solo, frozen=True):
    place: Place
    card: Card

    def on(self, session: SolitaireSession) -> SolitaireSession:
        session.table.check_open()
        if self.place not in session.log.state.unrevealed:
            raise Refused("There is no card to turn up there.")
        return session.after(
            "turning the card up", Reveal(self.place, session.table.cards.checked(self.card))
        )


class FlipHand(_Solo, frozen=True):
    card: Card

    def on(self, session: SolitaireSession) -> SolitaireSession:
        session.table.check_open()
        if not session.may(0, Flip):
            raise Refused("Your hand is empty.")
        return session.after("the flip", Flip(session.table.cards.checked(self.card)))


class MoveCards(_Solo, frozen=True):
    """The series of the picked card moves. Cards that were laid without matching move alone."""

    picked: tuple[tuple[int, int], ...]  # one card: its place among `PLACES`, and in its series
    target: int

    def on(self, session: SolitaireSession) -> SolitaireSession:
        session.table.check_open()
        if len(self.picked) != 1 or self.picked[0][0] not in range(len(PLACES)):
            raise Refused("Pick one card to move.")
        ((number, at),), state = self.picked, session.log.state
        _check_face_up(session, source := PLACES[number])
        if source == self.target:
            raise Refused("Choose another pile to move to.")
        breaks = [n for n in state.faults[source] if n <= at] if source is not None else []
        cards = len(state.at(source)) - breaks[-1] if breaks else None
        return session.after("the move", Move(source, self.target, cards=cards))


class ClearSeries(_Solo, frozen=True):
    pile: int

    def on(self, session: SolitaireSession) -> SolitaireSession:
        session.table.check_open()
        _check_face_up(session, self.pile)
        return session.after("the clearing", Clear(self.pile))


class PutBack(_Solo, frozen=True):
    def on(self, session: SolitaireSession) -> SolitaireSession:
        if not session.may(0, TakeBack):
            raise Refused("There is no move to put back.")
        return session.after("putting the cards back", TakeBack())


class CountPiles(_Solo, frozen=True):
    """How many cards are face down, in each pile and in the hand."""

    hidden: tuple[int, ...]
    stock: int

    def on(self, session: SolitaireSession) -> SolitaireSession:
        state = session.log.state
        if len(self.hidden) != PILES:
            raise Refused(f"There are {PILES} piles.")
        piles = tuple(Pile(n, p.series) for n, p in zip(self.hidden, state.piles, strict=True))
        return session.after("the count", SetTable(piles, self.stock, state.waste))


class TakeTable(_Solo, frozen=True):
    """Goes on from what the camera sees, when it could not follow the moves that led there."""

    def on(self, session: SolitaireSession) -> SolitaireSession:
        session.table.check_open()
        if not (columns := session.notes.puzzle):
            raise Refused("The camera has followed the table so far.")
        after = session.after("taking the table as it lies", _table(session.log.state, columns))
        return replace(after, notes=replace(after.notes, columns=columns, puzzle=()))


def _table(state: State, columns: tuple[Column, ...]) -> SetTable:
    """A new card that heads a pile came from under it, and any other from the hand."""
    known = {face(card) for pile in state.piles for card in pile.series}
    piles, from_hand = list[Pile](), list[Card]()
    for pile, column in zip(state.piles, columns, strict=True):
        series = pile.series if fits(column, pile.series) else tuple(pairwise(column))
        new = [card for card in series if face(card) not in known]
        turned_up = bool(pile.hidden and new and new[0] == series[0])
        piles.append(Pile(pile.hidden - turned_up, series))
        from_hand += map(face, new[turned_up:])
    waste = tuple(card for card in state.waste if face(card) not in from_hand)
    stock = state.stock - len(from_hand) + len(state.waste) - len(waste)
    return SetTable(tuple(piles), max(0, stock), waste)


def _check_face_up(session: SolitaireSession, place: Place) -> None:
    if place not in (None, *range(PILES)):
        raise Refused(f"There are {PILES} piles.")
    if not session.log.state.at(place):
        raise Refused(f"No card is face up on {place_name(place)}.")


COMMANDS = (RevealCard, FlipHand, MoveCards, ClearSeries, PutBack, CountPiles, TakeTable)
