"""From a reading of the board to the tiles that have come and gone."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from referee.lingo.actions import Lay, Tile
from referee.lingo.board import WILDCARD, Board, Square, in_one_line, neighbours
from referee.lingo.placement import RACK
from scorekeeper.errors import Refused
from scorekeeper.lingo.sitting import Seen, Sitting
from vision.arrays import Array
from vision.tiles.reading import SURE, Reading

_SURELY_EMPTY = 0.03
_SURELY_THAT = 0.97
_POSSIBLE = 0.04
_MOST_DOUBTS = 7
# What a breach costs a reading, in log odds. A tile that is plainly there outweighs them all.
_OFF_LINE_COST, _GAP_COST, _ADRIFT_COST, _EXTRA_WILDCARD_COST = 3.0, 3.0, 3.0, 1.5


class OtherBoard(Refused):
    def __init__(self) -> None:
        super().__init__(
            "Most of this game's tiles are not in view: show its board, or start a new game."
        )


def after_seeing(sitting: Sitting, reading: Reading, picture: bytes | None) -> Sitting:
    """`reading` has the rows and columns of the game so far."""
    board = Board(reading.shape, sitting.log.state.board.letters)
    present = _where(reading.visible & (reading.occupied > 0.5))
    empty = _where(reading.visible & (reading.occupied < _SURELY_EMPTY))
    missing = empty & board.letters.keys()
    if len(missing) > max(RACK, len(board.letters) / 2) and missing & sitting.seen.witnessed:
        raise OtherBoard
    gone = _gone(sitting, reading, missing & sitting.seen.witnessed)
    board = board.minus(gone)

    denied = tuple(tile for tile in sitting.notes.denied if not _disproved(tile, reading, empty))
    ruled_out = {*board.letters, *(tile.square for tile in denied)}
    possible = _where(reading.visible & (reading.occupied > _POSSIBLE)) - ruled_out
    new = _likeliest_turn(board, reading, possible)

    before = {tile.square: tile for tile in sitting.seen.new}
    handful = max((tile.handful for tile in before.values()), default=-1) + 1
    tiles = [tile for square, tile in before.items() if _out_of_sight(square, reading)]
    for square in sorted(new):
        letter, confidence = reading.tile_at(square)
        arrived = before[square].handful if square in before else handful
        tiles.append(Tile(square, letter, confidence >= SURE, arrived))

    seen = Seen(
        new=tuple(tiles),
        gone=gone,
        doubtful=frozenset(s for s in possible - new if reading.occupied[s] > 1 - SURE),
        shape=reading.shape,
        picture=picture,
        witnessed=sitting.seen.witnessed | present | new,
    )
    held = sitting.notes.held - empty
    return replace(sitting, seen=seen, notes=replace(sitting.notes, denied=denied, held=held))


def _where(mask: Array) -> frozenset[Square]:
    return frozenset((row, col) for row, col in np.argwhere(mask).tolist())


def _out_of_sight(square: Square, reading: Reading) -> bool:
    return Board(reading.shape).has(square) and not reading.visible[square]


def _disproved(denied: Tile, reading: Reading, empty: frozenset[Square]) -> bool:
    """A denial has done its job once the square is seen empty, or another letter lands on it."""
    if denied.square in empty or not Board(reading.shape).has(denied.square):
        return True
    letter, confidence = reading.tile_at(denied.square)
    return letter not in (denied.letter, WILDCARD) and confidence > _SURELY_THAT


def _gone(sitting: Sitting, reading: Reading, missing: frozenset[Square]) -> frozenset[Square]:
    """Accepted letters are locked, unless the last turn differs so much that it was relaid."""
    lay = sitting.last_lay.move.action if sitting.last_lay else None
    if not isinstance(lay, Lay):
        return missing
    changed = set()
    for tile in lay.tiles:
        if tile.square in sitting.board.letters and reading.visible[tile.square]:
            letter, confidence = reading.tile_at(tile.square)
            if letter != tile.letter and confidence > _SURELY_THAT:
                changed.add(tile.square)
    # A corrected letter differs from the camera's too, and must stand.
    changed &= sitting.seen.witnessed - {tile.square for tile in lay.tiles if tile.told}
    relaid = len(changed | (missing & lay.letters.keys())) >= max(2, len(lay.tiles) / 2)
    return missing | changed if relaid else missing


def _likeliest_turn(
    board: Board, reading: Reading, possible: frozenset[Square]
) -> frozenset[Square]:
    """Settles the squares that are in doubt by what makes a turn. The others are taken as seen."""
    chance = {
        square: float(np.clip(reading.occupied[square], 1e-4, 1 - 1e-4)) for square in possible
    }
    log_odds = {square: float(np.log(p / (1 - p))) for square, p in chance.items()}
    doubts = sorted(possible, key=lambda square: abs(log_odds[square]))[:_MOST_DOUBTS]
    settled = frozenset(s for s in possible if s not in doubts and log_odds[s] > 0)
    wildcards = {square for square in possible if reading.tile_at(square)[0] == WILDCARD}

    def merit(turn: frozenset[Square]) -> float:
        surplus = max(0, len(turn & wildcards) - 1)
        return (
            sum(log_odds[s] for s in turn) - _oddness(board, turn) - _EXTRA_WILDCARD_COST * surplus
        )

    return max((settled | chosen for chosen in _subsets(doubts)), key=merit)


def _subsets(squares: list[Square]) -> Iterator[frozenset[Square]]:
    for bits in range(2 ** len(squares)):
        yield frozenset(square for index, square in enumerate(squares) if bits >> index & 1)


def _oddness(board: Board, turn: frozenset[Square]) -> float:
    if not turn:
        return 0
    covered = turn | board.letters.keys()
    cost = _ADRIFT_COST * sum(covered.isdisjoint(neighbours(square)) for square in turn)
    if not in_one_line(turn):
        return cost + _OFF_LINE_COST
    (top, left), (bottom, right) = min(turn), max(turn)
    span = {(row, col) for row in range(top, bottom + 1) for col in range(left, right + 1)}
    return cost + _GAP_COST * (not span <= covered)
