"""A low camera sees each tile's face well beyond its square, and often over the next one."""

from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.tiles.grid import Grid, node_coordinates
from vision.tiles.inputs import Content
from vision.tiles.lattice import Lattice
from vision.tiles.models import TileNet
from vision.tiles.survey import Survey, survey

_LOW = 50  # degrees from overhead; up to here the squares net allows for it unaided
_USUAL, _THICK, _THICKEST = 0.28, 0.36, 0.6  # a tile's thickness, in squares
_FLAT = (-0.05, 0.1)
_NEAR_ENOUGH = 0.08
_EXPECTED = 0.3  # squares
_TRIES = 3
_ENOUGH_BARE = 0.2  # of the points
_TILES = [Content.LETTER, Content.BLANK]


def survey_board(picture: Picture, grid: Grid, net: TileNet) -> Survey:
    """Return what lies on each square, allowing for the thickness of tiles.

    From a low camera, tiles are looked for on a second grid, raised towards their faces.
    """
    flat = survey(picture, grid, net)
    if grid.tilt < _LOW or (upright := _upright(grid)) is None:
        return flat
    rise, overhang = upright
    if _are_flat(_heights(grid, flat, Grid(rise).centres)):
        return flat
    thickness = _USUAL
    for _ in range(_TRIES):
        faces = survey(picture, Grid(grid.nodes + thickness * rise), net)
        if not len(heights := _heights(grid, faces, Grid(rise).centres)):
            break
        supposed, thickness = thickness, float(np.clip(np.median(heights), 0, _THICKEST))
        if abs(thickness - supposed) < _NEAR_ENOUGH:
            break
    if thickness < _THICK:
        # Blanks are best seen as in training, standing a little off their squares.
        lift = np.maximum(thickness - _EXPECTED / overhang, 0)[..., None] * rise
        faces = _likelier(faces, survey(picture, Grid(grid.nodes + lift), net))
    return _combined(flat, faces)


def bare_grid(picture: Picture, lattice: Lattice, net: TileNet) -> Grid:
    """Return the lattice's grid, fitted to the bare squares alone if the camera is low.

    From a low camera the finder's points stray towards tiles' faces, so bare squares decide.
    """
    grid = lattice.grid()
    if grid.tilt < _LOW:
        return grid
    bare = survey(picture, grid, net).content[..., Content.EMPTY] > 0.5
    cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    trusted = cv2.erode(bare.astype(np.uint8), cross)[tuple(lattice.places.T[::-1])] > 0
    return lattice.grid(trusted) if trusted.mean() > _ENOUGH_BARE else grid


def _upright(grid: Grid) -> tuple[Points, Array] | None:
    """How far each node would seem to move if lifted by a square's width: in pixels, in squares."""
    places = node_coordinates(grid.shape)
    warp = cv2.findHomography(places.reshape(-1, 2), grid.nodes.reshape(-1, 2))[0]
    if warp is None:
        return None
    depths = places @ warp[2, :2] + warp[2, 2]
    steps = (warp[:2, :2] - grid.nodes[..., None] * warp[2, :2]) / depths[..., None, None]
    directions, spans, _ = np.linalg.svd(steps)
    # Upright things point the way in which the squares look narrowest, and away from the camera.
    narrow, away = directions[..., 1], steps @ warp[2, :2] / depths[..., None]
    length = np.sqrt(spans[..., 0] ** 2 - spans[..., 1] ** 2) + 1e-6
    rise = narrow * (length * np.sign((narrow * away).sum(axis=-1)))[..., None]
    return rise, length / (spans[..., 1] + 1e-6)


def _heights(grid: Grid, faces: Survey, rise: Points) -> Array:
    """Return the height of each lettered tile, in squares."""
    lettered = faces.content[..., Content.LETTER] > 0.5
    away, rise = (faces.tops - grid.centres)[lettered], rise[lettered]
    return np.asarray((away * rise).sum(axis=1) / (np.square(rise).sum(axis=1) + 1e-6))


def _are_flat(heights: Array) -> bool:
    """Return whether the tiles are thin. They would pass for thick ones a square nearer."""
    return len(heights) > 0 and bool(np.mean((heights > _FLAT[0]) & (heights < _FLAT[1])) > 0.8)


def _likelier(level: Survey, offset: Survey) -> Survey:
    """The second survey, but for letters that only the first has seen."""
    missed = (level.content[..., Content.LETTER] > 0.5) & (offset.tile < 0.5)
    content = np.where(missed[..., None], level.content, offset.content)
    return Survey(offset.grid, content, np.where(missed[..., None], level.tops, offset.tops))


def _combined(flat: Survey, faces: Survey) -> Survey:
    """Return the tiles of `faces` on the flat grid, which alone shows where the board ends."""
    content: Array = flat.content + flat.tile[..., None] * faces.content + 1e-6
    content[..., _TILES] = 0
    content *= (1 - faces.tile[..., None]) / content.sum(axis=-1, keepdims=True)
    content[..., _TILES] = faces.content[..., _TILES]
    return replace(flat, content=content * flat.in_view[..., None], tops=faces.tops)
