"""A demo: frames for the camera, and between them the taps of its made-up players."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypeAlias

from scorekeeper.errors import Refused
from scorekeeper.session.game_session import AnySession
from vision.capture.video import Frame

Tap: TypeAlias = Callable[[Any], AnySession]  # from a session to the next
Script: TypeAlias = Iterator[Frame | Tap]


def performed(script: Script, tap: Callable[[Tap], object]) -> Iterator[Frame]:
    """Yield a script's frames, and make each tap when its moment comes."""
    for part in script:
        if isinstance(part, Frame):
            yield part
        else:
            with suppress(Refused):  # Whoever is watching may have pressed buttons too.
                tap(part)
