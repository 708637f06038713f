"""Comparing views pixel by pixel, as a check on the embedder that owes nothing to training."""

from contextlib import suppress

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.cards.inputs import UNIT

_PIXELS, _RIM = 48, 7  # The rim holds borders and miniatures, and is room to slide in.
_PART = 15
_INSIDE = np.s_[_RIM:-_RIM, _RIM:-_RIM]
_ALIGNING = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 2e-3)


def likeness(view: Picture, taught: Picture) -> tuple[float, Points]:
    """The correlation of their detail, up to 1, once one is laid exactly over the other.

    With it come the corners of the taught picture as laid, in a view that is the unit square.
    """
    seen, known = _detail(view), _detail(taught)[_INSIDE]
    x, y = cv2.minMaxLoc(cv2.matchTemplate(seen, known, cv2.TM_CCOEFF_NORMED))[3]
    warps: list[Array] = [np.array([[1, 0, x], [0, 1, y]], np.float32)]
    with suppress(cv2.error):  # It does not converge on unlike pictures.
        greys = known.mean(axis=2), seen.mean(axis=2)
        warp = cv2.findTransformECC(*greys, warps[0].copy(), cv2.MOTION_AFFINE, _ALIGNING)[1]
        if np.abs(warp[:, :2] - np.eye(2)).max() < 0.3:
            warps.append(warp)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    fits = [_agreement(cv2.warpAffine(seen, w, known.shape[:2], flags=flags), known) for w in warps]
    best = warps[int(np.argmax(fits))]
    return max(fits), ((UNIT * _PIXELS - _RIM - 0.5) @ best[:, :2].T + best[:, 2] + 0.5) / _PIXELS


def _agreement(first: Array, second: Array) -> float:
    """Return how alike two aligned pictures are, up to 1.

    Cards of a deck may differ only in one part, so the worst part counts as much as all.
    """
    products, energies = (first * second).sum(axis=2), (first**2 + second**2).sum(axis=2) / 2
    overall = products.sum() / (energies.sum() + 1e-6)
    clashes, nearby = (cv2.blur(each, (_PART, _PART)) for each in (energies - products, energies))
    inside = np.s_[_PART // 2 : -_PART // 2]
    worst = 1 - (clashes / (nearby + 0.3 * energies.mean() + 1e-6))[inside, inside].max()
    return float(overall + worst) / 2


def _detail(view: Picture) -> Array:
    small = cv2.resize(view, (_PIXELS, _PIXELS), interpolation=cv2.INTER_AREA).astype(np.float32)
    detail = cv2.GaussianBlur(small, (0, 0), 0.8) - cv2.GaussianBlur(small, (0, 0), 4)
    # Evening out the contrast stops a bold frame, shared by the whole deck, from deciding.
    energy = cv2.GaussianBlur(np.square(detail).mean(axis=2), (0, 0), 4)
    return np.asarray(detail / np.sqrt(energy + 0.3 * energy.mean() + 1)[..., None])


def sharpness(view: Picture) -> float:
    """How steep the strongest edges are, beside what a little more blur leaves of them."""
    grey = cv2.GaussianBlur(view.astype(np.float32).mean(axis=2), (0, 0), 0.6)
    inside = np.s_[8:-8]  # An edge that the view cuts through would look crisp.
    crisp, soft = (
        np.percentile(np.hypot(*np.gradient(version))[inside, inside], 97)
        for version in (grey, cv2.GaussianBlur(grey, (0, 0), 2))
    )
    return float(crisp / (soft + 0.3))
