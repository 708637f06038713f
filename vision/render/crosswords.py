"""Random arrangements of tiles that look like games in progress."""

import string

from vision.arrays import Shape, Square
from vision.render.rng import Rng

_BLANK_SHARE = 0.07  # well above a real game's, since blanks are the hardest thing to learn


def random_letter(rng: Rng) -> str:
    return "*" if rng.chance(_BLANK_SHARE) else rng.choice(string.ascii_uppercase)


def crossword(shape: Shape, count: int, rng: Rng) -> dict[Square, str]:
    """About `count` tiles in crossing lines, now and then starting afresh."""
    rows, cols = shape
    tiles: dict[Square, str] = {}
    for _ in range(count * 3):
        if len(tiles) >= count:
            break
        if tiles and rng.chance(0.96):
            row, col = rng.choice(list(tiles))
        else:
            corner = rng.choice([0, rows - 1]), rng.choice([0, cols - 1])
            anywhere = rng.randrange(rows), rng.randrange(cols)
            row, col = rng.choice([(rows // 2, cols // 2)] * 3 + [corner, anywhere])
        down, across = rng.choice([(0, 1), (1, 0)])
        length = rng.randint(2, 8)
        start = -rng.randrange(length)
        line = [(row + down * i, col + across * i) for i in range(start, start + length)]
        fresh = [(r, c) for r, c in line if 0 <= r < rows and 0 <= c < cols and (r, c) not in tiles]
        alongside = sum((r + s * across, c + s * down) in tiles for r, c in fresh for s in (-1, 1))
        if rng.chance(0.35**alongside):
            tiles |= {square: random_letter(rng) for square in fresh}
    # Without gaps in the lines, a net learns that any square between two tiles holds a blank.
    gaps = rng.choice([0, 0.1, 0.15, 0.22])
    return {square: letter for square, letter in tiles.items() if not rng.chance(gaps)}


def game(shape: Shape, turns: int, rng: Rng) -> list[dict[Square, str]]:
    """Turns that each lie in a line and join on, with at most one blank."""
    rows, cols = shape
    played: list[dict[Square, str]] = []
    board: dict[Square, str] = {}
    while len(played) < turns:
        row, col = rng.choice(list(board)) if board else (rows // 2, cols // 2)
        down, across = rng.choice([(0, 1), (1, 0)])
        length = rng.randint(4, 7)
        start = -rng.randrange(length)
        line = [(row + down * i, col + across * i) for i in range(start, start + length)]
        fresh = [(r, c) for r, c in line if 0 <= r < rows and 0 <= c < cols and (r, c) not in board]
        alongside = sum((r + s * across, c + s * down) in board for r, c in fresh for s in (-1, 1))
        turn = {square: random_letter(rng) for square in fresh}
        if len(turn) > 1 and list(turn.values()).count("*") < 2 and rng.chance(0.35**alongside):
            played.append(turn)
            board |= turn
    return played
