"""The players' last word over the camera, kept in such a way that the camera cannot reverse it."""

from dataclasses import replace

from referee.core.board import EMPTY, Square
from referee.core.tile_game import Tile
from scorekeeper.layouts.board import turns
from scorekeeper.layouts.board.table import AnyBoardSession, without
from scorekeeper.layouts.board.turns import TileStep
from scorekeeper.session.log import Edit


def corrected(
    session: AnyBoardSession, square: Square, letter: str, missed_in: TileStep | None
) -> AnyBoardSession:
    """Return the session with this letter on the square.

    A tile that nobody has yet goes to the turn `missed_in`, or else to the open one.
    """
    notes, seen, here = session.notes, session.table.seen, {square}
    provisional = next((tile for tile in session.table.open_tiles if tile.square == square), None)
    old = provisional or session.table.laid.get(square)
    tile = replace(old or Tile(square, letter), letter=letter, sure=True, told=True)
    step = None if provisional else session.table.owners.get(square, missed_in)

    typed, denied, erased = (
        without(tiles, here) for tiles in (notes.typed, notes.denied, notes.erased)
    )
    notes = replace(notes, typed=typed if step else (*typed, tile), denied=denied, erased=erased)
    seen = replace(seen, doubtful=seen.doubtful - here)
    if step is None:
        return replace(session, notes=notes, seen=seen)
    seen = replace(seen, gone=seen.gone - here, witnessed=seen.witnessed - here)
    edit = turns.with_tiles(step, [*without(turns.lay_of(step).tiles, here), tile])
    return replace(session, notes=notes, seen=seen).logged("the correction", edit)


def emptied(session: AnyBoardSession, square: Square) -> AnyBoardSession:
    notes, seen, here = session.notes, session.table.seen, {square}
    seen_there = next((tile for tile in seen.new if tile.square == square), None)
    denial = seen_there or session.table.laid.get(square) or Tile(square, EMPTY)
    is_open = any(tile.square == square for tile in session.table.open_tiles)
    step = None if seen_there or is_open else session.table.owners.get(square)
    notes = replace(notes, typed=without(notes.typed, here))
    seen = replace(seen, new=without(seen.new, here), doubtful=seen.doubtful - here)
    if step is None:
        return replace(session, notes=replace(notes, erased=(*notes.erased, denial)), seen=seen)
    edit = turns.with_tiles(step, without(turns.lay_of(step).tiles, here))
    notes = replace(notes, denied=(*notes.denied, denial))
    return replace(session, notes=notes, seen=seen).logged("the correction", edit)


def removed(session: AnyBoardSession, step: TileStep) -> AnyBoardSession:
    """Return the session without a turn.

    An earlier word becomes a pass, so that later turns keep their players.
    """
    turn = turns.turn_of(step)
    tiles = turn.tiles
    moved_on = turn.struck != "plays-again"
    later = (s.move.action for s in turns.since(session.log, step))
    is_earlier_word = tiles and moved_on and any(isinstance(a, turns.TurnAction) for a in later)
    edit = turns.with_tiles(step, ()) if is_earlier_word else Edit(step.move.id)
    notes = replace(session.notes, denied=(*session.notes.denied, *tiles))
    return replace(session, notes=notes).logged("removing a turn", edit)
