"""A referee that watches a script through a living room's camera, and what that costs."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from benchmarks.filmed.script import NAMES, Start
from benchmarks.measuring import seconds
from scorekeeper.games import all_games
from scorekeeper.library import Library
from scorekeeper.session.game_session import AnySession, Command
from scorekeeper.session.manager import SessionManager
from scorekeeper.session.scene import Scene, Viewer
from scorekeeper.storage.store import Store
from vision.capture.video import Frame, Pace
from vision.motion.registration import Registration
from vision.render.living_room import LivingRoom


class Referee:
    """It takes frames at its own pace, and steadies them, as the camera loop does."""

    def __init__(self, manager: SessionManager, start: Start, room: LivingRoom) -> None:
        self._manager, self._room, self._spec = manager, room, manager.specs[start.game]
        choices = {"players": NAMES[: start.players], **start.choices}
        manager.start(self._spec.settings_for(msgspec.convert(choices, self._spec.choices)))
        self._watcher = self._spec.watcher(manager)
        self._pace, self._registration = Pace(), Registration()
        self.time = self.work = 0.0  # seconds

    @property
    def session(self) -> AnySession:
        assert self._manager.snapshot.session
        return self._manager.snapshot.session

    @property
    def scene(self) -> Scene:
        return self._spec.scene(self.session, Viewer(True, None))

    def see(self, frame: Frame) -> None:
        self.time = frame.time
        for seen in self._room.film([frame] if self._pace.takes(frame.time) else []):
            self.work += seconds(partial(self._look, seen))
            self._pace.gap = self._watcher.sight.frame_gap

    def do(self, deed: Any) -> None:
        """Give a command, or log one of the game's actions."""
        step = deed.on if isinstance(deed, Command) else lambda now: now.table.acted(deed)
        self._manager.change(self._manager.snapshot.revision, step)

    def _look(self, frame: Frame) -> None:
        self._watcher.see_frame(self._registration.steadied(frame))


@contextmanager
def table(start: Start) -> Iterator[SessionManager]:
    with TemporaryDirectory() as home:
        library = Library(Path(home))
        if start.deck:
            library.decks.save(start.deck)
        manager = SessionManager(Store(Path(home) / "games.sqlite"), all_games(library))
        try:
            yield manager
        finally:
            manager.close()
