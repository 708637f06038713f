"""What all card games have in common. Saved games hold `End`, field for field."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from referee.core.game import Impossible, Seat

Item = TypeVar("Item")


@dataclass(frozen=True)
class End:
    """The players end the game. Unless they name the winners, it goes by how things stand."""

    winners: tuple[Seat, ...] | None = None


def check_seats(players: Sequence[str], *seats: Seat | None) -> None:
    if any(seat is not None and seat not in range(len(players)) for seat in seats):
        raise Impossible("Nobody sits in that seat.")


def winners_of(end: End, players: Sequence[str], leaders: Sequence[Seat] = ()) -> tuple[Seat, ...]:
    winners = leaders if end.winners is None else end.winners
    check_seats(players, *winners)
    return tuple(sorted(set(winners)))


def seats_with(counts: Sequence[int], count: int) -> tuple[Seat, ...]:
    return tuple(seat for seat, held in enumerate(counts) if held == count)


def with_item(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


def plus(counts: tuple[int, ...], seat: Seat, more: int) -> tuple[int, ...]:
    return with_item(counts, seat, counts[seat] + more)
