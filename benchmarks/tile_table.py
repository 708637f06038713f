"""A game of Loony Lingo for the benchmarks to show pictures to."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from flask.testing import FlaskClient

from referee.lingo.settings import MOST_TILES, Settings
from scorekeeper.lingo.sitting import LingoSitting
from scorekeeper.lingo.watcher import BoardWatcher
from scorekeeper.sitting import Command
from scorekeeper.table import Table
from vision.arrays import Picture, Square
from vision.tiles.models import load_models
from vision.video import Frame
from webui.app import create_app
from webui.room import open_room

_GAP = 0.5  # seconds between frames
_TOKEN = "benchmark"


@dataclass
class Hosted:
    table: Table
    watcher: BoardWatcher
    page: FlaskClient
    time: float = 0

    @property
    def sitting(self) -> LingoSitting:
        assert isinstance(self.table.snapshot.sitting, LingoSitting)
        return self.table.snapshot.sitting

    @property
    def letters(self) -> Mapping[Square, str]:
        """Those of the closed turns."""
        return self.sitting.log.state.board.letters

    def do(self, *commands: Command) -> None:
        for command in commands:
            self.table.change(self.table.snapshot.revision, command.on)

    def state(self) -> bytes:
        """As the page asks for it."""
        answer = self.page.get("/internal/state")
        assert answer.status_code == 200
        return answer.get_data()

    def film(self, picture: Picture, seconds: float) -> None:
        """The camera sees this for so long."""
        for _ in range(round(seconds / _GAP)):
            self.time += _GAP
            self.watcher.see_frame(Frame(picture, self.time))


@contextmanager
def hosted() -> Iterator[Hosted]:
    with TemporaryDirectory() as home, open_room(Path(home)) as room:
        room.table.start(Settings(("Owl", "Fox"), tiles=MOST_TILES))
        page = create_app(room, _TOKEN).test_client()
        page.get(f"/?token={_TOKEN}")
        yield Hosted(room.table, BoardWatcher(room.table, load_models()), page)
