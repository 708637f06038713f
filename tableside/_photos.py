"""Reading one photo file, and saving it with the reading drawn on."""

from dataclasses import dataclass
from pathlib import Path

from PIL import ExifTags, Image

from tableside._results import BoardReading
from vision.annotate import annotated
from vision.arrays import Picture
from vision.capture.photos import open_photo
from vision.errors import VisionError
from vision.tiles.aim import is_cut_off
from vision.tiles.models import Models, load_models
from vision.tiles.reading import Reading, read_picture

_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp")
_SIGNATURE = "Tableside"


@dataclass(frozen=True)
class ReadPhoto:
    picture: Picture
    reading: Reading

    @property
    def board(self) -> BoardReading:
        reading = self.reading
        confidence = tuple(tuple(round(p, 3) for p in row) for row in reading.confidence.tolist())
        return BoardReading(
            rows=reading.rows,
            unsure=reading.unsure,
            confidence=confidence,
            cut_off=is_cut_off(self.picture, reading),
        )


def read_photo(path: Path, models: Models | None = None) -> ReadPhoto:
    picture = open_photo(path, str(path))
    return ReadPhoto(picture, read_picture(picture, models or load_models()))


class Annotator:
    """Saves into a folder, or under a picture's name, numbering any after the first."""

    def __init__(self, destination: Path) -> None:
        self._destination = destination
        self._used: set[str] = set()  # folded, since macOS and Windows ignore case

    def save(self, picture: Picture, reading: Reading, stem: str) -> Path:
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
            Image.fromarray(annotated(picture, reading)).save(path, exif=exif, quality=90)
        except OSError as error:
            raise VisionError(
                f"{path} cannot be written: give --annotate another place."
            ) from error
        return path


def _is_ours(path: Path) -> bool:
    """Return whether we wrote this file. No other is replaced, so `--annotate *.jpg` is safe."""
    try:
        with Image.open(path) as image:
            return bool(image.getexif().get(ExifTags.Base.Software) == _SIGNATURE)
    except OSError:
        return False
