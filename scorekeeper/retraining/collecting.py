"""Collecting examples during play, from the pictures that moves keep as evidence."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from scorekeeper.errors import Refused
from scorekeeper.retraining.examples import game_source
from scorekeeper.retraining.workshop import Workshop
from scorekeeper.session.game_session import AnySession
from scorekeeper.session.spec import AnySpec

_log = logging.getLogger(__name__)


class Collector:
    """Keeps examples in step with the log: corrections relabel them, and Undo or deleting drops."""

    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop

    def changed(self, game: str, spec: AnySpec, before: AnySession, after: AnySession) -> None:
        with logging_failures():
            spec.on_saved(game_source(game), before, after)

    def deleted(self, game: str) -> None:
        for subject in self._workshop.subjects():
            with logging_failures():
                subject.examples.drop_source(game_source(game))


@contextmanager
def logging_failures() -> Iterator[None]:
    """Log any error in keeping an example, and let the caller go on."""
    try:
        yield
    except Refused as error:
        _log.warning("An example was not kept. %s", error)
    except Exception:  # The move is saved by now, so it has to reach the page too.
        _log.exception("An example was not kept")
