from tests.retraining.fixtures import tiles, trainer, workshop  # noqa: F401
