"""The players' last word over the camera, kept in such a way that the camera cannot reverse it."""

from dataclasses import replace

from referee.lingo.actions import Lay, Tile
from referee.lingo.board import EMPTY, Square
from scorekeeper.lingo import turns
from scorekeeper.lingo.sitting import LingoStep, Sitting, without
from scorekeeper.log import Edit


def corrected(
    sitting: Sitting, square: Square, letter: str, missed_in: LingoStep | None
) -> Sitting:
    """A tile that nobody has yet goes to the turn `missed_in`, or else to the open one."""
    notes, seen, here = sitting.notes, sitting.seen, {square}
    provisional = next((tile for tile in sitting.open_tiles if tile.square == square), None)
    old = provisional or sitting.laid.get(square)
    tile = Tile(square, letter, handful=old.handful if old else 0, told=True)
    step = None if provisional else sitting.owners.get(square, missed_in)

    typed, denied, erased = (
        without(tiles, here) for tiles in (notes.typed, notes.denied, notes.erased)
    )
    notes = replace(notes, typed=typed if step else (*typed, tile), denied=denied, erased=erased)
    seen = replace(seen, doubtful=seen.doubtful - here)
    if step is None:
        return Sitting(sitting.log, notes, seen)
    seen = replace(seen, gone=seen.gone - here, witnessed=seen.witnessed - here)
    edit = turns.with_tiles(step, [*without(turns.lay_of(step).tiles, here), tile])
    return Sitting(sitting.log, notes, seen).logged("the correction", edit)


def emptied(sitting: Sitting, square: Square) -> Sitting:
    notes, seen, here = sitting.notes, sitting.seen, {square}
    seen_there = next((tile for tile in seen.new if tile.square == square), None)
    denial = seen_there or sitting.laid.get(square) or Tile(square, EMPTY)
    step = None if seen_there else sitting.owners.get(square)
    notes = replace(notes, typed=without(notes.typed, here))
    seen = replace(seen, new=without(seen.new, here), doubtful=seen.doubtful - here)
    if step is None:
        return Sitting(sitting.log, replace(notes, erased=(*notes.erased, denial)), seen)
    edit = turns.with_tiles(step, without(turns.lay_of(step).tiles, here))
    notes = replace(notes, denied=(*notes.denied, denial))
    return Sitting(sitting.log, notes, seen).logged("the correction", edit)


def removed(sitting: Sitting, step: LingoStep) -> Sitting:
    """An earlier word becomes a pass, so that later turns keep their players."""
    action = step.move.action
    tiles = action.tiles if isinstance(action, Lay) else ()
    is_earlier_word = bool(tiles) and step is not sitting.log.steps[-1]
    edit = turns.with_tiles(step, ()) if is_earlier_word else Edit(step.move.id)
    notes = replace(sitting.notes, denied=(*sitting.notes.denied, *tiles))
    return replace(sitting, notes=notes).logged("removing a turn", edit)


def undone(sitting: Sitting) -> Sitting:
    """Changes to the open turn go first, since they are the newest thing on the page."""
    notes, seen = sitting.notes, sitting.seen
    if notes.typed or notes.erased:
        again = (tile for tile in notes.erased if tile.letter != EMPTY)
        seen = replace(seen, new=(*seen.new, *again))
        return Sitting(sitting.log, replace(notes, typed=(), erased=()), seen)
    after = sitting.amended(sitting.log.undone())
    # What the camera saw laid still lies there, so it is provisional again, corrections and all.
    unlaid = without(sitting.laid.values(), after.laid.keys() | seen.gone)
    lying = [tile for tile in unlaid if tile.square in seen.witnessed]
    typed = tuple(tile for tile in lying if tile.told)
    notes = replace(after.notes, typed=typed, denied=without(notes.denied, after.laid))
    shape = sitting.board.shape if lying else seen.shape
    return Sitting(
        after.log, notes, replace(after.seen, new=(*after.seen.new, *lying), shape=shape)
    )


def rewound(sitting: Sitting, to: Sitting) -> Sitting:
    """Undoes every entry made since an earlier moment of the same game."""
    log = sitting.log
    for _ in log.entries[len(to.log.entries) :]:
        log = log.undone()
    return replace(to, log=log)
