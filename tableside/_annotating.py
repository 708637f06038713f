"""Saving pictures for `--annotate`."""

from collections.abc import Callable
from pathlib import Path

from PIL import ExifTags, Image

from tableside._printing import Record
from vision.errors import VisionError

_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp")
_SIGNATURE = "Tableside"


class Annotator:
    """Saves into a folder, or under a picture's name, numbering any after the first."""

    def __init__(self, destination: Path) -> None:
        self._destination = destination
        self._used: set[str] = set()  # folded, since macOS and Windows ignore case

    def save(self, image: Image.Image, stem: str) -> Path:
        wanted = self._destination
        if wanted.suffix.lower() not in _SUFFIXES:
            wanted /= f"{stem}-read.jpg"
        path, number = wanted, 1
        while str(path).casefold() in self._used:
            number += 1
            path = wanted.with_stem(f"{wanted.stem}-{number}")
        self._used.add(str(path).casefold())
        if path.exists() and not _is_ours(path):
            raise VisionError(
                f"{path} already exists and was left alone: give --annotate another name."
            )
        exif = Image.Exif()
        exif[ExifTags.Base.Software] = _SIGNATURE
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            image.save(path, exif=exif, quality=90)
        except OSError as error:
            raise VisionError(
                f"{path} cannot be written: give --annotate another place."
            ) from error
        return path


def annotation(annotator: Annotator | None, draw: Callable[[], Image.Image], stem: str) -> Record:
    """Return the fields that say where the drawing was saved, or why it was not."""
    try:
        return {"annotated": str(annotator.save(draw(), stem))} if annotator else {}
    except VisionError as error:
        return {"error": str(error)}


def _is_ours(path: Path) -> bool:
    """Return whether we wrote this file. No other is replaced, so `--annotate *.jpg` is safe."""
    try:
        with Image.open(path) as image:
            return bool(image.getexif().get(ExifTags.Base.Software) == _SIGNATURE)
    except OSError:
        return False
