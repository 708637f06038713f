import io
import json
import tracemalloc
import zipfile
from contextlib import contextmanager
from copy import deepcopy
from types import SimpleNamespace

from hypothesis import HealthCheck, settings
from werkzeug.routing import AnyConverter

_ODD = (
    *(None, True, False, 0.5, 1e308, [], [[]], [0] * 99, {}),
    *(-(10**9), -1, 0, 1, 2, 7, 99, 10**7, 2**63, 10**30),
    *(
        "",
        " ",
        "?",
        "*",
        "A",
        "AS",
        "../../x",
        "\0",
        "\ud800",
        "<b>",
        "x" * 999,
        "0001-01-01 00:00:00",
    ),
)


def seeded(examples):
    """The same examples in every run. Raise the number to fuzz."""
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def every_route(app, key="Starter"):
    """Each method and path, with the built-in deck, or else 1, for whatever the path names."""
    for rule in app.url_map.iter_rules():
        values = {
            name: min(kind.items) if isinstance(kind, AnyConverter) else {"key": key}.get(name, 1)
            for name, kind in rule._converters.items()
        }
        for method in sorted(rule.methods):
            yield method, rule.build(values)[1]


def walk(app, client, key="Starter", **options):
    """The answer of every route there is."""
    routes = every_route(app, key)
    return {(how, path): client.open(path, method=how, **options) for how, path in routes}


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


def members_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rezipped(data, changes):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in (members_of(data) | changes).items():
            archive.writestr(name, content)
    return file.getvalue()


def places_in(value):
    """Each list or object in some JSON, with each of its keys."""
    keys = value if isinstance(value, dict) else range(len(value) if type(value) is list else 0)
    for key in keys:
        yield value, key
        yield from places_in(value[key])


def mangled(text, rng):
    """The JSON with one to three values dropped, doubled, swapped or replaced."""
    whole = json.loads(text)
    for _ in range(rng.choice([1, 1, 2, 3])):
        places = list(places_in(whole))
        (holder, key), (other, its_key) = rng.choice(places), rng.choice(places)
        how, alike = rng.random(), [one for one in _ODD if type(one) is type(holder[key])]
        if how < 0.15:
            del holder[key]
        elif how < 0.25 and isinstance(holder, list):
            holder.insert(key, deepcopy(holder[key]))
        elif how < 0.4:
            holder[key] = deepcopy(other[its_key])
        else:
            holder[key] = deepcopy(rng.choice(alike if alike and how < 0.9 else _ODD))
    return json.dumps(whole)


def scratched(data, rng):
    """With a few bytes changed, mostly in the zip's directory at the end."""
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        data[rng.choice([rng.randrange(len(data)), -rng.randint(1, 450)])] = rng.randrange(256)
    return bytes(data)
