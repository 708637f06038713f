"""Settling doubts by the look of this very set: its played letters, and its squares when bare."""

from collections.abc import Mapping
from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Array, Picture, Square
from vision.tiles.glances import colours
from vision.tiles.inputs import AT_BLANK, AT_EMPTY, CROP_PIXELS, Content, crop_tiles
from vision.tiles.reading import Reading
from vision.tiles.recall import Recall

# Sways are in log odds, and bounded, so that what the nets see plainly always stands.
_LETTER_SWAY, _COLOUR_SWAY, _UNCHANGED_SWAY = 4.0, 5.0, 3.0
_BEYOND_DOUBT, _IN_THE_RUNNING = 0.995, 0.002
# Correlations between two faces.
_TWINS = 0.94  # is supposed for a letter not yet played
_SPREAD = 0.05  # behind the best, for a full sway
_TRUSTED = (0.75, 0.9)  # the best match counts for nothing, and in full
_RIM = CROP_PIXELS // 5  # left off a face, so that it can slide over another
_EXAMPLES = 3  # of each letter
_COLOUR_NOISE = 0.2  # in logs
_NEARBY = 2.5  # squares


def by_played_letters(picture: Picture, reading: Reading, known: Mapping[Square, str]) -> Reading:
    """Return the reading with each doubtful letter drawn to a played one that looks like it."""
    odds, letters = reading.odds.copy(), reading.alphabet[:AT_BLANK]
    total = odds[..., :AT_BLANK].sum(axis=-1)
    shown = reading.visible & (total > 0.5)
    doubtful = shown & (odds[..., :AT_BLANK].max(axis=-1) < _BEYOND_DOUBT * total)
    doubts = [(r, c) for r, c in np.argwhere(doubtful).tolist() if (r, c) not in known]
    examples: dict[str, list[Square]] = {}
    for square, letter in known.items():
        if letter in letters and shown[square]:
            examples.setdefault(letter, []).append(square)
    # Only the letters that the net is torn between, so a full board costs no more than a bare one.
    rivals = {
        square: [one for one in examples if odds[square][letters.index(one)] > _IN_THE_RUNNING]
        for square in doubts
    }
    if not (doubts := [square for square in doubts if rivals[square]]):
        return reading
    wanted = {letter for some in rivals.values() for letter in some}
    squares = [*doubts, *(s for letter in wanted for s in examples[letter][-_EXAMPLES:])]
    faces = dict(zip(squares, _faces(picture, reading, squares), strict=True))
    for square in doubts:
        face = faces[square][_RIM:-_RIM, _RIM:-_RIM]
        matches = {
            letter: max(_correlation(face, faces[other]) for other in examples[letter][-_EXAMPLES:])
            for letter in rivals[square]
        }
        best = max(matches.values())
        lags = best - np.array(
            [matches.get(one, 0 if one in examples else _TWINS) for one in letters]
        )
        sway = -np.clip(lags / _SPREAD, 0, 1) * np.interp(best, _TRUSTED, (0, 1))
        swayed = odds[square][:AT_BLANK] * np.exp(_LETTER_SWAY * sway)
        odds[square][:AT_BLANK] = swayed * total[square] / swayed.sum()
    return replace(reading, odds=odds)


def by_bare_squares(picture: Picture, now: Recall, earlier: Recall) -> Reading:
    """Return the reading with blanks believed only where a bare square turned the tiles' colour."""
    reading = now.reading
    was_bare = earlier.reading.visible & reading.visible & (earlier.reading.occupied < 0.5)
    bare, lettered = was_bare & (reading.occupied < 0.5), reading.odds[..., :AT_BLANK].sum(-1) > 0.9
    if not bare.any() or not lettered.any():
        return reading
    colour, before = colours(now.looks), colours(earlier.looks)
    from_bare = np.linalg.norm(colour - before - _around(colour - before, bare), axis=-1)
    from_tile = np.linalg.norm(colour - _around(colour, lettered), axis=-1)
    sway = _COLOUR_SWAY * (from_bare - from_tile) / (from_bare + from_tile + _COLOUR_NOISE)
    unchanged = earlier.unchanged(picture, reading.survey)

    odds = reading.odds.copy()
    unexamined = was_bare & (odds[..., AT_EMPTY] == 1)
    odds[unexamined, AT_BLANK] = reading.survey.content[unexamined, Content.BLANK]
    odds[was_bare, AT_BLANK] *= np.exp(sway[was_bare])
    odds[was_bare & unchanged, :AT_EMPTY] *= np.exp(-_UNCHANGED_SWAY)
    return replace(reading, odds=odds / odds.sum(axis=-1, keepdims=True))


def _around(values: Array, among: Array) -> Array:
    """For each square, the mean of the nearest values in the mask `among`."""
    weights = np.dstack([values * among[..., None], among]).astype(np.float32)
    sums = cv2.GaussianBlur(weights, (0, 0), _NEARBY) + 1e-3 * weights.mean(axis=(0, 1))
    return np.asarray(sums[..., :-1] / sums[..., -1:])


def _faces(picture: Picture, reading: Reading, squares: list[Square]) -> list[Array]:
    at = tuple(np.transpose(squares))
    crops = crop_tiles(picture, reading.survey.tops[at], reading.grid.axes[at])
    return [cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY) for crop in crops]


def _correlation(face: Array, example: Array) -> float:
    return float(cv2.matchTemplate(example, face, cv2.TM_CCOEFF_NORMED).max())
