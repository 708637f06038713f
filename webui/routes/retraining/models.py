"""Training, its report, and changing the model in use."""

import msgspec
from flask import Blueprint, Response, request, send_from_directory

from scorekeeper.retraining.subject import AnySubject, Kind
from scorekeeper.retraining.trainable_deck import TrainableDeck
from webui.present.retraining import present_run
from webui.routes.exchange import as_json, body, file_label
from webui.routes.retraining.subjects import SUBJECT, SubjectRoutes
from webui.services import Services


class _Start(msgspec.Struct):
    afresh: bool = False


def routes(services: Services) -> Blueprint:
    workshop = services.library.workshop
    routes = SubjectRoutes("models", workshop)

    @routes.get(f"{SUBJECT}/run")
    def progress(kind: Kind, key: str) -> Response:
        return as_json(present_run(workshop.run(workshop.subject(kind, key))))

    @routes.change("/train")
    def train(subject: AnySubject) -> None:
        workshop.run(subject).start(afresh=body(_Start).afresh)

    @routes.change("/cancel")
    def cancel(subject: AnySubject) -> None:
        workshop.run(subject).cancel()

    @routes.change("/roll-back")
    def roll_back(subject: AnySubject) -> None:
        subject.versions.roll_back()

    @routes.change("/put-back")
    def put_back(subject: AnySubject) -> None:
        subject.versions.put_back()

    @routes.get(f"{SUBJECT}/misses/<file>")
    def miss(kind: Kind, key: str, file: str) -> Response:
        return send_from_directory(workshop.subject(kind, key).examples.misses.resolve(), file)

    @routes.change("/detector", only="deck")
    def bring_in(deck: TrainableDeck) -> None:
        workshop.bring_in(deck, request.get_data(), file_label())

    return routes
