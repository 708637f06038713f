"""What `read` finds, as the records that `--json` prints."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

from tableside._annotating import Annotator, annotation
from tableside._boards import BoardReader
from tableside._printing import Record
from vision.errors import VisionError

_NO_READING: Record = {"rows": [], "unsure": [], "confidence": [], "cut_off": False}


def readings(
    photos: Sequence[Path], annotate: Path | None, reader: BoardReader
) -> Iterator[Record]:
    annotator = Annotator(annotate) if annotate else None
    for path in photos:
        try:
            reading = reader.read(path)
        except VisionError as error:
            yield {"file": str(path), **_NO_READING, "error": str(error)}
        else:
            saved = annotation(annotator, reading.draw, path.stem)
            yield {"file": str(path), **asdict(reading), **saved}
