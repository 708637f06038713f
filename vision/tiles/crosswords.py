"""Finding crosswords that lie on no board, and telling their tiles from loose ones."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import product

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points, Square
from vision.tiles.chains import Chain, find_chains
from vision.tiles.grid import ORIENTATIONS, Orientation
from vision.tiles.inputs import AT_BLANK, Content, crop_tiles
from vision.tiles.models import Models, TileNet
from vision.tiles.spots import Spots
from vision.tiles.survey import Survey, softmax, survey

MARGIN = 2
_PITCHES = (11, 52)  # in the finder's pixels
_SCREENED, _SURVEYED = 24, 5  # chains, at each scale
_SAMPLE = 4  # tiles
_EXTENSIONS = 4
_WIDEST = 45  # squares
# What a slanting view may do to the step across a lone word: its length, and its lean.
_SLANTS = tuple(product((1, 0.75, 1.3), (0, -0.3, 0.3)))
_SLANT_COST = 0.02


@dataclass(frozen=True, eq=False)
class Crossword:
    """A chain's surroundings as surveyed, loose tiles and all."""

    survey: Survey
    origin: Square
    spots: Points

    def joined(self, anchors: Collection[Square] = ()) -> Array:
        return joined(self.survey.tile > 0.5, mask_of(anchors, self.origin, self.survey))


def find_crosswords(
    picture: Picture, spots: Spots, models: Models, fewest: int
) -> Iterator[Crossword]:
    """Yield the chains of tiles whose letters face one way, the likeliest first."""
    low, high = (pitch / spots.zoom for pitch in _PITCHES)
    chains = [
        chain for chain in find_chains(spots.tiles, (low, high)) if len(chain.tiles) >= fewest
    ]
    chains.sort(key=lambda chain: -len(chain.tiles))
    facings = [(chain, *_facing(picture, chain, models.letters)) for chain in chains[:_SCREENED]]
    facings.sort(key=lambda facing: -len(facing[0].tiles) * facing[2] ** 2)
    for chain, way, clear in facings[:_SURVEYED]:
        if clear > 0.15:
            fitted = _unslanted(picture, chain, way, models.letters) if chain.is_line else chain
            found = surveyed(picture, fitted, spots.tiles, models.squares)
            if found and found.joined().sum() >= 2:
                yield found


def surveyed(
    picture: Picture, chain: Chain, spots: Points, net: TileNet, anchors: Collection[Square] = ()
) -> Crossword | None:
    """Return a survey of the chain and the anchors, widened to tiles that the finder missed."""
    found = None
    for _ in range(_EXTENSIONS):
        squares = np.array([*chain.tiles, *anchors])
        top, left = (squares.min(axis=0) - MARGIN).tolist()
        rows, cols = (np.ptp(squares, axis=0) + 1 + 2 * MARGIN).tolist()
        if max(rows, cols) > _WIDEST:
            break
        grid = chain.grid((top, left), (rows, cols))
        found = Crossword(survey(picture, grid, net), (top, left), spots)
        tiles = found.joined(anchors) & (found.survey.tile > 0.5)
        tops = {
            (row + top, col + left): found.survey.tops[row, col]
            for row, col in np.argwhere(tiles).tolist()
        }
        if tops.keys() <= chain.tiles.keys():
            break
        chain = Chain(tops | dict(chain.tiles), chain.steps).grown(spots, anchors)
    return found


def mask_of(squares: Collection[Square], origin: Square, found: Survey) -> Array:
    mask = np.zeros(found.grid.shape, bool)
    at = np.array(list(squares), int).reshape(-1, 2) - origin
    mask[tuple(at[((at >= 0) & (at < mask.shape)).all(axis=1)].T)] = True
    return mask


def joined(tiles: Array, anchors: Array) -> Array:
    """Return a mask of the anchors and the tiles joined to them, or else of the largest group."""
    groups = cv2.connectedComponents((tiles | anchors).astype(np.uint8), connectivity=4)[1]
    if anchors.any():
        return np.isin(groups, groups[anchors])
    return np.asarray(tiles & (groups == np.bincount(groups[tiles], minlength=1).argmax()))


def beside(mask: Array) -> Array:
    """Return a mask of these squares and of those that share a side with one."""
    return cv2.dilate(mask.astype(np.uint8), cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))) > 0


def cleared(found: Survey, loose: Array) -> Survey:
    """Return the survey with the `loose` squares empty, if they are in view."""
    content = found.content.copy()
    content[loose & found.in_view] = np.eye(len(Content))[Content.EMPTY]
    return replace(found, content=content)


def boxed(found: Crossword) -> Survey:
    """The box around the largest group of touching tiles, with all else in it left empty."""
    group = found.joined()
    left, top, cols, rows = cv2.boundingRect(group.astype(np.uint8))
    return cleared(found.survey, ~group).window(top, left, (rows, cols))


def clarity(net: TileNet, crops: Array) -> Array:
    """The probability that each crop shows one plain letter, standing upright."""
    output = net(crops)
    letter = softmax(output[:, :-1])[:, :AT_BLANK].max(axis=1)
    return np.asarray(letter / (1 + np.exp(-np.clip(output[:, -1], -30, 30))))


def _facing(picture: Picture, chain: Chain, net: TileNet) -> tuple[Orientation, float]:
    """The way up in which a few of the tiles read best, and how clearly they do."""
    crops = _sample(picture, chain, _SAMPLE)
    ways = clarity(net, np.concatenate([way.apply(crops, (1, 2)) for way in ORIENTATIONS]))
    means = ways.reshape(len(ORIENTATIONS), -1).mean(axis=1)
    return ORIENTATIONS[means.argmax()], float(means.max())


def _unslanted(picture: Picture, line: Chain, way: Orientation, net: TileNet) -> Chain:
    """Return a lone row of tiles with the slant at which its letters read best."""
    trials = [Chain(line.tiles, np.array([slant, (0, 1)]) @ line.mean_steps) for slant in _SLANTS]
    crops = np.concatenate([_sample(picture, trial, 2 * _SAMPLE) for trial in trials])
    means = clarity(net, way.apply(crops, (1, 2))).reshape(len(trials), -1).mean(axis=1)
    costs = _SLANT_COST * (np.array(_SLANTS) != (1, 0)).sum(axis=1)
    return trials[int((means - costs).argmax())]


def _sample(picture: Picture, chain: Chain, most: int) -> Array:
    count = len(chain.tiles)
    chosen = np.linspace(0, count - 1, min(count, most)).astype(int)
    steps = chain.locate(chain.squares[chosen])[1]
    return crop_tiles(picture, chain.points[chosen], steps[:, ::-1])
