"""The Training screen. All of it is for the host alone, since examples show the table."""

from flask import Blueprint

from webui.routes.retraining import examples, models, tile_sets
from webui.services import Services


def routes(services: Services) -> Blueprint:
    routes = Blueprint("retraining", __name__)
    for part in (tile_sets, examples, models):
        routes.register_blueprint(part.routes(services))
    return routes
