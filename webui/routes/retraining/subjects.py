"""Routes about one deck or tile set, which answer with all that the page shows of it."""

from collections.abc import Callable
from functools import wraps

from flask import Blueprint, Response

from scorekeeper.retraining.subject import AnySubject, Kind
from scorekeeper.retraining.workshop import Workshop
from webui.present.retraining import present_subject
from webui.routes.exchange import as_json

SUBJECT = "/<any(deck, tiles):kind>/<key>"


def answer(workshop: Workshop, subject: AnySubject, said: str | None = None) -> Response:
    return as_json({**present_subject(workshop.run(subject)), "said": said})


class SubjectRoutes(Blueprint):
    def __init__(self, name: str, workshop: Workshop) -> None:
        super().__init__(name, __name__, url_prefix="/training")
        self._workshop = workshop

    def change(
        self, path: str, only: Kind | None = None
    ) -> Callable[[Callable[..., str | None]], object]:
        """Register a view for a POST to `path` under a subject, or `only` under one kind of them.

        The view is given the subject, and may return a sentence for the page to show.
        """

        def register(view: Callable[..., str | None]) -> object:
            @wraps(view)
            def respond(kind: Kind, key: str, **rest: str) -> Response:
                subject = self._workshop.subject(kind, key)
                return answer(self._workshop, subject, view(subject, **rest))

            prefix = f"/<any({only}):kind>/<key>" if only else SUBJECT
            return self.post(prefix + path)(respond)

        return register
