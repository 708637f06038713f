"""What a turn's picture is said to show, where the table and the log differ."""

from dataclasses import replace

from referee.lingo.actions import Tile
from referee.lingo.settings import Settings
from scorekeeper.evidence import Evidence
from scorekeeper.lingo.closing import closed
from scorekeeper.lingo.sitting import Seen
from tests.support import across
from webui.room import open_room


def tiles_of(letters):
    return tuple(Tile(square, letter) for square, letter in letters.items())


def close(table, new=None, gone=(), to_lift=None):
    seen = Seen(
        new=tiles_of(new or {}),
        gone=frozenset(gone),
        photo=Evidence(squares=(0, 0, 9, 9), jpeg=b"jpeg"),
    )

    def step(sitting):
        notes = replace(sitting.notes, to_lift=tiles_of(to_lift or {}))
        return closed(replace(sitting, seen=seen, notes=notes))

    table.change(table.snapshot.revision, step)


def said(room):
    examples = room.shelf.workshop.tile_sets.open("My tiles").examples.all()
    return ["".join(example.labels.rows).replace(".", "") for example in examples]


def test_a_tile_in_the_picture_is_not_called_empty_for_being_out_of_the_game(home):
    with open_room(home) as room:
        room.table.start(Settings(("Ann", "Bob")))
        close(room.table, across(4, 3, "CATS"), to_lift=across(0, 0, "XQ"))
        assert said(room) == ["??CATS"]
        close(room.table, gone=[(4, 6)])
        assert said(room) == ["??CAT?"]


def test_a_game_with_a_lost_ones_number_leaves_its_examples_alone(home):
    for players, word in ((("Ann",), "CAT"), (("Bob",), "DOG")):
        (home / "games.sqlite").unlink(missing_ok=True)
        with open_room(home) as room:
            room.table.start(Settings(players))
            close(room.table, across(4, 3, word))
    with open_room(home) as room:
        assert said(room) == ["CAT", "DOG"]
        room.table.delete(1)
        assert said(room) == ["CAT"]


def test_a_fault_in_collecting_does_not_part_the_game_from_its_file(home, monkeypatch):
    monkeypatch.setattr("scorekeeper.retraining.collecting._boards", lambda _: 1 / 0)
    with open_room(home) as room:
        room.table.start(Settings(("Ann", "Bob")))
        close(room.table, across(4, 3, "CAT"))
        assert room.table.snapshot.sitting.laid == room.table.saved(1).sitting.laid != {}
