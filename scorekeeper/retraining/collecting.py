"""Play makes the data: each picture that a move keeps as evidence becomes an example."""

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
    """Examples follow the log: a correction relabels them, and Undo or deleting drops them."""

    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop

    def changed(self, game: str, spec: AnySpec, before: AnySession, after: AnySession) -> None:
        with never_in_the_way():
            spec.keep_examples(game_source(game), before, after)

    def deleted(self, game: str) -> None:
        for subject in self._workshop.subjects():
            with never_in_the_way():
                subject.examples.drop_source(game_source(game))


@contextmanager
def never_in_the_way() -> Iterator[None]:
    try:
        yield
    except Refused as error:
        _log.warning("An example was not kept. %s", error)
    except Exception:  # The move is saved by now, so it has to reach the page too.
        _log.exception("An example was not kept")
