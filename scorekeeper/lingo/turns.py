"""Edits that amend closed turns."""

from collections.abc import Collection
from dataclasses import replace

from referee.game import Seat
from referee.lingo.actions import Action, Claim, Lay, Lift, Pass, Tile
from referee.lingo.board import Square
from referee.lingo.placement import placement_fouls
from scorekeeper.errors import Refused
from scorekeeper.lingo.sitting import LingoLog, LingoStep
from scorekeeper.log import Edit, Entry, Move


def lay_of(step: LingoStep) -> Lay:
    if not isinstance(step.move.action, Lay):
        raise Refused("That turn laid no tiles.")
    return step.move.action


def with_tiles(step: LingoStep, tiles: Collection[Tile]) -> Edit[Action]:
    """A turn left with no tiles becomes a pass, so that later turns keep their players."""
    ordered = tuple(sorted(tiles, key=lambda tile: tile.square))
    return _becoming(step, replace(lay_of(step), tiles=ordered) if tiles else Pass())


def claimed(step: LingoStep, claim: Claim, fits: bool) -> Edit[Action]:
    lay, turn = lay_of(step), step.verdict.state.turns[-1]
    run = next((play.run for play in turn.plays if claim.names(play.run)), None)
    if run is None or turn.theme is None:
        raise Refused("That is not one of the turn's plays under a theme.")
    claims = [other for other in lay.claims if not other.names(run)]
    if fits:
        claims.append(Claim(next(s for s in run.squares if s in lay.letters), run.direction))
    return _becoming(step, replace(lay, claims=tuple(claims)))


def given(log: LingoLog, step: LingoStep | None, seat: Seat) -> tuple[Edit[Action], ...]:
    """Gives a turn, or the open one, to a seat, by changing how many passed just before it."""
    earlier = log.steps[: log.steps.index(step)] if step else log.steps
    state = step.before if step else log.state
    players = len(state.settings.players)
    if not 0 <= seat < players:
        raise Refused("There is no such player.")
    inferred = _inferred_passes_ending(earlier)
    ahead = (seat - state.mover) % players
    if not ahead:
        return ()
    if players - ahead <= len(inferred):
        return tuple(Edit(passed.move.id) for passed in inferred[: players - ahead])
    passes = log.appending(*[Pass(inferred=True)] * ahead)
    return (Edit(step.move.id, (*passes.moves, step.move)) if step else passes,)


def keeping_named_players(
    log: LingoLog, *edits: Edit[Action], renamed: LingoStep | None = None
) -> tuple[Edit[Action], ...]:
    """The edits, and then the passes that keep each turn given to a name with that name."""
    for previous, step in zip(log.steps, [*log.steps[1:], None], strict=False):
        named = _is_inferred_pass(previous) and not (step and _is_inferred_pass(step))
        if not named or (renamed and step is renamed):
            continue
        trial = log.plus(Entry("", edits))
        survivor = next((s for s in trial.steps if step and s.move.id == step.move.id), None)
        if survivor or step is None:
            edits += given(trial, survivor, previous.verdict.state.mover)
    return edits


def joinable(log: LingoLog, step: LingoStep) -> list[LingoStep]:
    """The turn that this one can join, then the inferred passes between; or nothing."""
    earlier = log.steps[: log.steps.index(step)]
    turns = [s for s in earlier if isinstance(s.move.action, Lay | Pass | Lift)]
    passes = _inferred_passes_ending(turns)
    first = turns[: len(turns) - len(passes)][-1:]
    both_lay = bool(first) and all(isinstance(s.move.action, Lay) for s in (*first, step))
    return [*first, *passes] if both_lay else []


def joined(log: LingoLog, step: LingoStep) -> tuple[Edit[Action], ...]:
    if not (found := joinable(log, step)):
        raise Refused("The turn before that one laid no tiles to join.")
    first, *between = found
    one, two = lay_of(first), lay_of(step)
    later = 1 + max(tile.handful for tile in one.tiles)
    tiles = (*one.tiles, *(replace(tile, handful=tile.handful + later) for tile in two.tiles))
    # The second half was claimed under another player's theme.
    move = Move[Action](first.move.id, Lay(tiles, one.claims), step.move.evidence)
    return (Edit(first.move.id, (move,)), *(Edit(other.move.id) for other in (*between, step)))


def split(log: LingoLog, step: LingoStep, second: Collection[Square]) -> Edit[Action]:
    lay = lay_of(step)
    one = tuple(tile for tile in lay.tiles if tile.square not in second)
    two = tuple(tile for tile in lay.tiles if tile.square in second)
    if not one or not two:
        raise Refused("Choose some of the turn's tiles, but not all, for the second player.")
    first = replace(step.move, action=Lay(one, lay.claims))
    return Edit(step.move.id, (first, Move(next(log.fresh_ids()), Lay(two), step.move.evidence)))


def obvious_split(step: LingoStep) -> frozenset[Square] | None:
    """The second turn's squares, if the order of arrival or the lie of the tiles leaves one way."""
    lay, board = lay_of(step), step.before.board

    def makes_two_turns(second: frozenset[Square]) -> bool:
        one = {s: letter for s, letter in lay.letters.items() if s not in second}
        two = {s: letter for s, letter in lay.letters.items() if s in second}
        fouls = placement_fouls(board, one) + placement_fouls(board.plus(one), two)
        return bool(one and two) and not fouls

    by_arrival = {
        frozenset(tile.square for tile in lay.tiles if tile.handful >= first.handful)
        for first in lay.tiles
    }
    plays = step.verdict.state.board.plays(lay.letters)
    by_line = {frozenset(lay.letters.keys() - set(play.squares)) for play in plays}
    for candidates in (by_arrival, by_arrival & by_line, by_line):
        if len(ways := list(filter(makes_two_turns, candidates))) == 1:
            return ways[0]
    return None


def _inferred_passes_ending(steps: Collection[LingoStep]) -> list[LingoStep]:
    """Latest first."""
    passes = []
    for step in reversed(list(steps)):
        if not _is_inferred_pass(step):
            break
        passes.append(step)
    return passes


def _is_inferred_pass(step: LingoStep) -> bool:
    return step.move.action == Pass(inferred=True)


def _becoming(step: LingoStep, action: Action) -> Edit[Action]:
    return Edit(step.move.id, (replace(step.move, action=action),))
