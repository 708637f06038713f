"""Photos that lack their end, and photos too large to hold in colour."""

import io
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from tests.support import across, photograph
from vision.capture.photos import open_photo
from vision.errors import VisionError

PEAK_MEMORY = """
import resource, sys
from pathlib import Path
from vision.capture.photos import open_photo

before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
open_photo(Path(sys.argv[1]), "it")
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before)
"""


@pytest.fixture(scope="module", params=[False, True], ids=["baseline", "progressive"])
def jpeg(request):
    file = io.BytesIO()
    Image.fromarray(photograph(across(4, 3, "CAT"))).save(file, "JPEG", progressive=request.param)
    return file.getvalue()


@pytest.mark.parametrize("lost", [1, 2])
def test_a_jpeg_without_its_end_marker_is_whole(jpeg, lost):
    whole, short = (open_photo(io.BytesIO(data), "it") for data in (jpeg, jpeg[:-lost]))
    assert np.array_equal(whole, short)


@pytest.mark.parametrize("share", [0.1, 0.5, 0.95])
def test_a_jpeg_without_more_is_cut_short(jpeg, share):
    with pytest.raises(VisionError, match="cut short"):
        open_photo(io.BytesIO(jpeg[: int(share * len(jpeg))]), "it")


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA", "I;16"])
def test_a_large_photo_of_any_mode_is_reduced_to_the_same_picture(mode):
    halves = np.repeat([[0, 255]], 2050, axis=1).repeat(700, axis=0).astype(np.uint8)
    image = Image.fromarray(halves.astype(np.uint16) * 257 if mode == "I;16" else halves)
    image.convert(mode).save(file := io.BytesIO(), "PNG")
    picture = open_photo(file, "it")
    assert (picture.shape[1], picture[:, :990].max(), picture[:, 1010:].min()) == (2000, 0, 255)


@pytest.mark.skipif(sys.platform != "linux", reason="ru_maxrss has other units elsewhere")
def test_a_huge_scan_is_never_held_in_colour(tmp_path):
    Image.new("1", (10_000, 10_000)).save(tmp_path / "scan.png")
    command = [sys.executable, "-c", PEAK_MEMORY, tmp_path / "scan.png"]
    assert int(subprocess.check_output(command)) * 1024 < 3 * 10_000**2


def test_running_out_of_memory_is_said_plainly(monkeypatch):
    def no_room(*_):
        raise MemoryError

    monkeypatch.setattr(Image.Image, "convert", no_room)
    Image.new("L", (8, 8)).save(file := io.BytesIO(), "PNG")
    with pytest.raises(VisionError, match="not enough memory"):
        open_photo(file, "it")
