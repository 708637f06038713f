"""Opening and saving photos."""

import io
import os
import struct
import warnings
from contextlib import suppress
from math import ceil
from pathlib import Path
from typing import IO

import cv2
import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageCms, UnidentifiedImageError

from vision.arrays import Array, Picture
from vision.errors import VisionError

pillow_heif.register_heif_opener()

MOST_PIXELS = 120_000_000
LONGEST_SIDE = 2000  # more than reading needs
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "BMP", "TIFF")
DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error)
_END_OF_JPEG, _FILLER = b"\xff\xd9", bytes(range(255)) * 16
_STRIP = 64  # rows of the reduced picture
_UPRIGHTING = {  # by EXIF orientation
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class NotAPhoto(VisionError):
    pass


def open_photo(source: Path | IO[bytes], name: str) -> Picture:
    """Decode a photo by its content, upright and shrunk. `name` names it in messages."""
    if isinstance(source, Path) and not os.path.exists(source):  # Unlike Path's, it never raises.
        raise VisionError(f"{name} does not exist: check the name and the folder.")
    if isinstance(source, Path) and source.is_dir():
        raise VisionError(f"{name} is a folder, and no photo was taken from it: name a photo.")
    try:
        with warnings.catch_warnings(action="ignore"):
            return _decoded(source)
    except Image.DecompressionBombError as error:
        limit = f"{MOST_PIXELS // 10**6} megapixels"
        raise VisionError(f"{name} has over {limit}: use a smaller photo.") from error
    except MemoryError as error:
        raise VisionError(
            f"There is not enough memory to open {name}: use a smaller photo."
        ) from error
    except PermissionError as error:
        raise VisionError(f"{name} is locked: name a photo that you can open.") from error
    except UnidentifiedImageError as error:
        raise NotAPhoto(f"{name} is not a picture: use a JPEG, PNG, WebP or HEIC photo.") from error
    except DAMAGE as error:
        raise VisionError(f"{name} is damaged or cut short: copy or take it again.") from error


def _decoded(source: Path | IO[bytes], may_mend: bool = True) -> Picture:
    with Image.open(source, formats=_FORMATS) as image:
        if image.width * image.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        shrink = min(1, LONGEST_SIDE / max(image.size))
        image.draft("RGB", (ceil(image.width * shrink), ceil(image.height * shrink)))
        try:
            return as_picture(image)
        except OSError:
            if not may_mend or image.format not in ("JPEG", "MPO"):
                raise
    if isinstance(source, Path):
        return _with_its_end(source.read_bytes())
    source.seek(0)
    return _with_its_end(source.read())


def as_picture(image: Image.Image) -> Picture:
    """Return an image upright, in RGB, read-only, and no larger than reading needs."""
    picture = fitted(_as_rgb(_upright(image)), LONGEST_SIDE)
    picture.flags.writeable = False
    return picture


def _with_its_end(jpeg: bytes) -> Picture:
    """Decode a JPEG that lacks only its end marker. If it lacks more, filler shows in it."""
    plain, filled = (
        _decoded(io.BytesIO(jpeg.rstrip(b"\xff") + filler + _END_OF_JPEG), may_mend=False)
        for filler in (b"", _FILLER)
    )
    if not np.array_equal(plain, filled):
        raise EOFError
    return plain


def _upright(image: Image.Image) -> Image.Image:
    """Apply the EXIF orientation. A huge photo is shrunk first, so it is never copied whole."""
    image.load()  # Some formats turn themselves, or reach their EXIF, only now.
    turn = None
    # Pillow's exif_transpose writes the EXIF again, and fails on tags that cameras get wrong.
    with suppress(*DAMAGE):
        turn = _UPRIGHTING.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    ratio = max(image.size) // LONGEST_SIDE
    if ratio > 1:
        image = _reduced(image, ratio)
    return image if turn is None else image.transpose(turn)


def _reduced(image: Image.Image, ratio: int) -> Image.Image:
    """Work a strip at a time, since Pillow averages only some modes, and copies to convert."""
    if image.mode[0] in "IF":
        mode = image.mode[0]
    else:
        mode = "RGBA" if image.has_transparency_data else "CMYK" if image.mode == "CMYK" else "RGB"
    small = Image.new(mode, (ceil(image.width / ratio), ceil(image.height / ratio)))
    small.info = {"icc_profile": image.info.get("icc_profile")}
    for top in range(0, image.height, _STRIP * ratio):
        strip = image.crop((0, top, image.width, min(top + _STRIP * ratio, image.height)))
        small.paste(strip.convert(mode).reduce(ratio), (0, top // ratio))
    return small


def _as_rgb(image: Image.Image) -> Picture:
    if image.mode[0] in "IF":
        image = _in_eight_bits(np.asarray(image))
    if image.mode == "CMYK" and (profile := image.info.get("icc_profile")):
        with suppress(ImageCms.PyCMSError):  # Inks taken for pure colours are garish, but legible.
            inks, screen = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, inks, screen, outputMode="RGB") or image
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))


def _in_eight_bits(grey: Array) -> Image.Image:
    """Scale deep grey to 8 bits, where Pillow would clip it. Scanners may fill only 10 or 12."""
    brightest = np.nan_to_num(grey.max())
    white = next((2**bits - 1 for bits in (1, 8, 10, 12, 16) if brightest < 2**bits), 2**31 - 1)
    return Image.fromarray(cv2.convertScaleAbs(grey.astype(np.float32), alpha=255 / white))


def fitted(picture: Picture, longest_side: int) -> Picture:
    """Return the picture, shrunk if its longest side is over this."""
    zoom = longest_side / max(picture.shape)
    if zoom >= 1:
        return picture
    width, height = (max(1, round(side * zoom)) for side in picture.shape[1::-1])
    return shrunk(picture, (width, height))


def shrunk(picture: Picture, size: tuple[int, int]) -> Picture:
    """Resize nearly as by area averaging, which OpenCV does quickly only for whole ratios."""
    ratio = max(1, round(min(picture.shape[1] / size[0], picture.shape[0] / size[1])))
    whole = cv2.resize(picture, (ratio * size[0], ratio * size[1]))
    return cv2.resize(whole, size, interpolation=cv2.INTER_AREA) if ratio > 1 else whole


def as_jpeg(picture: Picture, quality: int = 82) -> bytes:
    buffer = io.BytesIO()
    Image.fromarray(picture).save(buffer, "JPEG", quality=quality)
    return buffer.getvalue()
