"""Random arrangements of tiles that look like games in progress."""

import string
from collections.abc import Container

from vision.arrays import Shape, Square
from vision.render.rng import Rng

_BLANK_SHARE = 0.07  # well above a real game's, since blanks are the hardest thing to learn


def random_letter(rng: Rng) -> str:
    return "*" if rng.chance(_BLANK_SHARE) else rng.choice(string.ascii_uppercase)


def random_line(
    through: Square, lengths: tuple[int, int], laid: Container[Square], shape: Shape, rng: Rng
) -> tuple[list[Square], int, bool]:
    """Choose a word's place. Return its free squares, the tiles alongside, and whether it fits."""
    (row, col), (down, across) = through, rng.choice([(0, 1), (1, 0)])
    length = rng.randint(*lengths)
    start = -rng.randrange(length)
    line = [(row + down * i, col + across * i) for i in range(start, start + length)]
    inside = [(r, c) for r, c in line if 0 <= r < shape[0] and 0 <= c < shape[1]]
    fresh = [square for square in inside if square not in laid]
    alongside = sum((r + s * across, c + s * down) in laid for r, c in fresh for s in (-1, 1))
    return fresh, alongside, inside == line


def crossword(shape: Shape, count: int, rng: Rng) -> dict[Square, str]:
    """Return about `count` tiles in crossing lines, now and then starting afresh."""
    rows, cols = shape
    tiles: dict[Square, str] = {}
    for _ in range(count * 3):
        if len(tiles) >= count:
            break
        if tiles and rng.chance(0.96):
            through = rng.choice(list(tiles))
        else:
            corner = rng.choice([0, rows - 1]), rng.choice([0, cols - 1])
            anywhere = rng.randrange(rows), rng.randrange(cols)
            through = rng.choice([(rows // 2, cols // 2)] * 3 + [corner, anywhere])
        fresh, alongside, _ = random_line(through, (2, 8), tiles, shape, rng)
        if rng.chance(0.35**alongside):
            tiles |= {square: random_letter(rng) for square in fresh}
    # Without gaps in the lines, a net learns that any square between two tiles holds a blank.
    gaps = rng.choice([0, 0.1, 0.15, 0.22])
    return {square: letter for square, letter in tiles.items() if not rng.chance(gaps)}


def game(shape: Shape, turns: int, rng: Rng) -> list[dict[Square, str]]:
    """Return turns that each lie in a line and join on, with at most one blank."""
    rows, cols = shape
    played: list[dict[Square, str]] = []
    board: dict[Square, str] = {}
    while len(played) < turns:
        through = rng.choice(list(board)) if board else (rows // 2, cols // 2)
        fresh, alongside, _ = random_line(through, (4, 7), board, shape, rng)
        turn = {square: random_letter(rng) for square in fresh}
        if len(turn) > 1 and list(turn.values()).count("*") < 2 and rng.chance(0.35**alongside):
            played.append(turn)
            board |= turn
    return played
