"""The bag and the racks, which are counted and never seen."""

from dataclasses import dataclass

from referee.core.game import Seat

RACK = 7
MOST_TILES = 500


@dataclass(frozen=True)
class Stock:
    bag: int
    racks: tuple[int, ...] = ()

    def with_rack(self, seat: Seat, tiles: int) -> "Stock":
        return Stock(self.bag, (*self.racks[:seat], tiles, *self.racks[seat + 1 :]))

    def refilled(self, seat: Seat) -> "Stock":
        """A seat just past the last is a new one."""
        held = self.racks[seat] if seat < len(self.racks) else 0
        drawn = min(self.bag, RACK - held)
        return Stock(self.bag - drawn, self.racks).with_rack(seat, held + drawn)

    def after_laying(self, seat: Seat, tiles: int) -> "Stock":
        """More tiles than the rack held were two turns seen as one, so they came from the bag."""
        surplus = max(0, tiles - self.racks[seat])
        spent = Stock(max(0, self.bag - surplus), self.racks)
        return spent.with_rack(seat, self.racks[seat] - tiles + surplus).refilled(seat)

    def returned(self, seat: Seat) -> "Stock":
        return Stock(self.bag + self.racks[seat], self.racks).with_rack(seat, 0)
