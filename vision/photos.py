"""Opening and saving photos."""

import io
import warnings
from math import ceil
from pathlib import Path
from typing import IO

import cv2
import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from vision.arrays import Picture
from vision.errors import VisionError

pillow_heif.register_heif_opener()

MOST_PIXELS = 120_000_000
LONGEST_SIDE = 2000  # more than reading needs
_ORIENTATION = ExifTags.Base.Orientation
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "BMP", "TIFF")


class NotAPhoto(VisionError):
    pass


def open_photo(source: Path | IO[bytes], name: str) -> Picture:
    """Decodes by content, whatever the name says, and turns the photo the right way up."""
    too_large = f"{name} has over {MOST_PIXELS // 10**6} megapixels: use a smaller photo."
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(source, formats=_FORMATS) as image,
        ):
            if image.width * image.height > MOST_PIXELS:
                raise VisionError(too_large)
            shrink = min(1, LONGEST_SIDE / max(image.size))
            image.draft("RGB", (ceil(image.width * shrink), ceil(image.height * shrink)))
            return fitted(_as_rgb(_upright(image)), LONGEST_SIDE)
    except Image.DecompressionBombError as error:
        raise VisionError(too_large) from error
    except FileNotFoundError as error:
        raise VisionError(f"{name} does not exist: check the name and the folder.") from error
    except (IsADirectoryError, PermissionError) as error:
        raise VisionError(f"{name} is a folder or is locked: name a photo you can open.") from error
    except UnidentifiedImageError as error:
        raise NotAPhoto(f"{name} is not a picture: use a JPEG, PNG, WebP or HEIC photo.") from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise VisionError(f"{name} is damaged or cut short: copy or take it again.") from error


def _upright(image: Image.Image) -> Image.Image:
    """A huge photo is made smaller first, so that it is never copied whole."""
    if (ratio := max(image.size) // LONGEST_SIDE) > 1 and image.mode in ("RGB", "RGBA", "L"):
        image.load()  # Some formats turn themselves, or reach their EXIF, only now.
        exif, image = image.getexif(), image.reduce(ratio)
        image.getexif()[_ORIENTATION] = exif.get(_ORIENTATION, 1)
    ImageOps.exif_transpose(image, in_place=True)
    return image


def _as_rgb(image: Image.Image) -> Picture:
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey to white, not scale it.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))


def fitted(picture: Picture, longest_side: int) -> Picture:
    """The picture, shrunk if it is larger than this."""
    zoom = longest_side / max(picture.shape)
    if zoom >= 1:
        return picture
    width, height = (max(1, round(side * zoom)) for side in picture.shape[1::-1])
    return shrunk(picture, (width, height))


def shrunk(picture: Picture, size: tuple[int, int]) -> Picture:
    """Close to averaging by area, which OpenCV does quickly only for whole ratios."""
    ratio = max(1, round(min(picture.shape[1] / size[0], picture.shape[0] / size[1])))
    whole = cv2.resize(picture, (ratio * size[0], ratio * size[1]))
    return cv2.resize(whole, size, interpolation=cv2.INTER_AREA) if ratio > 1 else whole


def as_jpeg(picture: Picture, quality: int = 82) -> bytes:
    buffer = io.BytesIO()
    Image.fromarray(picture).save(buffer, "JPEG", quality=quality)
    return buffer.getvalue()
