"""`score turn*.jpg` follows the game's order, and an order typed on purpose is kept."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from tableside._cli import main

TWELVE = list(range(1, 13))
BY_BYTES = [1, 10, 11, 12, *range(2, 10)]
WITHOUT_PUNCTUATION = [10, 11, 12, *range(1, 10)]


@pytest.fixture
def score(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def score(names, also=()):
        for name in (*names, *also):
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).touch()
        done = CliRunner().invoke(main, ["score", "--json", *names])
        files = [Path(json.loads(line)["file"]).as_posix() for line in done.stdout.splitlines()]
        return files, done.stderr

    return score


def turns(numbers, pattern="turn{}.jpg"):
    return [pattern.format(number) for number in numbers]


@pytest.mark.parametrize("order", [BY_BYTES, WITHOUT_PUNCTUATION])
@pytest.mark.parametrize("pattern", ["turn{}.jpg", "{}.png", "2024 Noël/g1-{}.jpg", "t{}/top.jpg"])
def test_a_shells_order_becomes_the_games(score, order, pattern):
    assert score(turns(order, pattern)) == (turns(TWELVE, pattern), "")


def test_names_may_differ_in_more_than_their_numbers(score):
    names = {n: f"{'tT'[n % 2]}urn{n}_{'owl' if n % 3 else 'fox'}.jpg" for n in TWELVE}
    assert score([names[n] for n in WITHOUT_PUNCTUATION])[0] == list(names.values())


def test_photos_typed_around_a_wildcard_keep_their_places(score):
    files, _ = score(["z-start.jpg", *turns(BY_BYTES), "end.jpg"])
    assert files == ["z-start.jpg", *turns(TWELVE), "end.jpg"]


def test_a_short_series_is_a_shells_if_it_is_all_that_the_wildcard_finds(score):
    assert score(turns([100, 101, 98, 99]))[0] == turns([98, 99, 100, 101])


@pytest.mark.parametrize(
    "order", [TWELVE[::-1], [*TWELVE[:9], 11, 10, 12], [1, 1, *BY_BYTES[1:]], [2, 10, 1]]
)
def test_an_order_that_no_shell_gives_is_kept(score, order):
    assert score(turns(order)) == (turns(order), "")


@pytest.mark.parametrize("order", [[10, 9], [1, 10, 2], [1, 10, 2, 3]])
def test_a_few_that_may_have_been_typed_are_kept_with_a_warning(score, order):
    files, warning = score(turns(order), also=turns(TWELVE))
    assert (files, "in quotes" in warning) == (turns(order), True)
