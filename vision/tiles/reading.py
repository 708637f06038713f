"""A board as read: which way up it is, and the symbol on each square."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Array, Picture, Shape, Square
from vision.errors import NoBoard
from vision.tiles.accents import ACCENT_PIXELS
from vision.tiles.centring import is_off_centre
from vision.tiles.cloth import may_be_cloth
from vision.tiles.crosswords import boxed
from vision.tiles.glare import glinting, washed_out
from vision.tiles.grid import ORIENTATIONS, Grid, Orientation
from vision.tiles.inputs import AT_BLANK, AT_EMPTY, CROP_PIXELS, EMPTY, SYMBOLS, Content, crop_tiles
from vision.tiles.locate import Search
from vision.tiles.models import Models, TileNet
from vision.tiles.survey import Survey, softmax
from vision.tiles.symmetry import moved_by, possible_flips, upright_odds, weigh_flips

SURE = 0.9
_BLANK, _EMPTY = AT_BLANK, AT_EMPTY
_VOTERS, _ROUNDS = 10, 4
_LANDSLIDE = 15  # a lead in log odds after which the other voters are not asked
_MIRROR_COST = 2.5  # in log odds: mirrored webcams are the rarer kind
_WORTH_A_LOOK = 0.02
_UNDER_GLARE = 0.25  # the chance of a letter that cannot be seen
_A_GLINT = 0.4  # the chance that a blank paler than the other tiles is a bare square
_GRID_IS_RIGHT = 0.5  # the chance, for one that is in doubt
_MISPLACED = 0.4  # the chance that such a letter as the M of MAT is at the wrong end
_BATCH = 64
_CREDIBLE = 2


@dataclass(frozen=True, eq=False)
class Reading:
    """Rows and columns run so that the letters stand upright."""

    survey: Survey
    odds: Array  # rows x cols x alphabet: probabilities
    origin: Square = (0, 0)  # the game's row and column for the top-left square
    alphabet: str = SYMBOLS  # the letters net's symbols
    is_boxed: bool = False  # it is the box around a crossword that lies on no board
    may_be_cloth: bool = False  # nothing shows that the grid is a board, so no square is sure
    may_be_shifted: bool = False  # the grid may be a row off, so no square is sure
    needs_flip: Orientation | None = None  # the game's rows or columns have proved to run backwards

    @property
    def grid(self) -> Grid:
        return self.survey.grid

    @property
    def shape(self) -> Shape:
        return self.grid.shape

    @property
    def rows(self) -> tuple[str, ...]:
        return tuple("".join(self.alphabet[index] for index in row) for row in self._best)

    @property
    def confidence(self) -> Array:
        """The probability that each square is read rightly; 0 where it cannot be seen."""
        best = np.take_along_axis(self.odds, self._best[..., None], axis=-1)[..., 0]
        is_in_doubt = self.may_be_cloth or self.may_be_shifted
        return np.where(self.visible, best * (_GRID_IS_RIGHT if is_in_doubt else 1), 0)

    @property
    def unsure(self) -> tuple[Square, ...]:
        return tuple((row, col) for row, col in np.argwhere(self.confidence < SURE).tolist())

    @property
    def visible(self) -> Array:
        return self.survey.visible

    @property
    def occupied(self) -> Array:
        """The probability of a tile on each square."""
        return np.asarray(1 - self.odds[..., _EMPTY])

    @property
    def symbols(self) -> dict[Square, str]:
        """What is on each square, by the game's rows and columns."""
        top, left = self.origin
        rows = enumerate(self.rows, top)
        return {(r, c): symbol for r, row in rows for c, symbol in enumerate(row, left)}

    @property
    def tiles(self) -> dict[Square, str]:
        """The symbols that are not empty."""
        return {square: symbol for square, symbol in self.symbols.items() if symbol != EMPTY}

    def after_flip(self, square: Square) -> Square:
        """Return where one of the game's squares belongs once `needs_flip` is carried out."""
        return (self.needs_flip or Orientation()).square(square, self.origin, self.shape)

    def window(self, top: int, left: int, shape: Shape) -> "Reading":
        odds = self.odds[top : top + shape[0], left : left + shape[1]]
        origin = self.origin[0] + top, self.origin[1] + left
        return Reading(self.survey.window(top, left, shape), odds, origin, self.alphabet)

    def tile_at(self, square: Square) -> tuple[str, float]:
        """Return the likeliest tile on a square, and the probability that this tile is there."""
        best = int(self.odds[square][:_EMPTY].argmax())
        return self.alphabet[best], float(self.odds[square][best])

    @property
    def _best(self) -> Array:
        return np.where(self.occupied > 0.5, self.odds[..., :_EMPTY].argmax(axis=-1), _EMPTY)


def read_picture(picture: Picture, models: Models) -> Reading:
    """The board in a picture, or failing that the crossword, with nothing known beforehand."""
    reading = _board_or_crossword(picture, models)
    flips = possible_flips(reading.tiles.values())
    return with_flips_weighed(picture, reading, flips, models.letters)


def _board_or_crossword(picture: Picture, models: Models) -> Reading:
    search = Search(picture, models)
    board = search.board()
    if board and not may_be_cloth(picture, board):
        reading = read_afresh(picture, board, models)
        return replace(reading, may_be_shifted=is_off_centre(picture, board))
    boxes = (boxed(found) for look in search.crosswords() for found in look)
    if board:  # Tiles beside a plain grid are a rack.
        boxes = (box for box in boxes if board.grid.holds(box.grid.corners.mean(axis=0)))
    best = max((read_afresh(picture, box, models) for box in boxes), key=credibility, default=None)
    if best and credibility(best) >= _CREDIBLE:
        return replace(best, is_boxed=True)
    if board is None:
        raise NoBoard
    return replace(read_afresh(picture, board, models), may_be_cloth=True)


def credibility(crossword: Reading) -> float:
    """Return the clear letters less the unsure squares. Print and patterns score low."""
    clear = crossword.odds[..., :_BLANK].max(axis=-1) > 0.9
    return float(clear.sum() - len(crossword.unsure))


def read_afresh(picture: Picture, found: Survey, models: Models) -> Reading:
    votes = upright_votes(picture, found, models.letters)
    way = max(votes, key=lambda way: votes[way] + first_sight_bias(found.grid.oriented(way), way))
    return read_squares(picture, found.oriented(way), models.letters)


def upright_votes(picture: Picture, found: Survey, net: TileNet) -> dict[Orientation, float]:
    """For each way of turning the survey, the log odds that its letters then stand upright."""
    lettered = found.content[..., Content.LETTER]
    squares = np.argwhere(lettered > 0.5)
    if not len(squares):
        return dict.fromkeys(ORIENTATIONS, 0.0)
    spread = np.linspace(0, len(squares) - 1, min(len(squares), _VOTERS)).astype(int)
    crops = _crops(picture, found, squares[spread])
    votes, cast = np.zeros(len(ORIENTATIONS)), 0
    for voters in (crops[first::_ROUNDS] for first in range(min(_ROUNDS, len(crops)))):
        ways = np.concatenate([way.apply(voters, (1, 2)) for way in ORIENTATIONS])
        votes += upright_odds(net, ways).reshape(len(ORIENTATIONS), -1).sum(axis=1)
        cast += len(voters)
        if np.diff(np.sort(votes))[-1] > _LANDSLIDE:
            break
    return dict(zip(ORIENTATIONS, (votes * len(crops) / cast).tolist(), strict=True))


def with_flips_weighed(
    picture: Picture, reading: Reading, flips: Collection[Orientation], net: TileNet
) -> Reading:
    """Return the reading with those letters unsure that one of the flips may have misplaced."""
    needed, undecided = weigh_flips(picture, reading.survey, flips, net)
    if not needed and not undecided:
        return reading
    tiles, odds = reading.tiles, reading.odds.copy()
    for square in tiles if needed else {s for flip in undecided for s in moved_by(flip, tiles)}:
        letters = odds[tuple(np.subtract(square, reading.origin))][:_BLANK]
        letters += _MISPLACED * (letters.mean() - letters)
    return replace(reading, odds=odds, needs_flip=needed)


def first_sight_bias(grid: Grid, way: Orientation) -> float:
    """Return log odds that favour an unmirrored picture, the right way up, to break a tie."""
    down = (grid.nodes[-1] - grid.nodes[0]).sum(axis=0)
    return float(0.5 * down[1] / np.linalg.norm(down)) - _MIRROR_COST * way.mirrored


def read_squares(
    picture: Picture, upright: Survey, net: TileNet, leaving: Array | bool = False
) -> Reading:
    """Weighs the squares net, which sees a square in context, with a close look at the tile.

    The squares in the mask `leaving` are not looked at, and come out empty.
    """
    odds = _odds(picture, upright, net, leaving)
    glints = glinting(picture, upright, odds[..., _BLANK] > 0.5)
    odds[glints, _EMPTY] += _A_GLINT * odds[glints, _BLANK]
    odds[glints, _BLANK] *= 1 - _A_GLINT
    glared = washed_out(picture, upright.grid)
    odds[glared] *= 1 - _UNDER_GLARE
    odds[glared, :_BLANK] += _UNDER_GLARE / len(net.symbols[:_BLANK])
    return Reading(upright, odds, alphabet=net.symbols)


def _odds(picture: Picture, upright: Survey, net: TileNet, leaving: Array | bool) -> Array:
    content = upright.content
    odds = np.zeros((*upright.grid.shape, len(net.symbols)), np.float32)
    odds[..., _EMPTY] = 1
    squares = np.argwhere((upright.tile > _WORTH_A_LOOK) & np.logical_not(leaving))
    if not len(squares):
        return odds
    logits, turns = _facing_any_way(net, _crops(picture, upright, squares))
    close = softmax(logits)
    if net.language:
        crops = _crops(picture, upright, squares, ACCENT_PIXELS)
        crops = np.stack([np.rot90(crop, turn) for crop, turn in zip(crops, turns, strict=True)])
        close = net.language.chosen(close, net.own_symbols, crops)
    context = content[tuple(squares.T)]
    lettered = close[:, :_BLANK].sum(axis=1)
    kinds = np.column_stack(
        [
            context[:, Content.LETTER] * (lettered + 0.01),
            # Alone, a blank and a bare square look much alike, so the close look has half a say.
            context[:, Content.BLANK] * (close[:, _BLANK] + 0.3 * close[:, _EMPTY] + 0.01),
            (1.001 - upright.tile[tuple(squares.T)])
            * (close[:, _EMPTY] + 0.3 * close[:, _BLANK] + 0.01),
        ]
    )
    kinds /= kinds.sum(axis=1, keepdims=True)
    letters = close[:, :_BLANK] / (lettered[:, None] + 1e-9) * kinds[:, :1]
    odds[tuple(squares.T)] = np.column_stack([letters, kinds[:, 1:]])
    return odds


def _facing_any_way(net: TileNet, crops: Array) -> tuple[Array, Array]:
    """Return the symbol logits, and the quarter turns that stood each letter upright."""
    output, quarters = _run(net, crops), np.zeros(len(crops), int)
    lettered = output[:, :-1].argmax(axis=1) < output[:, :-1].shape[1] + _BLANK
    for index in np.flatnonzero((output[:, -1] < -1.5) & lettered):
        turned = _run(net, np.stack([np.rot90(crops[index], turns) for turns in (1, 2, 3)]))
        if turned[:, -1].max() > 1:
            output[index] = turned[turned[:, -1].argmax()] / 2  # halved, to be the less sure
            quarters[index] = turned[:, -1].argmax() + 1
    return output[:, :-1], quarters


def _crops(picture: Picture, found: Survey, squares: Array, pixels: int = CROP_PIXELS) -> Array:
    at = tuple(squares.T)
    return crop_tiles(picture, found.tops[at], found.grid.axes[at], pixels)


def _run(net: TileNet, crops: Array) -> Array:
    return np.concatenate([net(crops[i : i + _BATCH]) for i in range(0, len(crops), _BATCH)])
