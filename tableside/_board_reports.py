"""What `read` finds, as the records that `--json` prints."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from pathlib import Path

from tableside._annotating import Annotator, annotation
from tableside._batches import in_order
from tableside._boards import BoardReader
from tableside._printing import Record
from tableside._results import BoardReading
from vision.errors import VisionError

_NO_READING: Record = {
    "rows": [],
    "unsure": [],
    "confidence": [],
    "cut_off": False,
    "grid_in_doubt": False,
}


def readings(
    photos: Sequence[Path], annotate: Path | None, reader: BoardReader
) -> Iterator[Record]:
    annotator = Annotator(annotate) if annotate else None

    def read(path: Path) -> BoardReading | str:
        try:
            return reader.read(path)
        except VisionError as error:
            return str(error)

    for path, reading in zip(photos, in_order(read, photos), strict=True):
        if isinstance(reading, str):
            yield {"file": str(path), **_NO_READING, "error": reading}
        else:
            saved = annotation(annotator, reading.draw, path.stem)
            yield {"file": str(path), **_fields(reading), **saved}


def _fields(reading: BoardReading) -> Record:
    """`asdict` would copy each square's confidence, which takes as long as a net does."""
    return {field.name: getattr(reading, field.name) for field in fields(reading)}
