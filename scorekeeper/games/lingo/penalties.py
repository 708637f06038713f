"""What a lost challenge costs."""

from dataclasses import replace

from referee.core.tile_game import Exchange, Lift, Pass, Struck
from referee.games.lingo import actions as act
from scorekeeper.games.lingo.turns import LingoSession, LingoStep, lay_of, turn_of
from scorekeeper.layouts.board.table import without
from scorekeeper.layouts.board.turns import since
from scorekeeper.session.log import Edit, becoming


def penalty(session: LingoSession, step: LingoStep) -> Struck:
    """Return what a lost challenge would do to this turn.

    Tiles can be lifted only until the next play.
    """
    later = (s.move.action for s in since(session.log, step))
    if any(isinstance(action, act.Lay | Lift | act.Finish) for action in later):
        return "points-lost"
    return "turn-lost" if step.before.settings.challenge_costs_turn else "plays-again"


def described(session: LingoSession, step: LingoStep) -> str:
    standing, seat, struck = session.standing, turn_of(step).seat, penalty(session, step)
    if seat not in standing.seated and struck != "points-lost":
        return "The tiles go back."
    name = standing.players[seat]
    return {
        "plays-again": f"The tiles go back, and {name} plays again.",
        "turn-lost": f"The tiles go back, and {name} loses the turn.",
        "points-lost": "The tiles stay, but the turn scores nothing.",
    }[struck]


def penalised(session: LingoSession, step: LingoStep) -> LingoSession:
    struck, lay = penalty(session, step), lay_of(step)
    edits = [becoming(step, replace(lay, struck=struck))]
    later = since(session.log, step)
    if struck == "plays-again":  # What the others did meanwhile never happened.
        unmade = Pass | Exchange | act.Stop | act.PlayOn
        edits += [Edit(s.move.id) for s in later if isinstance(s.move.action, unmade)]
    if struck != "points-lost":  # The bag and this rack were counted with the tiles down.
        counts = ((s.move.id, s.move.action) for s in later)
        stale = None, turn_of(step).seat
        edits += [Edit(n) for n, a in counts if isinstance(a, act.Recount) and a.seat in stale]
    after = session.logged("", *edits)
    if struck == "points-lost":
        return after
    # Anything laid since was laid on a position that no longer holds.
    notes = replace(
        after.notes, typed=(), to_lift=(*lay.tiles, *without(session.table.seen.new, lay.letters))
    )
    return replace(after, notes=notes, seen=replace(after.table.seen, new=()))
