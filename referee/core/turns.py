"""Dealing round the table, and whose turn comes next."""

from collections.abc import Collection

from referee.core.game import Seat


def dealt_evenly(cards: int, players: int) -> tuple[int, ...]:
    """The first seats get the odd cards."""
    return tuple(cards // players + (seat < cards % players) for seat in range(players))


def next_seat(seat: Seat, among: Collection[Seat], direction: int = 1) -> Seat:
    """The nearest of `among` after `seat`, who need not be one of them. A lone seat comes again."""
    return min(among, key=lambda other: ((other - seat) * direction <= 0, other * direction))
