"""Training, its report, and changing the model in use."""

import msgspec
from flask import Blueprint, Response, request, send_from_directory

from scorekeeper.retraining.subject import Kind
from webui.present.retraining import present_run
from webui.routes.exchange import as_json, body, file_label
from webui.routes.retraining.subjects import SUBJECT, answer
from webui.services import Services


class _Start(msgspec.Struct):
    afresh: bool = False


def routes(services: Services) -> Blueprint:
    routes, workshop = Blueprint("models", __name__), services.library.workshop

    @routes.get(f"{SUBJECT}/run")
    def progress(kind: Kind, key: str) -> Response:
        return as_json(present_run(workshop.run(workshop.subject(kind, key))))

    @routes.post(f"{SUBJECT}/train")
    def train(kind: Kind, key: str) -> Response:
        subject = workshop.subject(kind, key)
        workshop.run(subject).start(afresh=body(_Start).afresh)
        return answer(services, subject)

    @routes.post(f"{SUBJECT}/cancel")
    def cancel(kind: Kind, key: str) -> Response:
        subject = workshop.subject(kind, key)
        workshop.run(subject).cancel()
        return answer(services, subject)

    @routes.post(f"{SUBJECT}/roll-back")
    def roll_back(kind: Kind, key: str) -> Response:
        subject = workshop.subject(kind, key)
        subject.versions.roll_back()
        return answer(services, subject)

    @routes.post(f"{SUBJECT}/put-back")
    def put_back(kind: Kind, key: str) -> Response:
        subject = workshop.subject(kind, key)
        subject.versions.put_back()
        return answer(services, subject)

    @routes.get(f"{SUBJECT}/misses/<file>")
    def miss(kind: Kind, key: str, file: str) -> Response:
        return send_from_directory(workshop.subject(kind, key).examples.misses.resolve(), file)

    @routes.post("/deck/<key>/detector")
    def bring_in(key: str) -> Response:
        deck = workshop.deck(key)
        workshop.bring_in(deck, request.get_data(), file_label())
        return answer(services, deck)

    return routes
