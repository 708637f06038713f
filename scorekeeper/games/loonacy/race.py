"""A race to a pile, kept as one sheet of frames so that it can be stepped through."""

from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from referee.core.picture_cards import Card
from scorekeeper.cards.taught.evidence import sighting_of
from scorekeeper.session.evidence import Evidence, Filmstrip, Sighting, rounded
from vision.arrays import Picture, Points
from vision.capture.photos import as_jpeg
from vision.capture.video import Frame
from vision.cards.taught.namer import TaughtFace

_COLUMNS, _MOST_FRAMES, _LEAD_IN = (4, 3), 12, 2
_FRAME_PIXELS, _GUTTER = 260, 4
_REMEMBERED = 16  # frames


@dataclass(frozen=True, eq=False)
class _Glance:
    """The pile and what is around it, in one frame."""

    picture: Picture
    origin: Points
    time: float


class PileFilm:
    """The latest frames of one pile."""

    def __init__(self) -> None:
        self._glances: deque[_Glance] = deque(maxlen=_REMEMBERED)

    def add(self, frame: Frame, top: TaughtFace) -> None:
        side = round(2 * top.length)
        left, upper = origin = np.round(top.centre - side / 2).astype(int)
        part = frame.picture[max(0, upper) :, max(0, left) :][:side, :side].copy()
        if min(origin) < 0 or part.shape[:2] != (side, side):  # Slower, but repeats the edge.
            part = cv2.getRectSubPix(
                frame.picture, (side, side), (origin + (side - 1) / 2).tolist()
            )
        self._glances.append(_Glance(part, origin, frame.time))

    def race(self, first: TaughtFace, second: TaughtFace) -> Evidence[Card]:
        """Return a sheet of the frames in which two cards landed."""
        start = max(0, sum(glance.time < first.since for glance in self._glances) - _LEAD_IN)
        return _sheet(list(self._glances)[start:][-_MOST_FRAMES:], first, second)


def _sheet(frames: list[_Glance], first: TaughtFace, second: TaughtFace) -> Evidence[Card]:
    columns = min(_COLUMNS, key=lambda across: -len(frames) % across)
    rows = -(-len(frames) // columns)
    sheet = np.full((rows, columns, _FRAME_PIXELS, _FRAME_PIXELS, 3), 255, np.uint8)
    for number, glance in enumerate(frames):
        size = _FRAME_PIXELS, _FRAME_PIXELS
        sheet[divmod(number, columns)] = cv2.resize(
            glance.picture, size, None, 0, 0, cv2.INTER_AREA
        )
    sheet[:, :, -_GUTTER:], sheet[:, :, :, -_GUTTER:] = 255, 255

    def frame_of(landing: TaughtFace) -> int:
        return sum(glance.time < landing.since for glance in frames)

    def sighting(landing: TaughtFace) -> Sighting[Card]:
        glance, (row, column) = frames[frame_of(landing)], divmod(frame_of(landing), columns)
        within = (landing.card.corners - glance.origin) / len(glance.picture)
        shares = (within + (column, row)) / (columns, rows)
        return sighting_of(landing.card, rounded(shares.tolist()))

    times = [round(1000 * (glance.time - first.since)) for glance in frames]
    picture = sheet.swapaxes(1, 2).reshape(rows * _FRAME_PIXELS, columns * _FRAME_PIXELS, 3)
    film = Filmstrip(columns, frame_of(first), frame_of(second), tuple(times))
    return Evidence((sighting(second), sighting(first)), film=film, jpeg=as_jpeg(picture, 70))
