"""Dealing round the table, and whose turn comes next."""

from collections.abc import Collection

from referee.core.game import Seat


def dealt_evenly(cards: int, players: int) -> tuple[int, ...]:
    """Return each seat's share of the cards. The first seats get the odd ones."""
    return tuple(cards // players + (seat < cards % players) for seat in range(players))


def next_seat(seat: Seat, among: Collection[Seat], direction: int = 1) -> Seat:
    """Return the first of `among` that comes after `seat`, going round the table."""
    return min(among, key=lambda other: ((other - seat) * direction <= 0, other * direction))
