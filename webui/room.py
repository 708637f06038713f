"""All that the page works with."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from scorekeeper.errors import StoreError
from scorekeeper.files import make_private
from scorekeeper.games import all_games
from scorekeeper.guests import Guests
from scorekeeper.lookout import Lookout
from scorekeeper.retraining.collecting import Collector
from scorekeeper.shelf import Shelf
from scorekeeper.spool import sweep_partial_files
from scorekeeper.store import Store
from scorekeeper.table import Table
from webui.awake import KeepAwake
from webui.caretaker import Caretaker
from webui.door import Door, local_addresses

# A restored backup may be open to all. The folder itself is left alone, since it may be anyone's.
_PRIVATE = ("games.sqlite*", "games-damaged-*", "album", "decks", "themes", "tiles")


@dataclass(frozen=True)
class Room:
    table: Table
    lookout: Lookout
    shelf: Shelf
    guests: Guests
    door: Door
    caretaker: Caretaker
    store: Store


@contextmanager
def open_room(home: Path, addresses: Callable[[], list[str]] = local_addresses) -> Iterator[Room]:
    with ExitStack() as cleanup:
        make_private(path for name in _PRIVATE for path in home.glob(name))
        shelf = Shelf(home)
        cleanup.callback(shelf.workshop.close)
        store = cleanup.enter_context(closing(Store(home / "games.sqlite")))
        if store.game_ids():  # With none, the file may only have been moved away for a while.
            with suppress(StoreError):
                shelf.album.prune(store.all_notes())
        sweep_partial_files(home)
        table = Table(store, all_games(shelf), Collector(shelf.workshop))
        cleanup.callback(table.close)
        cleanup.enter_context(closing(KeepAwake(table)))
        lookout, guests = Lookout(table), Guests(home / "invitation.json")
        cleanup.callback(lookout.switch_off)
        door = Door(guests, addresses)
        caretaker = cleanup.enter_context(closing(Caretaker(store, shelf.album, guests, door)))
        cleanup.callback(door.close)
        yield Room(table, lookout, shelf, guests, door, caretaker, store)
