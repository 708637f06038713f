import io
import struct
import zlib

import numpy as np
import pytest
from PIL import ExifTags, Image

from tests.support import across, photograph
from vision.errors import VisionError
from vision.photos import LONGEST_SIDE, open_photo


@pytest.fixture(scope="module")
def image():
    return Image.fromarray(photograph(across(4, 3, "CAT")))


def reopened(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return open_photo(io.BytesIO(file.getvalue()), "photo")


def difference(picture, image):
    return np.abs(picture.astype(int) - np.asarray(image.convert("RGB"))).mean()


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_each_format_opens_the_right_way_up(image, kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    sideways = image.transpose(Image.Transpose.ROTATE_90)
    assert difference(reopened(sideways, kind, exif=exif.tobytes(), quality=95), image) < 4


@pytest.mark.parametrize(
    ("mode", "kind"), [("L", "JPEG"), ("CMYK", "JPEG"), ("RGBA", "PNG"), ("P", "PNG")]
)
def test_other_colour_modes(image, mode, kind):
    converted = image.convert(mode)
    assert difference(reopened(converted, kind, quality=95), converted) < 4


def test_sixteen_bit_grey_is_not_clipped_to_white(image):
    grey = image.convert("L")
    assert (
        difference(reopened(Image.fromarray(np.asarray(grey).astype(np.uint16) * 257), "PNG"), grey)
        == 0
    )


def test_a_large_photo_is_shrunk(image):
    assert reopened(image.resize((6000, 4500)), "JPEG").shape == (1500, LONGEST_SIDE, 3)


@pytest.mark.parametrize("side", [12_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header_alone(image, side):
    file = io.BytesIO()
    image.save(file, "PNG")
    png = bytearray(file.getvalue())
    png[16:24] = struct.pack(">II", side, side)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    with pytest.raises(VisionError, match="megapixels"):
        open_photo(io.BytesIO(png), "photo")


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_half_a_file_is_refused(image, kind):
    file = io.BytesIO()
    image.save(file, kind)
    with pytest.raises(VisionError, match=r"^photo is (damaged|not a picture)"):
        open_photo(io.BytesIO(file.getvalue()[: file.tell() // 2]), "photo")
