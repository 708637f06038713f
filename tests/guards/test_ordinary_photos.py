"""Photos as phones, scanners and editors save them. Each opens as the clean one does."""

import io
import struct
from functools import cache

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import ExifTags, Image

from tableside import read_board
from tests.support import across, photograph, rows_of, turns_in
from vision.capture.photos import LONGEST_SIDE, open_photo
from vision.errors import VisionError

CAT, TURN = across(4, 3, "CAT"), Image.Transpose
STORED = {  # how a camera stores a picture, for each EXIF orientation
    2: TURN.FLIP_LEFT_RIGHT,
    3: TURN.ROTATE_180,
    4: TURN.FLIP_TOP_BOTTOM,
    5: TURN.TRANSPOSE,
    6: TURN.ROTATE_90,
    7: TURN.TRANSVERSE,
    8: TURN.ROTATE_270,
}
TEXT_FOR_A_NUMBER = (  # orientation 6, and a resolution of the wrong type
    b"Exif\0\0II*\0" + struct.pack("<IH HHII HHI4s I", 8, 2, 274, 3, 1, 6, 282, 2, 3, b"72", 0)
)


@cache
def board():
    return Image.fromarray(photograph(CAT))


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options, **({} if kind == "TIFF" else {"quality": 95}))
    return file.getvalue()


def turned(image, kind, orientation=6):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    return saved(image.transpose(STORED[orientation]), kind, exif=exif.tobytes())


def deep(image, white=65535):
    return (np.asarray(image) * (white / 255)).round().astype(np.uint16)


def ten_bit_heic(image):
    file = io.BytesIO()
    pillow_heif.from_bytes("RGB;16", image.size, deep(image).tobytes()).save(file, quality=95)
    return file.getvalue()


COLOUR = {
    **{f"EXIF {n}": lambda i, n=n: turned(i, "JPEG", n) for n in STORED},
    **{f"turned {k}": lambda i, k=k: turned(i, k) for k in ("PNG", "WEBP", "HEIF", "AVIF", "TIFF")},
    "a faulty tag": lambda i: saved(i.transpose(STORED[6]), "JPEG", exif=TEXT_FOR_A_NUMBER),
    "unreadable EXIF": lambda i: saved(i, "PNG", exif=b"Exif\0\0rubbish rubbish"),
    "with a depth map": lambda i: saved(i, "MPO", save_all=True, append_images=[i.rotate(9)]),
    "with a clip behind": lambda i: saved(i, "JPEG") + b"ftypmp42" * 99,
    "CMYK": lambda i: turned(i.convert("CMYK"), "JPEG"),
    "CMYK TIFF": lambda i: saved(i.convert("CMYK"), "TIFF"),
    "CMYK, bad profile": lambda i: saved(i.convert("CMYK"), "JPEG", icc_profile=b"?"),
    "with alpha": lambda i: saved(i.convert("RGBA"), "PNG"),
    "a palette": lambda i: saved(i.quantize(), "PNG"),
    "16-bit PNG": lambda i: cv2.imencode(".png", deep(i)[..., ::-1])[1].tobytes(),
    "16-bit TIFF": lambda i: cv2.imencode(".tiff", deep(i)[..., ::-1])[1].tobytes(),
    "10-bit HEIC": ten_bit_heic,
}
GREY = {
    "grey": lambda i: saved(i, "JPEG"),
    "grey with alpha": lambda i: saved(i.convert("LA"), "PNG"),
    "16-bit grey": lambda i: turned(Image.fromarray(deep(i)), "PNG"),
    "12 bits of 16": lambda i: saved(Image.fromarray(deep(i, 4095)), "TIFF"),
    "8 bits of 16": lambda i: saved(Image.fromarray(deep(i, 255)), "PNG"),
    "floating grey": lambda i: saved(Image.fromarray(np.asarray(i, np.float32) / 255), "TIFF"),
}


def difference(data, image):
    picture = open_photo(io.BytesIO(data), "photo")
    return np.abs(picture.astype(int) - np.asarray(image.convert("RGB"))).mean()


@pytest.mark.parametrize("kind", COLOUR | GREY)
def test_it_opens_as_the_clean_photo_does(kind):
    clean = board().crop((240, 192, 400, 288)).convert("L" if kind in GREY else "RGB")
    assert difference((COLOUR | GREY)[kind](clean), clean) < 4


@pytest.mark.parametrize(("mode", "kind"), [("RGBA", "PNG"), ("LA", "PNG"), ("RGBA", "WEBP")])
def test_what_is_transparent_is_white(mode, kind):
    assert difference(saved(Image.new(mode, (8, 8)), kind), Image.new("L", (8, 8), 255)) == 0


@pytest.mark.parametrize(("mode", "kind"), [("RGB", "JPEG"), ("CMYK", "TIFF"), ("L", "PNG")])
def test_a_large_photo_is_turned_as_well_as_shrunk(mode, kind):
    large = Image.linear_gradient("L").resize((2 * LONGEST_SIDE, 200)).convert(mode)
    assert difference(turned(large, kind), large.resize((LONGEST_SIDE, 100))) < 2


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_half_a_file_is_refused(kind):
    whole = saved(board().reduce(4), kind)
    with pytest.raises(VisionError, match=r"^photo is (damaged|not a picture)"):
        open_photo(io.BytesIO(whole[: len(whole) // 2]), "photo")


def test_a_sideways_heic_named_jpg_is_read_by_the_api(tmp_path):
    path = tmp_path / "Zoë's photo 1.JPG"
    path.write_bytes(turned(board(), "HEIF"))
    assert read_board(path).rows == rows_of((9, 9), CAT)


@pytest.mark.parametrize("kind", ["16-bit grey", "CMYK"])
def test_the_page_scores_it(host, kind):
    photo = GREY[kind](board().convert("L")) if kind in GREY else COLOUR[kind](board())
    (turn,) = turns_in(host.post("/internal/photo", data=photo).json)
    assert turn["rows"][0]["word"] == "CAT"
