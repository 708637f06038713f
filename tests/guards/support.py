import io
import tracemalloc
from contextlib import contextmanager
from types import SimpleNamespace

from hypothesis import HealthCheck, settings
from werkzeug.routing import AnyConverter


def seeded(examples):
    """The same examples in every run. Raise the number to fuzz."""
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def every_route(app):
    """Each method and path, with 1 for whatever the path names."""
    for rule in app.url_map.iter_rules():
        values = {
            name: min(kind.items) if isinstance(kind, AnyConverter) else 1
            for name, kind in rule._converters.items()
        }
        for method in sorted(rule.methods):
            yield method, rule.build(values)[1]


def walk(app, client, **options):
    """The answer of every route there is."""
    return {(how, path): client.open(path, method=how, **options) for how, path in every_route(app)}


def statuses(app, client, **options):
    return {answer.status_code for answer in walk(app, client, **options).values()}


class Endless(io.RawIOBase):
    """A request's body, which counts what is read of it."""

    taken = 0

    def readinto(self, buffer):
        self.taken += len(buffer)
        return len(buffer)

    def claiming(self, length):
        return {"environ_overrides": {"wsgi.input": self, "CONTENT_LENGTH": str(length)}}


@contextmanager
def memory():
    """Afterwards `peak` is the most bytes that Python and NumPy held at once."""
    used = SimpleNamespace(peak=None)
    tracemalloc.start()
    try:
        yield used
        used.peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
