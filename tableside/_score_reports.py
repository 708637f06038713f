"""What `score` finds, as the records that `--json` prints."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import asdict
from itertools import chain
from pathlib import Path

from PIL import Image

from referee.core.board import Board
from referee.core.edition import Edition
from referee.core.game import Foul
from referee.core.stock import MOST_TILES
from referee.core.tile_game import TileTurn
from referee.games.crossword.state import Settings as CrosswordSettings
from referee.games.lingo.settings import Settings as LingoSettings
from scorekeeper.errors import Refused
from scorekeeper.games.crossword import gcg
from scorekeeper.games.crossword.importing import replayed
from scorekeeper.games.crossword.spec import spec as crossword_spec
from scorekeeper.games.lingo.spec import spec as lingo_spec
from scorekeeper.layouts.board.exhibits import tiles_added
from scorekeeper.layouts.board.transcript import Scored, Transcriber
from scorekeeper.library import Library
from scorekeeper.storage.home import home
from tableside._annotating import Annotator, annotation
from tableside._printing import Record
from vision.annotate import annotated
from vision.capture.photos import NotAPhoto, open_photo
from vision.capture.video import video_frames
from vision.errors import VisionError
from vision.tiles.models import Models

_ANYONE = ("Player",)  # A recording does not say whose turn it is.
_NO_TURN: Record = {
    "added": [],
    "tile_score": 0,
    "unsure": [],
    "plays": [],
    "fouls": [],
    "removed": [],
    "cut_off": False,
}


def scores(
    inputs: Sequence[Path], annotate: Path | None, models: Models, edition: Edition | None
) -> Iterator[Record]:
    """Yield a record for each photo, each turn of a single video, or each move of a GCG file.

    With an edition it is the crossword game. Otherwise it is Loony Lingo, and if no picture at
    all shows a printed board, the game is scored again as one without a board.
    """
    library = Library(home())
    if edition and all(path.suffix.lower() == gcg.SUFFIX for path in inputs):
        yield from chain.from_iterable(_recorded(path, edition) for path in inputs)
        return
    if edition:
        game = Transcriber(crossword_spec(library), CrosswordSettings(_ANYONE, edition), models)
        yield from _scores(inputs, annotate, game, has_points=True)
        return

    def lingo(improv: bool) -> Iterator[Record]:
        settings = LingoSettings(_ANYONE, tiles=MOST_TILES, improv=improv)
        return _scores(inputs, annotate, Transcriber(lingo_spec(library), settings, models))

    on_board = lingo(improv=False)
    failures, first = _until_scored(on_board)
    if first or not failures:
        yield from chain(failures, first, on_board)
        return
    without = lingo(improv=True)
    others, first = _until_scored(without)
    yield from chain(others, first, without) if first else failures


def _recorded(path: Path, edition: Edition) -> Iterator[Record]:
    try:
        with path.open("rb") as file:
            game = replayed(gcg.parsed(file.read(gcg.MOST_BYTES + 1)), edition)
    except (OSError, Refused) as error:
        reason = f"It cannot be opened: {error.strerror}." if isinstance(error, OSError) else error
        yield {"file": str(path), **_NO_TURN, "points": None, "error": str(reason)}
        return
    for one in game.lines:
        state, is_play = one.verdict.state, one.move.kind == "play"
        yield {
            "file": str(path),
            **_NO_TURN,
            **(_laid(state.turns[-1], one.verdict.fouls, state.board) if is_play else {}),
            "removed": sorted(one.before.board.letters.keys() - state.board.letters.keys()),
            "line": one.move.line,
            "player": one.move.nick,
            "kind": one.move.kind,
            "points": one.points,
        }


def _until_scored(records: Iterator[Record]) -> tuple[list[Record], list[Record]]:
    """Return the leading failures, and the first scored record in a list that may be empty."""
    failures: list[Record] = []
    for record in records:
        if "error" not in record or record["added"]:
            return failures, [record]
        failures.append(record)
    return failures, []


def _scores(
    inputs: Sequence[Path],
    annotate: Path | None,
    transcriber: Transcriber,
    has_points: bool = False,
) -> Iterator[Record]:
    annotator = Annotator(annotate) if annotate else None

    def turn(path: Path, scored: Scored) -> Record:
        return _turn(path, scored, annotator) | ({"points": scored.points} if has_points else {})

    with closing(transcriber):
        for path in inputs:
            try:
                try:
                    picture = open_photo(path, str(path))
                except NotAPhoto:
                    if len(inputs) > 1:
                        raise
                    for time, scored in transcriber.video(video_frames(path)):
                        yield turn(path, scored) | {"time": round(time, 2)}
                else:
                    yield turn(path, transcriber.photo(picture))
            except (VisionError, Refused) as error:
                no_points = {"points": None} if has_points else {}
                yield {"file": str(path), **_NO_TURN, **no_points, "error": str(error)}


def _turn(path: Path, scored: Scored, annotator: Annotator | None) -> Record:
    def draw() -> Image.Image:
        return Image.fromarray(annotated(scored.picture, scored.reading))

    board = scored.board
    return {
        "file": str(path),
        **_NO_TURN,
        **(_laid(scored.turn, scored.fouls, board) if scored.turn else {}),
        "unsure": [board.from_top_left(square) for square in scored.unsure],
        "removed": [board.from_top_left(square) for square in scored.removed],
        "cut_off": scored.is_cut_off,
        **annotation(annotator, draw, path.stem),
    }


def _laid(turn: TileTurn, fouls: Sequence[Foul], board: Board) -> Record:
    return {
        "added": tiles_added(turn, board),
        "tile_score": len(turn.tiles),
        "plays": turn.words,
        "fouls": [asdict(foul) for foul in fouls],
    }
