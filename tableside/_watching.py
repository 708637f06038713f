"""Refereeing a game for a program, with no page."""

import inspect
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path

import msgspec

from scorekeeper.errors import Refused
from scorekeeper.games import all_games
from scorekeeper.library import Library
from scorekeeper.session.events import Reporter
from scorekeeper.session.manager import SessionManager
from scorekeeper.session.sources import Source, is_recording, is_webcam, open_source
from scorekeeper.session.spec import AnySpec
from scorekeeper.storage.home import home
from scorekeeper.storage.store import Store
from tableside._results import Event
from vision.capture.addresses import may_be_an_address
from vision.capture.video import FRAME_GAP, Frame, Pace, video_frames
from vision.errors import VisionError
from vision.motion.registration import steadied

_SETTLES_IN = 7.0  # seconds for which a video's last frame is held, so that its last move counts
_REOPENS_AFTER, _GIVES_UP_AFTER = 1.0, 60.0  # seconds without a camera that was working


def watched(
    source: str, game: str, players: Sequence[str], settings: Mapping[str, object]
) -> Iterator[Event]:
    library = Library(home())
    specs = {spec.game.name: spec for spec in all_games(library)}
    if (spec := specs.get(game)) is None:
        raise Refused(f"There is no game called {game}: choose from {', '.join(specs)}.")
    if isinstance(name := settings.get("tile_set"), str):  # The page sends a key.
        settings = {**settings, "tile_set": library.workshop.tile_sets.open(name).key}
    pace, reporter, began = Pace(), Reporter(), None
    with closing(SessionManager(Store(None), [spec])) as manager:
        manager.start(_settings(spec, players, settings))
        watcher, events = spec.watcher(manager), reporter.news(manager.snapshot)
        for frame in steadied(_frames(source, pace)):
            began = frame.time if began is None else began
            watcher.see_frame(frame)
            pace.gap = watcher.sight.frame_gap
            for event in events + reporter.news(manager.snapshot):
                yield msgspec.convert(event | {"time": round(frame.time - began, 2)}, Event)
                if event["kind"] == "end":
                    return
            events = []


def _settings(spec: AnySpec, players: Sequence[str], settings: Mapping[str, object]) -> object:
    known = inspect.signature(spec.choices).parameters.keys()
    if unknown := sorted(settings.keys() - known):
        choices = ", ".join(sorted(known - {"players"})) or "none"
        raise Refused(f"{spec.title} has no setting {unknown[0]}: it has {choices}.")
    names = players or [f"Player {number + 1}" for number in range(spec.players.start)]
    try:
        return spec.settings_for(msgspec.convert({"players": names, **settings}, spec.choices))
    except msgspec.ValidationError as error:
        raise Refused(f"Those settings will not do for {spec.title}: {error}.") from error


def _frames(source: str, pace: Pace) -> Iterator[Frame]:
    """Yield a camera's frames as they come, and a video's as fast as they are taken."""
    if is_webcam(source) or (may_be_an_address(source) and not Path(source).is_file()):
        frames = _through_dropouts(open_source(source, lambda: True, pace))
    else:
        frames = video_frames(Path(source).expanduser(), pace)
    for frame in frames:
        yield frame
    for number in range(1, round(_SETTLES_IN / FRAME_GAP)):
        yield Frame(frame.picture, frame.time + number * FRAME_GAP)


def _through_dropouts(camera: Source) -> Iterator[Frame]:
    """Yield a source's frames, opening it again if it is lost for a while."""
    last_seen = None
    while True:
        try:
            for frame in camera.frames(threading.Event()):
                yield frame
                last_seen = time.monotonic()
                if is_recording(camera) and camera.notice:  # It has ended.
                    return
        except VisionError as error:
            if last_seen is None:
                raise
            if time.monotonic() - last_seen > _GIVES_UP_AFTER:
                lasted = f"{_GIVES_UP_AFTER:.0f} seconds"
                raise Refused(f"The camera has sent no picture for {lasted}.") from error
            time.sleep(_REOPENS_AFTER)
