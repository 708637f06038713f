"""Refereeing a game for a program, with no page."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import get_type_hints

import msgspec

from scorekeeper.errors import Refused
from scorekeeper.games import all_games
from scorekeeper.library import Library
from scorekeeper.session.events import Reporter
from scorekeeper.session.manager import SessionManager
from scorekeeper.session.sources import is_recording, is_webcam, open_source
from scorekeeper.session.spec import AnySpec
from scorekeeper.storage.home import home
from scorekeeper.storage.store import Store
from tableside._results import Event
from vision.capture.addresses import may_be_an_address
from vision.capture.video import FRAME_GAP, Frame, Pace, video_frames
from vision.motion.registration import steadied

_SETTLES_IN = 7.0  # seconds for which a video's last frame is held, so that its last move counts


def watched(
    source: str, game: str, players: Sequence[str], settings: Mapping[str, object]
) -> Iterator[Event]:
    specs = {spec.game.name: spec for spec in all_games(Library(home()))}
    if (spec := specs.get(game)) is None:
        raise Refused(f"There is no game called {game}: choose from {', '.join(specs)}.")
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
    known = get_type_hints(spec.choices).keys()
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
        camera = open_source(source, lambda: True, pace)
        for frame in camera.frames(threading.Event()):
            yield frame
            if is_recording(camera) and camera.notice:  # It has ended.
                break
    else:
        for frame in video_frames(Path(source).expanduser(), pace):
            yield frame
    for number in range(1, round(_SETTLES_IN / FRAME_GAP)):
        yield Frame(frame.picture, frame.time + number * FRAME_GAP)
