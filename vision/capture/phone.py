"""Live frames from a phone's browser, which sends them one request at a time."""

import io
import threading
import time
import warnings
from collections.abc import Iterator
from enum import StrEnum
from typing import Self

import numpy as np
from PIL import Image

from vision.arrays import Picture
from vision.capture.camera import CameraError
from vision.capture.photos import LONGEST_SIDE, fitted
from vision.capture.video import Frame, Pace
from vision.errors import VisionError

PHONE = "phone"  # the source's name
LARGEST_FRAME = 4 * 2**20  # bytes
MOST_PIXELS = 9_000_000  # 4K has 8.3 million
WAITING = "Waiting for the phone's picture: unlock the phone, or pair one under Camera."

# In pixels. Frames are sent small, unless a board's squares would then be too small to read well.
USUAL_SIDE = 1280
_SMALL_SQUARE, _AMPLE_SQUARE = 18, 24  # apart, so that the size does not go to and fro

# In seconds.
_POLL = 0.2
_LOST_AFTER = 4.0
_STALE_AFTER = 1.0  # A frame that has waited so long no longer shows the table as it is.
_STILL_PATIENCE = 3.0
_CLOCK_WAS_SET = 60.0  # No request is overtaken by so much.


class Fault(StrEnum):
    """Why a frame was dropped. Saved files hold these values."""

    DAMAGED = "damaged"
    TOO_LARGE = "too large"
    TOO_FAST = "too fast"
    LATE = "late"


class BadFrame(VisionError):
    def __init__(self, fault: Fault) -> None:
        super().__init__(f"That frame was dropped: {fault}.")
        self.fault = fault


class PhoneCamera:
    """A source that is fed from outside. It keeps only the newest frame.

    Each `captured` is a time on the phone's clock, in seconds, and also names its picture.
    """

    def __init__(self) -> None:
        self._arrived = threading.Condition()
        self._pace = Pace()
        self._unseen: Frame | None = None
        self._picture: tuple[float, Picture] | None = None
        self._still: Picture | None = None
        self._stills_awaited = 0
        self.captured = 0.0  # of the newest frame
        self.side = USUAL_SIDE  # the longest that the phone is to send
        self.notice: str | None = WAITING

    @property
    def gap(self) -> float:
        """The seconds that the consumer wants between frames."""
        return self._pace.gap

    @property
    def wants_still(self) -> bool:
        return self._stills_awaited > 0 and self._still is None

    def paced_by(self, pace: Pace) -> Self:
        self._pace, self.notice = pace, WAITING
        return self

    def suit_squares(self, share: float) -> None:
        """Choose the frames' size for a board whose squares span this share of the longer side."""
        if share * USUAL_SIDE < _SMALL_SQUARE:
            self.side = LONGEST_SIDE
        elif share * USUAL_SIDE > _AMPLE_SQUARE:
            self.side = USUAL_SIDE

    def receive(self, jpeg: bytes, captured: float) -> None:
        """Take a new picture, or raise `BadFrame`."""
        picture = _decoded(jpeg)
        with self._arrived:
            self._offer(picture, captured)
            self._picture = captured, picture

    def repeat(self, earlier: float, captured: float) -> bool:
        """Take the phone's word that the table still looks as in an earlier picture.

        Return False if that is not the picture held, as after a restart.
        """
        with self._arrived:
            if self._picture is None or self._picture[0] != earlier:
                return False
            self._offer(self._picture[1], captured)
            return True

    def receive_still(self, jpeg: bytes) -> None:
        picture = _decoded(jpeg)
        with self._arrived:
            self._still = picture if self._stills_awaited else None
            self._arrived.notify_all()

    def still(self) -> Picture | None:
        """Ask the phone for a picture at its full size. Return None if none comes in time."""
        with self._arrived:
            self._still, self._stills_awaited = None, self._stills_awaited + 1
            self._arrived.wait_for(lambda: self._still is not None, _STILL_PATIENCE)
            self._stills_awaited -= 1
            return self._still

    def frames(self, stop: threading.Event) -> Iterator[Frame]:
        """Yield the newest frame until `stop`. After a `CameraError`, call again to wait on."""
        # Counted in polls and not by the clock, so that a laptop's sleep is no lost phone.
        waited, has_begun = 0.0, False
        while not stop.is_set():
            with self._arrived:
                self._arrived.wait_for(lambda: self._unseen is not None, _POLL)
                frame, self._unseen = self._unseen, None
            if frame and time.monotonic() - frame.time < _STALE_AFTER:
                waited, has_begun, self.notice = 0.0, True, None
                yield frame
            elif has_begun and (waited := waited + _POLL) >= _LOST_AFTER:
                raise CameraError(
                    "The phone stopped sending pictures: unlock it, or check its Wi-Fi,"
                    " and the game will go on."
                )

    def _offer(self, picture: Picture, captured: float) -> None:
        if 0 < self.captured - captured < _CLOCK_WAS_SET:
            raise BadFrame(Fault.LATE)
        self.captured, self._unseen = captured, Frame(picture, time.monotonic())
        self._arrived.notify_all()


def _decoded(jpeg: bytes) -> Picture:
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as image,
        ):
            if image.width * image.height > MOST_PIXELS:
                raise BadFrame(Fault.TOO_LARGE)
            picture = np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
    except Image.DecompressionBombError as error:
        raise BadFrame(Fault.TOO_LARGE) from error
    except (OSError, ValueError, SyntaxError) as error:
        raise BadFrame(Fault.DAMAGED) from error
    return fitted(picture, LONGEST_SIDE)
