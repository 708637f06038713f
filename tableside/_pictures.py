"""The kinds of photo that the API takes, as pictures."""

import io
import os
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

from tableside._results import Photo, TablesideError
from vision.arrays import Picture
from vision.capture.photos import DAMAGE, as_picture, open_photo
from vision.errors import VisionError


def picture_of(photo: Photo) -> Picture:
    match photo:
        case str() | os.PathLike():
            return open_photo(Path(os.path.expanduser(photo)), os.fspath(photo))
        case bytes():
            return open_photo(io.BytesIO(photo), "That photo")
        case Image.Image():
            return _loaded(photo)
        case np.ndarray() if photo.dtype == np.uint8 and photo.ndim in (2, 3) and photo.size:
            if photo.shape[2:] == (1,):
                return picture_of(photo[..., 0])
            if photo.shape[2:] in ((), (3,), (4,)):
                return as_picture(Image.fromarray(photo))
    raise VisionError("A photo is a path, bytes, a PIL image, or an RGB or grey array of uint8.")


def _loaded(image: Image.Image) -> Picture:
    if not image.width * image.height:
        raise VisionError("That photo has no pixels.")
    try:
        return as_picture(image)
    except (*DAMAGE, AssertionError) as error:  # Pillow asserts that an image's file is open.
        raise VisionError(
            "That photo cannot be loaded: it is damaged, its file is closed, or its mode is odd."
        ) from error


def kept(photo: Photo, picture: Picture) -> Photo:
    """Return what a reading keeps to draw on: a file is opened again, to spare the memory."""
    if isinstance(photo, str | os.PathLike):
        return Path(os.path.expanduser(photo)).absolute()
    return photo if isinstance(photo, bytes) else picture


def drawn(photo: Photo, draw: Callable[[Picture], Picture]) -> Image.Image:
    try:
        return Image.fromarray(draw(picture_of(photo)))
    except VisionError as error:
        raise TablesideError(str(error)) from error
