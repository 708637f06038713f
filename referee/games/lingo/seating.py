"""Who is at the table, and who goes first."""

from dataclasses import replace

from referee.core import tile_rules
from referee.core.game import Impossible, Seat
from referee.games.lingo.draw import Draw
from referee.games.lingo.settings import MOST_PLAYERS
from referee.games.lingo.state import State


def arrived(state: State, name: str) -> State:
    known = [player.casefold() for player in state.players]
    seat = known.index(name.casefold()) if name.casefold() in known else len(known)
    if seat in state.seated:
        raise Impossible("Two players have the same name: add an initial to one.")
    if seat == MOST_PLAYERS:
        raise Impossible(f"A game has at most {MOST_PLAYERS} players.")
    if seat == len(known):
        state = replace(state, players=(*state.players, name), themes=state.themes.with_next(seat))
    stock = state.stock.refilled(seat)
    return _with_seated(replace(state, stock=stock), sorted((*state.seated, seat)))


def departed(state: State, seat: Seat) -> State:
    """Their tiles go back in the bag."""
    if state.seated == (tile_rules.checked_seat(state, seat),):
        raise Impossible("The last player cannot leave: end the game instead.")
    mover = state.next_mover if seat == state.mover else state.mover
    state = replace(state, stock=state.stock.returned(seat), mover=mover)
    return _with_seated(state, [other for other in state.seated if other != seat])


def drawn(state: State, seat: Seat, letter: str) -> State:
    if state.draw is None:
        raise Impossible("The first player is already known.")
    draw = state.draw.after(seat, letter)
    return replace(state, draw=draw) if draw.winner is None else going_first(state, draw.winner)


def going_first(state: State, seat: Seat) -> State:
    return replace(tile_rules.going_first(state, seat), draw=None)


def _with_seated(state: State, seats: list[Seat]) -> State:
    """A draw that is under way starts again."""
    seated = tuple(seats)
    draw = Draw(seated) if state.draw and len(seated) > 1 else None
    return replace(state, seated=seated, draw=draw)
