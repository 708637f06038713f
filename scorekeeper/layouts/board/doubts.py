"""Settling doubtful squares by what makes a turn. No dictionary is asked."""

from collections.abc import Iterator

import numpy as np

from referee.core.board import WILDCARD, Board, Square, in_one_line, neighbours
from scorekeeper.layouts.board.look import BoardLook

_MOST_DOUBTS = 7
# What a breach costs a reading, in log odds. A tile that is plainly there outweighs them all.
_OFF_LINE_COST, _GAP_COST, _ADRIFT_COST, _EXTRA_WILDCARD_COST = 3.0, 3.0, 3.0, 1.5


def likeliest_turn(board: Board, look: BoardLook, possible: frozenset[Square]) -> frozenset[Square]:
    """Return which of the possible squares hold new tiles."""
    chance = {square: float(np.clip(look.chances[square], 1e-4, 1 - 1e-4)) for square in possible}
    log_odds = {square: float(np.log(p / (1 - p))) for square, p in chance.items()}
    doubts = sorted(possible, key=lambda square: abs(log_odds[square]))[:_MOST_DOUBTS]
    settled = frozenset(s for s in possible if s not in doubts and log_odds[s] > 0)
    wildcards = {square for square in possible if look.tile_at(square)[0] == WILDCARD}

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
