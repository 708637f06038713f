"""Closed turns, and the edits that amend them."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeAlias

from referee.core.board import Square
from referee.core.game import Game, Seat
from referee.core.tile_game import Exchange, Lift, Pass, Placement, Tile, TileState, TileTurn
from scorekeeper.errors import Refused
from scorekeeper.session.log import Edit, Entry, Log, Move, Step, becoming

TileLog: TypeAlias = Log[Any, Any]
TileStep: TypeAlias = Step[Any, Any]
TurnAction: TypeAlias = Placement | Pass | Exchange


@lru_cache(maxsize=2)  # Each reading asks several times, and a long game has many steps.
def lays(log: TileLog) -> tuple[tuple[TileStep, Placement], ...]:
    return tuple((s, s.move.action) for s in log.steps if isinstance(s.move.action, Placement))


def laying(log: TileLog, tiles: Iterable[Tile]) -> Placement:
    """Return the game's own action for laying these tiles."""
    lay: Placement = log.game.actions["lay"](tuple(tiles))
    return lay


def turn_of(step: TileStep) -> TileTurn:
    if not isinstance(step.move.action, TurnAction):
        raise Refused("That is not a turn.")
    after: TileState = step.verdict.state
    return after.turns[-1]


def words_of(turn: TileTurn) -> str:
    """Return a turn's words as a phrase; or, for tiles that touch nothing, the tiles themselves."""
    return ", ".join(turn.words) or " ".join(tile.letter for tile in turn.tiles)


def since(log: TileLog, step: TileStep) -> tuple[TileStep, ...]:
    return log.steps[log.steps.index(step) + 1 :]


def lay_of(step: TileStep) -> Placement:
    if not isinstance(step.move.action, Placement):
        raise Refused("That turn laid no tiles.")
    return step.move.action


def with_tiles(step: TileStep, tiles: Collection[Tile]) -> Edit[Any]:
    """Return the edit that gives a turn these tiles.

    A turn left with no tiles becomes a pass, so that later turns keep their players.
    """
    ordered = tuple(sorted(tiles, key=lambda tile: tile.square))
    return becoming(step, replace(lay_of(step), tiles=ordered) if tiles else Pass())


def given(log: TileLog, step: TileStep | None, seat: Seat) -> tuple[Edit[Any], ...]:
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
    log: TileLog, *edits: Edit[Any], renamed: TileStep | None = None
) -> tuple[Edit[Any], ...]:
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


def joinable(log: TileLog, step: TileStep) -> list[TileStep]:
    """Return the turn that this one can join, then the inferred passes between; or nothing."""
    earlier = log.steps[: log.steps.index(step)]
    turns = [s for s in earlier if isinstance(s.move.action, TurnAction | Lift)]
    passes = _inferred_passes_ending(turns)
    first = turns[: len(turns) - len(passes)][-1:]
    actions = [s.move.action for s in (*first, step)]
    both_stand = first and all(isinstance(a, Placement) and not a.struck for a in actions)
    return [*first, *passes] if both_stand else []


def joined(log: TileLog, step: TileStep) -> tuple[Edit[Any], ...]:
    if not (found := joinable(log, step)):
        raise Refused("The turn before that one laid no tiles to join.")
    first, *between = found
    one, two = lay_of(first), lay_of(step)
    later = 1 + max(tile.handful for tile in one.tiles)
    tiles = (*one.tiles, *(replace(tile, handful=tile.handful + later) for tile in two.tiles))
    # What was said of the second half was said of another player's turn, so it is dropped.
    move = Move[Any](first.move.id, replace(one, tiles=tiles), step.move.evidence)
    return (Edit(first.move.id, (move,)), *(Edit(other.move.id) for other in (*between, step)))


def split(log: TileLog, step: TileStep, second: Collection[Square]) -> Edit[Any]:
    lay = lay_of(step)
    one = tuple(tile for tile in lay.tiles if tile.square not in second)
    two = tuple(tile for tile in lay.tiles if tile.square in second)
    if lay.struck:
        raise Refused("The table has ruled on that turn: undo the vote to split it.")
    if not one or not two:
        raise Refused("Choose some of the turn's tiles, but not all, for the second player.")
    first = replace(step.move, action=replace(lay, tiles=one))
    then = Move(next(log.fresh_ids()), laying(log, two), step.move.evidence)
    return Edit(step.move.id, (first, then))


def obvious_split(log: TileLog, step: TileStep) -> frozenset[Square] | None:
    """Return the second turn's squares, if the tiles' order or their lie leaves only one way."""
    return _obvious_split(log.game, step)


@lru_cache(maxsize=64)  # The history asks about each of its turns again at every turn.
def _obvious_split(game: Game[Any, Any, Any, Any], step: TileStep) -> frozenset[Square] | None:
    lay, board, new_lay = lay_of(step), step.before.board, game.actions["lay"]

    def makes_two_turns(second: frozenset[Square]) -> bool:
        one = tuple(tile for tile in lay.tiles if tile.square not in second)
        two = tuple(tile for tile in lay.tiles if tile.square in second)
        if not one or not two or (first := game.apply(step.before, new_lay(one))).fouls:
            return False
        return not game.apply(first.state, new_lay(two)).fouls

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


def _inferred_passes_ending(steps: Collection[TileStep]) -> list[TileStep]:
    """Return the inferred passes with which these steps end, latest first."""
    passes = []
    for step in reversed(list(steps)):
        if not _is_inferred_pass(step):
            break
        passes.append(step)
    return passes


def _is_inferred_pass(step: TileStep) -> bool:
    return bool(step.move.action == Pass(inferred=True))
