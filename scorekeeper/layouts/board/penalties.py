"""What a lost challenge costs."""

from dataclasses import replace

from referee.core.tile_game import Exchange, Lift, Pass, Placement, PlayOn, Recount, Stop, Struck
from scorekeeper.layouts.board.table import AnyBoardSession, without
from scorekeeper.layouts.board.turns import TileStep, lay_of, since, turn_of
from scorekeeper.session.log import Edit, becoming

STRUCK = {
    "plays-again": "taken back after a challenge",
    "turn-lost": "taken back after a challenge, and the turn lost",
    "points-lost": "no points, after a challenge",
}


def penalty(session: AnyBoardSession, step: TileStep) -> Struck:
    """Return what a lost challenge would do to this turn.

    Tiles can be lifted only until the next play.
    """
    later = (s.move.action for s in since(session.log, step))
    if session.is_over or any(isinstance(action, Placement | Lift) for action in later):
        return "points-lost"
    return "turn-lost" if step.before.challenge_costs_turn else "plays-again"


def described(session: AnyBoardSession, step: TileStep) -> str:
    standing, seat, struck = session.standing, turn_of(step).seat, penalty(session, step)
    if seat not in standing.seated and struck != "points-lost":
        return "The tiles go back."
    name = standing.players[seat]
    return {
        "plays-again": f"The tiles go back, and {name} plays again.",
        "turn-lost": f"The tiles go back, and {name} loses the turn.",
        "points-lost": "The tiles stay, but the turn scores nothing.",
    }[struck]


def penalised(session: AnyBoardSession, step: TileStep) -> AnyBoardSession:
    struck, lay = penalty(session, step), lay_of(step)
    edits = [becoming(step, replace(lay, struck=struck))]
    later = since(session.log, step)
    if struck == "plays-again":  # What the others did meanwhile never happened.
        unmade = Pass | Exchange | Stop | PlayOn
        edits += [Edit(s.move.id) for s in later if isinstance(s.move.action, unmade)]
    if struck != "points-lost":  # The bag and this rack were counted with the tiles down.
        counts = ((s.move.id, s.move.action) for s in later)
        stale = None, turn_of(step).seat
        edits += [Edit(n) for n, a in counts if isinstance(a, Recount) and a.seat in stale]
    after = session.logged("", *edits)
    if struck == "points-lost":
        return after
    # Anything laid since was laid on a position that no longer holds.
    notes = replace(
        after.notes, typed=(), to_lift=(*lay.tiles, *without(session.table.seen.new, lay.letters))
    )
    return replace(after, notes=notes, seen=replace(after.table.seen, new=()))
