"""Keeps one source of pictures in front of the watcher, in the background."""

import logging
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal, TypeAlias

from scorekeeper.errors import Refused, Stale
from scorekeeper.session.corners import grid_between
from scorekeeper.session.demos import performed
from scorekeeper.session.game_session import AnySession
from scorekeeper.session.manager import SessionManager
from scorekeeper.session.sources import Replay, Source, is_recording, open_source
from scorekeeper.session.spec import AnySpec
from scorekeeper.session.watching import Sight, Watcher
from vision.arrays import Picture, Shape
from vision.capture.addresses import masked, unmasked
from vision.capture.phone import PHONE, PhoneCamera
from vision.capture.video import FRAME_GAP, Frame, Pace
from vision.errors import VisionError
from vision.motion.registration import steadied
from vision.tiles.grid import Grid

Mode: TypeAlias = Literal["off", "camera", "photos", "demo"]

_RETRY_AFTER = 2.0  # seconds
_PAUSED = Sight(problem="The camera is busy with the Decks screen, and scores nothing meanwhile.")
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class CameraStatus:
    mode: Mode
    source: str  # the camera in use, or the last that was, with any password masked
    picture: Picture | None
    pictures_seen: int
    sight: Sight
    failure: str | None
    notice: str | None
    by_hand: bool
    wants_photos: bool  # no camera has the game in view
    paused: bool


@dataclass
class _Watch:
    """One stretch of looking through one source."""

    mode: Mode
    source: Source | None = None
    watcher: Watcher | None = None
    watched: object = None  # the game and the models that the watcher was made for
    game: str | None = None  # the key of the game that its photos or its video belong to
    picture: Picture | None = None
    sight: Sight = field(default_factory=Sight)  # of that picture, or of a frame just before it
    pictures_seen: int = 0
    failure: str | None = None
    has_seen_game: bool = False  # since it last failed; a hand in the way does not change that
    grid: Grid | None = None
    pace: Pace = field(default_factory=Pace)
    scored: tuple[AnySession, str] | None = None  # before the last photo; the revision after
    stop: threading.Event = field(default_factory=threading.Event)
    thread: threading.Thread | None = None


class CameraLoop:
    def __init__(self, manager: SessionManager) -> None:
        self._manager, self.phone = manager, PhoneCamera()
        self._lock = threading.RLock()
        self._watch = _Watch("off")
        self._source_name, self._was_filming = "0", False
        self._paused_game: str | None = None  # its key, so that the next game is not paused

    @property
    def status(self) -> CameraStatus:
        watch = self._watch
        picture = None if self._is_outdated(watch) else watch.picture
        sight = Sight() if picture is None or watch.failure else watch.sight
        return CameraStatus(
            watch.mode,
            masked(self._source_name),
            picture,
            watch.pictures_seen,
            _PAUSED if self._looks_away(watch) else sight,
            watch.failure,
            watch.source.notice if watch.source else None,
            watch.grid is not None and not self._is_outdated(watch),
            watch.mode != "demo" and not (watch.mode == "camera" and watch.has_seen_game),
            self._paused_game == self._manager.snapshot.key,
        )

    def full_size_still(self) -> Picture | None:
        """Return a sharper picture than the live one, from a source that can take one."""
        return self.phone.still() if self._watch.source is self.phone else None

    def pause(self, paused: bool) -> None:
        """Keep the camera's pictures from the game, or let them through again."""
        self._paused_game = self._manager.snapshot.key if paused else None

    def use_camera(self, name: str) -> None:
        """Switch to a webcam, the phone, a stream or a video. An address may be given masked."""
        with self._lock:
            name, pace = unmasked(name.strip(), self._source_name), Pace()
            source = self._opened(name, pace)
            self._source_name = name
            self._leave_demo()
            self._switch(_Watch("camera", source, pace=pace))

    def switch_off(self) -> None:
        with self._lock:
            self._leave_demo()
            self._switch(_Watch("off"))

    def start_game(self, settings: object, following: str | None = None) -> None:
        """Leaves any demo, and rewinds a video that the last game has been playing.

        `following` is the key of the game that must still be on, so that two taps start one game.
        """
        self._manager.opening(settings)  # A refusal comes before anything is disturbed.
        with self._lock:
            if following not in (None, self._manager.snapshot.key):
                raise Stale
            self.end_demo()
            rewind = self._is_playing_video()
            if rewind:
                self._switch(_Watch("off"))
            self._manager.start(settings)
            if rewind:
                self.use_camera(self._source_name)

    def reopen(self, game_id: int) -> None:
        """Take up a saved game. A video of another game is switched off first."""
        self._manager.saved(game_id)  # A refusal comes before anything is disturbed.
        with self._lock:
            self.end_demo()
            if self._is_playing_video():
                if game_id == self._manager.snapshot.game_id:
                    self._watch.game = None  # It plays on, under the game's new key.
                else:
                    self._switch(_Watch("off"))
            self._manager.reopen(game_id)

    def start_demo(self, spec: AnySpec) -> None:
        if spec.demo is None:
            raise Refused(f"{spec.title} has no demo.")
        settings, script = spec.demo()
        frames = performed(script, self._manager.change_now)
        with self._lock:
            if self._watch.mode != "demo":
                self._was_filming = self._watch.mode == "camera"
            self._switch(_Watch("off"))
            self._manager.start(settings, demo=True)
            self._switch(_Watch("demo", Replay(frames, lambda: True, "demo")))

    def end_demo(self) -> None:
        """Go back to the real game, and to the camera if it was on."""
        with self._lock:
            if self._watch.mode == "demo":
                self.switch_off()
                if self._was_filming:
                    self.use_camera(self._source_name)

    def add_photo(self, picture: Picture) -> None:
        """Score a photo as a turn. It stays on show, so that corners can be placed on it."""
        with self._lock:
            if self._manager.snapshot.session is None or self._watch.mode == "demo":
                raise Refused("Start a game first.")
            if self._watch.mode != "photos" or self._is_outdated(self._watch):
                self._switch(_Watch("photos", game=self._manager.snapshot.key))
            watch = self._watch
            watch.sight = Sight()  # The last photo's outlines could lie on this one's racks.
            watch.picture, watch.pictures_seen, watch.grid = picture, watch.pictures_seen + 1, None
            watch.scored = None
            self._score_photo(watch, picture)

    def add_guests_photo(self, picture: Picture) -> None:
        """Score a phone's photo. Only one that can be used takes over from the host's camera."""
        with self._lock:
            was_filming = self._watch.mode == "camera"
            try:
                self.add_photo(picture)
            except Refused:
                if was_filming and self._watch.mode != "camera":
                    self.use_camera(self._source_name)
                raise

    def place_corners(self, corners: Sequence[tuple[float, float]] | None, shape: Shape) -> None:
        """Fix the board's corners, in shares of the picture's sides.

        None goes back to searching.
        """
        with self._lock:
            watch = self._watch
            if watch.picture is None or self._is_outdated(watch):
                raise Refused("There is no picture to place corners on yet.")
            watch.grid = grid_between(corners, shape, watch.picture) if corners else None
            if watch.mode == "photos":
                self._score_photo(watch, watch.picture)

    def _score_photo(self, watch: _Watch, picture: Picture) -> None:
        """Score a photo, in place of anything that it scored before by other corners."""
        if watch.scored:
            earlier, revision = watch.scored
            with suppress(Stale):  # The game has moved on, so what the photo scored stands.
                self._manager.change(revision, partial(_rewound, to=earlier))
        before = self._manager.snapshot.session
        watcher = self._watcher_of(watch)
        earlier_sight = watcher.sight
        try:
            watcher.see_photo(picture, watch.grid)
        finally:
            if watcher.sight is not earlier_sight:  # It may have refused to look at all.
                watch.sight = watcher.sight
            watch.pictures_seen += 1
        watch.scored = (before, self._manager.snapshot.revision) if before else None

    def _opened(self, name: str, pace: Pace) -> Source:
        if name == PHONE:
            return self.phone.paced_by(pace)
        return open_source(name, lambda: self._manager.snapshot.session is not None, pace)

    def _is_playing_video(self) -> bool:
        watch = self._watch
        has_begun = watch.game is not None or self._manager.snapshot.session is not None
        return is_recording(watch.source) and has_begun

    def _is_outdated(self, watch: _Watch) -> bool:
        """Return whether its pictures are of a game that has since been left or deleted."""
        return watch.game not in (None, self._manager.snapshot.key)

    def _leave_demo(self) -> None:
        if self._watch.mode == "demo":
            self._switch(_Watch("off"))
            self._manager.resume()

    def _switch(self, watch: _Watch) -> None:
        """Change the source. The old thread ends first, so that no frame reaches another game."""
        self._watch.stop.set()
        if self._watch.thread:
            self._watch.thread.join()
        self._manager.forget_seen()
        watch.pictures_seen, self._watch = self._watch.pictures_seen, watch
        if watch.source:
            watch.thread = threading.Thread(target=self._run, args=(watch,), daemon=True)
            watch.thread.start()

    def _watcher_of(self, watch: _Watch) -> Watcher:
        snapshot = self._manager.snapshot
        watched = snapshot.key, snapshot.spec.reads_with(snapshot.session)
        if watch.watcher is None or watch.watched != watched:
            watch.watcher, watch.watched = snapshot.spec.watcher(self._manager), watched
            watch.sight = Sight()
        return watch.watcher

    def _run(self, watch: _Watch) -> None:
        while watch.source and not watch.stop.is_set():
            try:
                if self._is_outdated(watch):  # The video's game was deleted, so it is rewound.
                    watch.picture, watch.source = None, self._opened(self._source_name, watch.pace)
                    watch.game = None
                for frame in steadied(watch.source.frames(watch.stop)):
                    if self._is_outdated(watch):
                        break
                    snapshot = self._manager.snapshot
                    if snapshot.session and watch.mode == "camera" and is_recording(watch.source):
                        watch.game = watch.game or snapshot.key
                    watch.picture, watch.pictures_seen = frame.picture, watch.pictures_seen + 1
                    self._see(watch, frame)
            except VisionError as error:
                watch.picture, watch.failure, watch.has_seen_game = None, str(error), False
            watch.stop.wait(_RETRY_AFTER)

    def _looks_away(self, watch: _Watch) -> bool:
        return watch.mode == "camera" and self._paused_game == self._manager.snapshot.key

    def _see(self, watch: _Watch, frame: Frame) -> None:
        if self._looks_away(watch):
            watch.failure, watch.pace.gap = None, FRAME_GAP
            return
        try:
            watcher = self._watcher_of(watch)
            watcher.see_frame(frame, watch.grid)
            watch.sight = watcher.sight
            watch.failure, watch.pace.gap = None, watcher.sight.frame_gap
            watch.has_seen_game |= not watcher.sight.blind
        except (Refused, VisionError) as error:
            watch.failure = str(error)
        except Exception:  # One odd frame must not end the evening.
            _log.debug("A frame could not be read", exc_info=True)
            watch.failure = "That picture could not be read: move the camera a little."


def _rewound(session: AnySession, to: AnySession) -> AnySession:
    """Return the session with every entry undone that was made since `to`."""
    log = session.log
    for _ in log.entries[len(to.log.entries) :]:
        log = log.undone()
    return replace(to, log=log, disputes=session.disputes)
