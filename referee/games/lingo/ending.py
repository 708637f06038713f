"""How a game ends."""

from dataclasses import replace

from referee.core import tile_rules
from referee.core.game import Impossible, Seat
from referee.games.lingo.state import Ending, State


def with_ending(state: State) -> State:
    """An ending stops nothing by itself, since the counts that it rests on may be wrong."""
    return replace(state, ending=_due(state))


def _due(state: State) -> Ending | None:
    if tile_rules.has_gone_out(state):
        return "went-out"
    return "all-passed" if all(state.passes.count(seat) >= 2 for seat in state.seated) else None


def recounted(state: State, tiles: int, seat: Seat | None) -> State:
    state, may_have_ended = tile_rules.recounted(state, tiles, seat)
    return with_ending(state) if may_have_ended else state


def finished(state: State, left: tuple[int, ...]) -> State:
    if len(left) != len(state.players):
        raise Impossible("Count the tiles left on every rack.")
    left = tuple(map(tile_rules.checked_rack, left))
    return replace(state, ending=state.ending or "agreed", left=left, draw=None)


def winners(state: State) -> tuple[Seat, ...] | None:
    """A tie is shared. Those who left cannot win."""
    if state.left is None:
        return None
    totals = state.totals
    best = max(totals[seat] for seat in state.seated)
    return tuple(seat for seat in state.seated if totals[seat] == best)
