"""Closed turns, and the edits that amend them."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from typing import TypeAlias

from referee.core.game import Seat
from referee.games.lingo.actions import Action, Exchange, Lay, Lift, Pass, Tile
from referee.games.lingo.board import Square
from referee.games.lingo.placement import placement_fouls
from referee.games.lingo.state import State
from referee.games.lingo.turn import Turn
from scorekeeper.errors import Refused
from scorekeeper.session.log import Edit, Entry, Log, Move, Step, becoming

LingoLog: TypeAlias = Log[State, Action]
LingoStep: TypeAlias = Step[State, Action]
TurnAction: TypeAlias = Lay | Pass | Exchange


@lru_cache(maxsize=2)  # Each reading asks several times, and a long game has many steps.
def lays(log: LingoLog) -> tuple[tuple[LingoStep, Lay], ...]:
    return tuple((s, s.move.action) for s in log.steps if isinstance(s.move.action, Lay))


def turn_of(step: LingoStep) -> Turn:
    if not isinstance(step.move.action, TurnAction):
        raise Refused("That is not a turn.")
    return step.verdict.state.turns[-1]


def since(log: LingoLog, step: LingoStep) -> tuple[LingoStep, ...]:
    return log.steps[log.steps.index(step) + 1 :]


def lay_of(step: LingoStep) -> Lay:
    if not isinstance(step.move.action, Lay):
        raise Refused("That turn laid no tiles.")
    return step.move.action


def with_tiles(step: LingoStep, tiles: Collection[Tile]) -> Edit[Action]:
    """Return the edit that gives a turn these tiles.

    A turn left with no tiles becomes a pass, so that later turns keep their players.
    """
    ordered = tuple(sorted(tiles, key=lambda tile: tile.square))
    return becoming(step, replace(lay_of(step), tiles=ordered) if tiles else Pass())


def given(log: LingoLog, step: LingoStep | None, seat: Seat) -> tuple[Edit[Action], ...]:
    """Return the edits that give a turn, or the open one, to a seat, by the passes before it."""
    earlier = log.steps[: log.steps.index(step)] if step else log.steps
    state = step.before if step else log.state
    order, players = state.seated, len(state.seated)
    if seat not in order:
        raise Refused("That player was not at the table then.")
    inferred = _inferred_passes_ending(earlier)
    ahead = (order.index(seat) - order.index(state.mover)) % players
    if not ahead:
        return ()
    if players - ahead <= len(inferred):
        return tuple(Edit(passed.move.id) for passed in inferred[: players - ahead])
    passes = log.appending(*[Pass(inferred=True)] * ahead)
    return (Edit(step.move.id, (*passes.moves, step.move)) if step else passes,)


def keeping_named_players(
    log: LingoLog, *edits: Edit[Action], renamed: LingoStep | None = None
) -> tuple[Edit[Action], ...]:
    """Return the edits, and then the passes that keep each turn given to a name with that name."""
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
    """Return the turn that this one can join, then the inferred passes between; or nothing."""
    earlier = log.steps[: log.steps.index(step)]
    turns = [s for s in earlier if isinstance(s.move.action, TurnAction | Lift)]
    passes = _inferred_passes_ending(turns)
    first = turns[: len(turns) - len(passes)][-1:]
    actions = [s.move.action for s in (*first, step)]
    both_stand = first and all(isinstance(a, Lay) and not a.struck for a in actions)
    return [*first, *passes] if both_stand else []


def joined(log: LingoLog, step: LingoStep) -> tuple[Edit[Action], ...]:
    if not (found := joinable(log, step)):
        raise Refused("The turn before that one laid no tiles to join.")
    first, *between = found
    one, two = lay_of(first), lay_of(step)
    later = 1 + max(tile.handful for tile in one.tiles)
    tiles = (*one.tiles, *(replace(tile, handful=tile.handful + later) for tile in two.tiles))
    # The second half was claimed under another player's theme.
    move = Move[Action](first.move.id, replace(one, tiles=tiles), step.move.evidence)
    return (Edit(first.move.id, (move,)), *(Edit(other.move.id) for other in (*between, step)))


def split(log: LingoLog, step: LingoStep, second: Collection[Square]) -> Edit[Action]:
    lay = lay_of(step)
    one = tuple(tile for tile in lay.tiles if tile.square not in second)
    two = tuple(tile for tile in lay.tiles if tile.square in second)
    if lay.struck:
        raise Refused("The table has ruled on that turn: undo the vote to split it.")
    if not one or not two:
        raise Refused("Choose some of the turn's tiles, but not all, for the second player.")
    first = replace(step.move, action=replace(lay, tiles=one))
    return Edit(step.move.id, (first, Move(next(log.fresh_ids()), Lay(two), step.move.evidence)))


def obvious_split(step: LingoStep) -> frozenset[Square] | None:
    """Return the second turn's squares, if the tiles' order or their lie leaves only one way."""
    lay, board, may_stack = lay_of(step), step.before.board, step.before.may_stack

    def makes_two_turns(second: frozenset[Square]) -> bool:
        one = {s: letter for s, letter in lay.letters.items() if s not in second}
        two = {s: letter for s, letter in lay.letters.items() if s in second}
        fouls = placement_fouls(board, one, may_stack) + placement_fouls(
            board.plus(one), two, may_stack
        )
        return bool(one and two) and not fouls

    by_arrival = {
        frozenset(tile.square for tile in lay.tiles if tile.handful >= first.handful)
        for first in lay.tiles
    }
    plays = board.plus(lay.letters).plays(lay.letters)
    by_line = {frozenset(lay.letters.keys() - set(play.squares)) for play in plays}
    for candidates in (by_arrival, by_arrival & by_line, by_line):
        if len(ways := list(filter(makes_two_turns, candidates))) == 1:
            return ways[0]
    return None


def _inferred_passes_ending(steps: Collection[LingoStep]) -> list[LingoStep]:
    """Return the inferred passes with which these steps end, latest first."""
    passes = []
    for step in reversed(list(steps)):
        if not _is_inferred_pass(step):
            break
        passes.append(step)
    return passes


def _is_inferred_pass(step: LingoStep) -> bool:
    return step.move.action == Pass(inferred=True)
