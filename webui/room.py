"""All that the page works with."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from scorekeeper.games import all_games
from scorekeeper.guests import Guests
from scorekeeper.lookout import Lookout
from scorekeeper.retraining.collecting import Collector
from scorekeeper.shelf import Shelf
from scorekeeper.store import Store
from scorekeeper.table import Table
from webui.door import Door, local_addresses


@dataclass(frozen=True)
class Room:
    table: Table
    lookout: Lookout
    shelf: Shelf
    guests: Guests
    door: Door


@contextmanager
def open_room(home: Path, addresses: Callable[[], list[str]] = local_addresses) -> Iterator[Room]:
    with ExitStack() as cleanup:
        shelf = Shelf(home)
        cleanup.callback(shelf.workshop.close)
        table = cleanup.enter_context(
            closing(
                Table(Store(home / "games.sqlite"), all_games(shelf), Collector(shelf.workshop))
            )
        )
        lookout, guests = Lookout(table), Guests(home / "invitation.json")
        cleanup.callback(lookout.switch_off)
        yield Room(
            table, lookout, shelf, guests, cleanup.enter_context(closing(Door(guests, addresses)))
        )
