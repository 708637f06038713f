"""How a game ends."""

from dataclasses import replace

from referee.core.game import Impossible, Seat
from referee.core.stock import RACK, Stock
from referee.games.lingo import seating
from referee.games.lingo.settings import MOST_TILES
from referee.games.lingo.state import Ending, State


def with_ending(state: State) -> State:
    """An ending stops nothing by itself, since the counts that it rests on may be wrong."""
    return replace(state, ending=_due(state))


def _due(state: State) -> Ending | None:
    if state.stock.bag == 0 and any(state.stock.racks[seat] == 0 for seat in state.seated):
        return "went-out"
    return "all-passed" if all(state.passes.count(seat) >= 2 for seat in state.seated) else None


def recounted(state: State, tiles: int, seat: Seat | None) -> State:
    if seat is not None:
        stock = state.stock.with_rack(seating.checked(state, seat), _rack(tiles))
        state = replace(state, stock=stock)
        return state if state.ending else with_ending(state)
    if not 0 <= tiles <= MOST_TILES:
        raise Impossible(f"The bag holds between 0 and {MOST_TILES} tiles.")
    # While there are tiles to draw, every rack is full.
    full = tuple(RACK * (seat in state.seated) for seat in range(len(state.players)))
    state = replace(state, stock=Stock(tiles, full if tiles else state.stock.racks))
    return state if state.ending == "agreed" else with_ending(state)


def finished(state: State, left: tuple[int, ...]) -> State:
    if len(left) != len(state.players):
        raise Impossible("Count the tiles left on every rack.")
    return replace(state, ending=state.ending or "agreed", left=tuple(map(_rack, left)), draw=None)


def winners(state: State) -> tuple[Seat, ...] | None:
    """A tie is shared. Those who left cannot win."""
    if state.left is None:
        return None
    totals = state.totals
    best = max(totals[seat] for seat in state.seated)
    return tuple(seat for seat in state.seated if totals[seat] == best)


def _rack(tiles: int) -> int:
    if not 0 <= tiles <= RACK:
        raise Impossible(f"A rack holds between 0 and {RACK} tiles.")
    return tiles
