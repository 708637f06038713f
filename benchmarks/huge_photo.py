"""`python -m benchmarks.huge_photo`: reading 48 megapixels, against only decoding them."""

import io
import sys
from functools import partial
from statistics import median

import cv2
from PIL import ExifTags, Image

from benchmarks.first_read import photo, read
from benchmarks.measuring import seconds
from vision.capture.photos import open_photo

BAR = 1.5
_SIZE = (8064, 6048)
_RUNS = 5


def decode(jpeg: bytes) -> None:
    with Image.open(io.BytesIO(jpeg)) as image:
        image.load()


def main() -> None:
    small, huge, sideways = photo(1), io.BytesIO(), Image.Exif()
    sideways[ExifTags.Base.Orientation] = 6
    enlarged = cv2.resize(open_photo(io.BytesIO(small), "photo"), _SIZE)
    Image.fromarray(enlarged).save(huge, "JPEG", quality=92, exif=sideways)
    jpeg = huge.getvalue()
    same = read(jpeg) == read(small)
    ratio = median(
        seconds(partial(read, jpeg)) / seconds(partial(decode, jpeg)) for _ in range(_RUNS)
    )
    print(f"a 48-megapixel JPEG is read in {ratio:.2f} of the time to decode it (bar {BAR:g})")
    print(f"read as its 2-megapixel copy is: {same}")
    sys.exit(ratio > BAR or not same)


if __name__ == "__main__":
    main()
