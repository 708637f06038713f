"""What `cards` and `match` find, as the records that `--json` prints."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

from tableside._cards import DeckReader
from tableside._printing import Record
from tableside._results import Card
from vision.capture.photos import NotAPhoto
from vision.capture.video import video_frames
from vision.errors import VisionError

_NO_RULING: Record = {"match": None, "shared": [], "cards": [], "doubt": None}


def card_records(inputs: Sequence[Path], name: str) -> Iterator[Record]:
    """Yield a record for each photo, or for each landing in a single video."""
    reader = DeckReader(name)
    for path in inputs:
        try:
            try:
                yield {"file": str(path), "cards": _records(reader.read(path).cards)}
            except NotAPhoto:
                if len(inputs) > 1:
                    raise
                for time, cards in reader.landings(video_frames(path)):
                    yield {"file": str(path), "cards": _records(cards), "time": time}
        except VisionError as error:
            yield {"file": str(path), "cards": [], "error": str(error)}


def match_records(photos: Sequence[Path], name: str) -> Iterator[Record]:
    reader = DeckReader(name)
    for path in photos:
        try:
            ruling = reader.judge(path)
        except VisionError as error:
            yield {"file": str(path), **_NO_RULING, "error": str(error)}
        else:
            yield {"file": str(path), **asdict(ruling), "cards": _records(ruling.cards)}


def _records(cards: Iterable[Card]) -> list[Record]:
    """A taught deck's card has no `guess`."""
    return [{k: v for k, v in asdict(card).items() if v or k != "guess"} for card in cards]
