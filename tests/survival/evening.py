"""What people do while the program may be killed.

`look` gives all that one pastime has saved. `step` gives something to do, and what `look` must
give once that is acknowledged. It writes in `folder`, and is killed within `seconds`.
"""

from functools import cache, partial

from scorekeeper.library import Library
from scorekeeper.retraining.versions import Versions
from tests.decks import tables
from tests.retraining.support import A_TO_Z, add_tiles, models_naming
from tests.support import across, letters_in, photograph, turns_in
from tests.survival.program import words_in
from vision.capture.photos import as_jpeg


@cache
def _first_turn():
    return as_jpeg(photograph(across(4, 3, "CAT")))


@cache
def _card(number):
    return as_jpeg(tables.photograph([tables.card(number, number + 9)], span=16, size=(400, 300)))


class Play:
    """Seen as the number of games, this one's turns, and the word that is being laid."""

    seconds = 0.3

    def __init__(self, home):
        self.folder = home

    def look(self, program):
        state = program.ask("state")
        if not state["game"]:
            return 0, (), ""
        for turn in turns_in(state):
            if turn["photo"] is not None:
                assert program.ask(f"evidence/{turn['photo']}").endswith(b"\xff\xd9")
        return state["game"]["id"], tuple(words_in(state)), letters_in(state)

    def step(self, program, rng, now):
        games, turns, laid = now
        if laid:
            return partial(program.command, "Done"), (games, (*turns, laid), "")
        if not games or len(turns) == 9:
            return program.start_game, (games + 1, (), "")
        if games == 1 and not turns:  # Later games would take its tiles for leftovers.
            return partial(program.ask, "photo", _first_turn()), (games, ("CAT",), "")
        if turns and not turns[-1]:
            return partial(program.command, "Undo"), (games, turns[:-1], "")
        if rng.random() < 0.3:
            return partial(program.command, "PassTurn"), (games, (*turns, ""), "")
        word = "".join(rng.choices(A_TO_Z, k=2))
        place = {"square": [len(turns), 0], "direction": "across"}
        return partial(program.command, "TypeWord", text=word, **place), (games, turns, word)


class Teaching:
    """Seen as the names of a deck's pictures."""

    seconds = 0.6

    def __init__(self, home):
        self.folder, self._decks = home / "decks", Library(home).decks
        self._decks.save(self._decks.to_teach("Ours", 1))
        self._deck = f"decks/{self._decks.entry('Ours').key}"

    def look(self, program):
        assert [entry.error for entry in self._decks.entries()] == [None, None]
        return tuple(picture["name"] for picture in program.ask(self._deck)["gallery"])

    def step(self, program, rng, now):
        name = f"card {rng.getrandbits(40)}"
        if len(now) < 2 or rng.random() < 0.1:
            return partial(self._teach, program, rng.randint(1, 2), name), (*now, name)
        if len(now) > 3:
            return partial(self._edit_first, program, do="Remove"), now[1:]
        return partial(self._edit_first, program, do="Name", name=name), (name, *now[1:])

    def _teach(self, program, card, name):
        still = program.ask("stills/photo", _card(card))["still"]
        program.ask(f"{self._deck}/teach", {"still": still, "name": name})

    def _edit_first(self, program, **edit):
        first = program.ask(self._deck)["gallery"][0]["id"]
        program.ask(f"{self._deck}/edit", {"edit": {"id": first, **edit}})


class Tuning:
    """What goes with training. Seen as a tile's label, and whether a retrained model is in use."""

    seconds = 0.2

    def __init__(self, home):
        self._set = tile_set_with_a_model(home, "Tuned", A_TO_Z)
        self.folder = self._set.folder
        self._route = f"training/tiles/{self._set.key}"
        self._example = self._set.examples.all()[0].id

    def look(self, program):
        shown = program.ask(self._route)
        assert [example["problem"] for example in shown["examples"]] == [None] * 3
        assert self._set.models().letters.symbols
        (rows,) = (e["rows"] for e in shown["examples"] if e["id"] == self._example)
        return rows[1][1], shown["mayRollBack"]

    def step(self, program, rng, now):
        letter, in_use = now
        if rng.random() < 0.5:
            route = f"{self._route}/{'roll-back' if in_use else 'put-back'}"
            return partial(program.ask, route, b"{}"), (letter, not in_use)
        fix = {"square": [1, 1], "symbol": rng.choice(A_TO_Z.replace(letter, ""))}
        route = f"{self._route}/examples/{self._example}/fix"
        return partial(program.ask, route, fix), (fix["symbol"], in_use)


def tile_set_with_a_model(home, name, naming):
    tile_set = add_tiles(Library(home).workshop.tile_sets.create(name))
    Versions(tile_set.folder).adopt(models_naming(naming, home / "candidate"), None, (), False)
    return tile_set
