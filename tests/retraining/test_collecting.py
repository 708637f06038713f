"""What a turn's picture is said to show, where the table and the log differ."""

from dataclasses import replace

from referee.core.tile_game import Tile
from referee.games.lingo.settings import Settings
from scorekeeper.layouts.board.closing import closed
from scorekeeper.layouts.board.table import Seen
from scorekeeper.session.evidence import Evidence
from tests.support import across
from webui.services import open_services


def tiles_of(letters):
    return tuple(Tile(square, letter) for square, letter in letters.items())


def close(manager, new=None, gone=(), to_lift=None):
    seen = Seen(
        new=tiles_of(new or {}),
        gone=frozenset(gone),
        photo=Evidence(squares=(0, 0, 9, 9), jpeg=b"jpeg"),
    )

    def step(session):
        notes = replace(session.notes, to_lift=tiles_of(to_lift or {}))
        return closed(replace(session, seen=seen, notes=notes))

    manager.change(manager.snapshot.revision, step)


def said(services):
    examples = services.library.workshop.tile_sets.open("My tiles").examples.all()
    return ["".join(example.labels.rows).replace(".", "") for example in examples]


def test_a_tile_in_the_picture_is_not_called_empty_for_being_out_of_the_game(home):
    with open_services(home) as services:
        services.manager.start(Settings(("Ann", "Bob")))
        close(services.manager, across(4, 3, "CATS"), to_lift=across(0, 0, "XQ"))
        assert said(services) == ["??CATS"]
        close(services.manager, gone=[(4, 6)])
        assert said(services) == ["??CAT?"]


def test_a_game_with_a_lost_ones_number_leaves_its_examples_alone(home):
    for players, word in ((("Ann",), "CAT"), (("Bob",), "DOG")):
        (home / "games.sqlite").unlink(missing_ok=True)
        with open_services(home) as services:
            services.manager.start(Settings(players))
            close(services.manager, across(4, 3, word))
    with open_services(home) as services:
        assert said(services) == ["CAT", "DOG"]
        services.manager.delete(1)
        assert said(services) == ["CAT"]


def test_a_fault_in_collecting_does_not_part_the_game_from_its_file(home, monkeypatch):
    monkeypatch.setattr("scorekeeper.layouts.board.collecting._boards", lambda _: 1 / 0)
    with open_services(home) as services:
        services.manager.start(Settings(("Ann", "Bob")))
        close(services.manager, across(4, 3, "CAT"))
        assert (
            services.manager.snapshot.session.table.laid
            == services.manager.saved(1).session.table.laid
            != {}
        )
