"""Keeping each turn's photo as an example to retrain the tile reader on."""

from collections.abc import Sequence
from functools import partial

from referee.core.board import EMPTY, Square
from referee.core.tile_game import Tile
from scorekeeper.layouts.board.turns import TileLog, lays
from scorekeeper.retraining.examples import Example
from scorekeeper.retraining.tile_set import with_symbols
from scorekeeper.retraining.workshop import Workshop
from vision.labels import UNKNOWN, TileLabels


def keep_examples(
    workshop: Workshop, source: str, before: TileLog, after: TileLog, to_lift: Sequence[Tile]
) -> None:
    """Add, relabel and drop the examples from one game, so that they follow its log."""
    was, now = _boards(before), _boards(after)
    if was == now or not (tiles := workshop.tile_sets.with_key(after.state.settings.tile_set)):
        return
    # A tile that is seen to go may well have been there, unlike one that the players deny.
    gone = UNKNOWN if any(entry.evidence.jpeg for entry in after.entries) else EMPTY
    lying = {tile.square: UNKNOWN for tile in to_lift}
    for number in was.keys() - now.keys():
        tiles.examples.drop(f"{source}-{number}")
    for number, symbols in now.items():
        id, seen = f"{source}-{number}", after.entries[number].evidence
        if symbols == (old := was.get(number, {})):
            continue
        if seen.jpeg and seen.squares:
            top, left, rows, cols = seen.squares
            bare = TileLabels((EMPTY * cols,) * rows, bool(after.state.board.shape), (top, left))
            labels = with_symbols(bare, lying | symbols)
            tiles.examples.add(Example(id, "game", labels), seen.jpeg)
        elif (kept := tiles.examples.find(id)) and kept.origin == "game":
            # Only what has changed, so that fixes made on the examples page stand.
            changes = dict.fromkeys(old.keys() - symbols.keys(), gone)
            changes |= dict(symbols.items() - old.items())
            tiles.examples.relabel(id, partial(with_symbols, symbols=changes))
        else:
            continue
        tiles.admit("".join(symbols.values()))


def _boards(log: TileLog) -> dict[int, dict[Square, str]]:
    """Return what each entry's picture shows, by the log as it has been amended."""
    boards, doubted = {}, set[Square]()
    for step, lay in lays(log):
        unsure = {tile.square for tile in lay.tiles if not tile.sure}
        if step.move.evidence is not None:
            letters = {**step.before.board.letters, **lay.letters}
            guesses = ((doubted - lay.letters.keys()) | unsure) & letters.keys()
            guesses |= {s for s, letter in letters.items() if len(letter) > 1}  # No net names CH.
            boards[step.move.evidence] = letters | dict.fromkeys(guesses, UNKNOWN)
        if not lay.went_back:
            doubted = (doubted - lay.letters.keys()) | unsure
    return boards
