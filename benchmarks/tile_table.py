"""A game of Loony Lingo for the benchmarks to show pictures to."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from flask.testing import FlaskClient

from referee.core.stock import MOST_TILES
from referee.games.lingo.settings import Settings
from scorekeeper.games.lingo.turns import LingoSession
from scorekeeper.layouts.board.watcher import BoardWatcher
from scorekeeper.session.game_session import Command
from scorekeeper.session.manager import SessionManager
from vision.arrays import Picture, Square
from vision.capture.video import Frame
from vision.tiles.models import load_models
from webui.app import create_app
from webui.services import open_services

_GAP = 0.5  # seconds between frames
_TOKEN = "benchmark"


@dataclass
class Hosted:
    manager: SessionManager
    watcher: BoardWatcher
    page: FlaskClient
    time: float = 0

    @property
    def session(self) -> LingoSession:
        assert self.manager.snapshot.session
        return self.manager.snapshot.session

    @property
    def letters(self) -> Mapping[Square, str]:
        """Those of the closed turns."""
        return self.session.log.state.board.letters

    def do(self, *commands: Command) -> None:
        for command in commands:
            self.manager.change(self.manager.snapshot.revision, command.on)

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
    with TemporaryDirectory() as home, open_services(Path(home)) as services:
        services.manager.start(Settings(("Owl", "Fox"), tiles=MOST_TILES))
        page = create_app(services, _TOKEN).test_client()
        page.get(f"/?token={_TOKEN}")
        yield Hosted(services.manager, BoardWatcher(services.manager, load_models()), page)
