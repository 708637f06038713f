"""What `tableside doctor` looks at. It changes nothing that is saved, and uses no network."""

import os
import platform
import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from wakepy import keep

from scorekeeper.retraining import extra
from scorekeeper.session.devices import Devices
from scorekeeper.session.sources import is_webcam, open_source
from scorekeeper.storage.database import uri_of
from scorekeeper.storage.schema import FORMAT_VERSION
from scorekeeper.themes import download as judge
from vision.capture.camera import ask_for_camera
from vision.capture.phone import PHONE
from vision.capture.video import NO_FFMPEG, Pace, has_ffmpeg
from vision.capture.webcams import list_webcams
from vision.cards.indexed.models import load_face_models
from vision.cards.taught.models import load_card_models
from vision.errors import VisionError
from vision.people import load_counter
from vision.tiles.models import load_accents, load_models
from webui.lan_listener import local_addresses

_LITTLE_ROOM = 500 * 10**6  # bytes
_SHIPPED = {
    "tiles": load_models,
    "accents": load_accents,
    "taught decks": load_card_models,
    "playing cards and Uno": load_face_models,
    "counting people": load_counter,
}


@dataclass(frozen=True)
class Finding:
    topic: Literal["system", "cameras", "models", "storage", "network"]
    state: Literal["ok", "note", "problem"]  # games can be played despite a note
    text: str


def findings(home: Path, camera: str | None) -> Iterator[Finding]:
    system = f"Python {platform.python_version()} on {platform.platform(terse=True)}"
    yield Finding("system", "ok", f"Tableside {version('tableside')}, {system}.")
    yield _staying_awake()
    if not has_ffmpeg():
        yield Finding("cameras", "note", NO_FFMPEG)
    if (camera := camera and camera.strip()) != PHONE:
        yield from _cameras(camera)
    yield from _phone_camera(home, is_named=camera == PHONE)
    yield from _models(home)
    yield _folder(home)
    yield _saved_games(home / "games.sqlite")
    yield _network(local_addresses())


def _staying_awake() -> Finding:
    with keep.presenting(on_fail="pass") as mode:
        if mode.active:
            return Finding("system", "ok", "This computer is kept awake during a game.")
    cure = "turn off sleep in its settings before a game"
    return Finding("system", "note", f"This computer cannot be kept awake: {cure}.")


def _cameras(named: str | None) -> Iterator[Finding]:
    """Try the named source, or each webcam. An address may hold a password, so none is shown."""
    if named is None or is_webcam(named):
        ask_for_camera()
    if named is None:
        sources = {webcam.source: webcam.name for webcam in list_webcams()}
    else:
        sources = {named: f"Camera {named}" if named.isdecimal() else "That source"}
    failures = []
    for source, which in sources.items():
        try:
            height, width = _picture_size(source)
        except VisionError as error:
            failures.append(str(error))
        else:
            yield Finding("cameras", "ok", f"{which} gives pictures of {width} by {height}.")
    if named is not None and failures:
        yield Finding("cameras", "problem", failures[0])
    elif len(failures) == len(sources):
        why = failures[0] if failures else "No webcam is plugged in."
        yield Finding("cameras", "note", f"{why} A phone, photos and taps work without one.")


def _phone_camera(home: Path, is_named: bool) -> Iterator[Finding]:
    paired = Devices(home / "devices.json").paired("camera")
    if is_named and not paired:
        yield Finding("cameras", "problem", "No phone is paired: press Camera on the page.")
    for phone in paired:
        counts = ", ".join(f"{number:,} {fault}" for fault, number in sorted(phone.dropped.items()))
        text = (
            f"A phone is paired as the camera ({phone.name}). Frames dropped: {counts or 'none'}."
        )
        yield Finding("cameras", "note" if counts else "ok", text)


def _picture_size(name: str) -> tuple[int, ...]:
    stop = threading.Event()
    frames = open_source(name, lambda: True, Pace()).frames(stop)
    size = next(frames).picture.shape[:2]
    stop.set()
    for _ in frames:  # Running it to its end frees the device.
        pass
    return size


def _models(home: Path) -> Iterator[Finding]:
    for what, load in _SHIPPED.items():
        try:
            load()
            yield Finding("models", "ok", f"The models for {what} load.")
        except VisionError as error:
            yield Finding("models", "problem", str(error))
    if judge.MODEL.is_intact(judge.named_folder() or home / "judge"):
        yield Finding("models", "ok", "The theme judge is here.")
    else:
        yield Finding(
            "models", "note", "The theme judge is missing or damaged: the page offers it."
        )
    if extra.is_installed():
        yield Finding("models", "ok", "Retraining is installed.")
    else:
        yield Finding("models", "note", extra.ADVICE)


def _folder(home: Path) -> Finding:
    nearest = next(path for path in (home, *home.absolute().parents) if os.path.exists(path))
    try:
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as trial:
            trial.write(b".")
        free = shutil.disk_usage(nearest).free
    except OSError as error:
        cure = "free some space, allow writing, or name another folder in TABLESIDE_HOME"
        return Finding(
            "storage", "problem", f"{home} cannot be written ({error.strerror}): {cure}."
        )
    used = _size(Path(folder, name) for folder, _, names in os.walk(home) for name in names)
    text = f"{home} holds {used / 1e6:,.0f} MB, and its disk has {free / 1e6:,.0f} MB free."
    if free < _LITTLE_ROOM:
        return Finding("storage", "note", f"{text} Free some more before game night.")
    return Finding("storage", "ok", text)


def _size(files: Iterable[Path]) -> int:
    return sum(file.stat().st_size for file in files if os.path.isfile(file))


def _saved_games(path: Path) -> Finding:
    if not os.path.exists(path):
        return Finding("storage", "ok", "No game has been saved yet.")
    address = f"{uri_of(path.absolute())}?mode=ro"
    try:
        with closing(sqlite3.connect(address, 0.5, uri=True)) as db:
            if db.execute("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION:
                return Finding("storage", "problem", f"{path} needs a newer Tableside: update.")
            if db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",):
                (games,) = db.execute("SELECT count(*) FROM games").fetchone()
                return Finding("storage", "ok", f"The saved games are sound: {games} in all.")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return Finding("storage", "note", "Tableside is running, and has the saved games open.")
        if error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK:
            return Finding("storage", "note", "A save was cut short: the next start tidies it up.")
    cure = "the next start keeps a copy, and rescues what it can"
    return Finding("storage", "problem", f"{path} is damaged or locked: {cure}.")


def _network(addresses: list[str]) -> Finding:
    if not addresses:
        return Finding("network", "note", "On no local network: for phones, join their Wi-Fi.")
    others = f" (or else {', '.join(addresses[1:])})" if addresses[1:] else ""
    return Finding("network", "ok", f"Invited phones would come in at {addresses[0]}{others}.")
