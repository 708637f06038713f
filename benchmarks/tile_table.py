"""A game of Loony Lingo for the benchmarks to show pictures to."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from referee.lingo.settings import MOST_TILES, Settings
from scorekeeper.lingo.kit import LingoKit
from scorekeeper.lingo.sitting import LingoSitting
from scorekeeper.lingo.watcher import BoardWatcher
from scorekeeper.shelf import Shelf
from scorekeeper.store import Store
from scorekeeper.table import Table
from vision.arrays import Picture, Square
from vision.tiles.models import load_models
from vision.video import Frame

_GAP = 0.5  # seconds between frames


@dataclass
class Watched:
    table: Table
    watcher: BoardWatcher
    time: float = 0

    @property
    def sitting(self) -> LingoSitting:
        assert isinstance(self.table.snapshot.sitting, LingoSitting)
        return self.table.snapshot.sitting

    @property
    def letters(self) -> Mapping[Square, str]:
        """Those of the closed turns."""
        return self.sitting.log.state.board.letters

    def film(self, picture: Picture, seconds: float) -> None:
        """The camera sees this for so long."""
        for _ in range(round(seconds / _GAP)):
            self.time += _GAP
            self.watcher.see_frame(Frame(picture, self.time))


@contextmanager
def watched() -> Iterator[Watched]:
    with (
        TemporaryDirectory() as home,
        closing(Table(Store(None), [LingoKit(Shelf(Path(home)))])) as table,
    ):
        table.start(Settings(("Player",), tiles=MOST_TILES))
        yield Watched(table, BoardWatcher(table, load_models()))
