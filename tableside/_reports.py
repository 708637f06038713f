"""What `read` and `score` find, as the records that `--json` prints."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import asdict
from itertools import chain
from pathlib import Path

from scorekeeper.errors import Refused
from scorekeeper.games.lingo.transcript import Scored, Transcriber
from scorekeeper.layouts.board.exhibits import tiles_added
from tableside._photos import Annotator, read_photo
from tableside._printing import Record
from vision.arrays import Picture
from vision.capture.photos import NotAPhoto, open_photo
from vision.capture.video import video_frames
from vision.errors import VisionError
from vision.tiles.models import Models
from vision.tiles.reading import Reading

_NO_READING: Record = {"rows": [], "unsure": [], "confidence": [], "cut_off": False}
_NO_TURN: Record = {
    "added": [],
    "tile_score": 0,
    "unsure": [],
    "plays": [],
    "fouls": [],
    "removed": [],
    "cut_off": False,
}


def readings(photos: Sequence[Path], annotate: Path | None, models: Models) -> Iterator[Record]:
    annotator = Annotator(annotate) if annotate else None
    for path in photos:
        try:
            read = read_photo(path, models)
        except VisionError as error:
            yield {"file": str(path), **_NO_READING, "error": str(error)}
        else:
            saved = _annotation(annotator, read.picture, read.reading, path.stem)
            yield {"file": str(path), **asdict(read.board), **saved}


def scores(inputs: Sequence[Path], annotate: Path | None, models: Models) -> Iterator[Record]:
    """Yield a record for each photo, or for each turn of a single video.

    If no picture at all shows a printed board, the game is scored again as one without a board.
    """
    on_board = _scores(inputs, annotate, models, improv=False)
    failures, first = _until_scored(on_board)
    if first or not failures:
        yield from chain(failures, first, on_board)
        return
    without = _scores(inputs, annotate, models, improv=True)
    others, first = _until_scored(without)
    yield from chain(others, first, without) if first else failures


def _until_scored(records: Iterator[Record]) -> tuple[list[Record], list[Record]]:
    """Return the leading failures, and the first scored record in a list that may be empty."""
    failures: list[Record] = []
    for record in records:
        if "error" not in record or record["added"]:
            return failures, [record]
        failures.append(record)
    return failures, []


def _scores(
    inputs: Sequence[Path], annotate: Path | None, models: Models, improv: bool
) -> Iterator[Record]:
    annotator = Annotator(annotate) if annotate else None
    with closing(Transcriber(models, improv)) as transcriber:
        for path in inputs:
            try:
                try:
                    picture = open_photo(path, str(path))
                except NotAPhoto:
                    if len(inputs) > 1:
                        raise
                    for time, scored in transcriber.video(video_frames(path)):
                        yield _turn(path, scored, annotator) | {"time": round(time, 2)}
                else:
                    yield _turn(path, transcriber.photo(picture), annotator)
            except (VisionError, Refused) as error:
                yield {"file": str(path), **_NO_TURN, "error": str(error)}


def _turn(path: Path, scored: Scored, annotator: Annotator | None) -> Record:
    turn, board = scored.turn, scored.board
    return {
        "file": str(path),
        "added": tiles_added(turn, board),
        "tile_score": turn.tile_score,
        "unsure": [board.from_top_left(square) for square in scored.unsure],
        "plays": [play.run.word for play in turn.plays],
        "fouls": [asdict(foul) for foul in scored.fouls],
        "removed": [board.from_top_left(square) for square in scored.removed],
        "cut_off": scored.is_cut_off,
        **_annotation(annotator, scored.picture, scored.reading, path.stem),
    }


def _annotation(
    annotator: Annotator | None, picture: Picture, reading: Reading, stem: str
) -> Record:
    try:
        return {"annotated": str(annotator.save(picture, reading, stem))} if annotator else {}
    except VisionError as error:
        return {"error": str(error)}
