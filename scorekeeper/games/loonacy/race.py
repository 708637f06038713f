"""A race to a pile, kept as one sheet of frames so that it can be stepped through."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.core.picture_cards import Card
from scorekeeper.cards.taught.evidence import sighting_of
from scorekeeper.session.evidence import Evidence, Filmstrip, Sighting, rounded
from vision.capture.photos import as_jpeg
from vision.cards.taught.piles import Glance, Landing

_COLUMNS, _MOST_FRAMES, _LEAD_IN = (4, 3), 12, 2
_FRAME_PIXELS, _GUTTER = 260, 4


def filmed(glances: Sequence[Glance], first: Landing, second: Landing) -> Evidence[Card]:
    """The last of the glances shows the second card."""
    start = max(0, sum(glance.time < first.since for glance in glances) - _LEAD_IN)
    frames = list(glances)[start:][-_MOST_FRAMES:]
    columns = min(_COLUMNS, key=lambda across: -len(frames) % across)
    rows = -(-len(frames) // columns)
    sheet = np.full((rows, columns, _FRAME_PIXELS, _FRAME_PIXELS, 3), 255, np.uint8)
    for number, glance in enumerate(frames):
        size = _FRAME_PIXELS, _FRAME_PIXELS
        sheet[divmod(number, columns)] = cv2.resize(
            glance.picture, size, None, 0, 0, cv2.INTER_AREA
        )
    sheet[:, :, -_GUTTER:], sheet[:, :, :, -_GUTTER:] = 255, 255

    def frame_of(landing: Landing) -> int:
        return sum(glance.time < landing.since for glance in frames)

    def sighting(landing: Landing) -> Sighting[Card]:
        glance, (row, column) = frames[frame_of(landing)], divmod(frame_of(landing), columns)
        within = (landing.card.corners - glance.origin) / len(glance.picture)
        shares = (within + (column, row)) / (columns, rows)
        return sighting_of(landing.card, rounded(shares.tolist()))

    times = [round(1000 * (glance.time - first.since)) for glance in frames]
    picture = sheet.swapaxes(1, 2).reshape(rows * _FRAME_PIXELS, columns * _FRAME_PIXELS, 3)
    film = Filmstrip(columns, frame_of(first), frame_of(second), tuple(times))
    return Evidence((sighting(second), sighting(first)), film=film, jpeg=as_jpeg(picture, 70))
