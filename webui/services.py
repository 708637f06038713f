"""All that the page works with."""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from scorekeeper.errors import StoreError
from scorekeeper.evening.evening import Evening
from scorekeeper.games import all_games
from scorekeeper.library import Library
from scorekeeper.retraining.collecting import Collector
from scorekeeper.session.camera_choice import CameraChoice
from scorekeeper.session.camera_loop import CameraLoop
from scorekeeper.session.devices import Devices
from scorekeeper.session.guests import Guests
from scorekeeper.session.manager import SessionManager
from scorekeeper.session.previews import Previews
from scorekeeper.storage.files import make_private
from scorekeeper.storage.pending_writes import sweep_partial_files
from scorekeeper.storage.store import Store
from webui.awake import KeepAwake
from webui.event_token import EventToken
from webui.health import HealthMonitor
from webui.lan_listener import LanListener, local_addresses
from webui.tls_listener import TlsListener

# A restored backup may be open to all. The folder itself is left alone, since it may be anyone's.
_PRIVATE = (
    "games.sqlite*",
    "games-damaged-*",
    "album",
    "decks",
    "themes",
    "tiles",
    "*.pem",
    "*-token",
)


@dataclass(frozen=True)
class Services:
    manager: SessionManager
    camera_loop: CameraLoop
    library: Library
    guests: Guests
    lan: LanListener
    health: HealthMonitor
    store: Store
    camera_choice: CameraChoice
    previews: Previews
    devices: Devices
    tls: TlsListener
    evening: Evening
    event_token: EventToken
    is_closing: threading.Event


@contextmanager
def open_services(
    home: Path, addresses: Callable[[], list[str]] = local_addresses
) -> Iterator[Services]:
    with ExitStack() as cleanup:
        make_private(path for name in _PRIVATE for path in home.glob(name))
        library = Library(home)
        cleanup.callback(library.workshop.close)
        store = cleanup.enter_context(closing(Store(home / "games.sqlite")))
        if store.game_ids():  # With none, the file may only have been moved away for a while.
            with suppress(StoreError):
                library.album.prune(store.all_notes())
        sweep_partial_files(home)
        manager = SessionManager(store, all_games(library), Collector(library.workshop))
        cleanup.callback(manager.close)
        cleanup.enter_context(closing(KeepAwake(manager)))
        camera_loop, guests = CameraLoop(manager), Guests(home / "invitation.json")
        cleanup.callback(camera_loop.switch_off)
        choice = CameraChoice(home / "camera.json", camera_loop)
        previews = cleanup.enter_context(closing(Previews()))
        devices = Devices(home / "devices.json")
        lan = LanListener(guests, devices, addresses)
        tls = cleanup.enter_context(closing(TlsListener(devices, home / "https.pem", addresses)))
        evening = Evening(home, manager)
        chores = choice.pending.catch_up, evening.catch_up, library.theme_rulings.pending.catch_up
        health = HealthMonitor(store, library.album, guests, devices, lan, tls, chores)
        cleanup.callback(health.close)
        cleanup.callback(lan.close)
        cleanup.callback((is_closing := threading.Event()).set)
        yield Services(
            manager,
            camera_loop,
            library,
            guests,
            lan,
            health,
            store,
            choice,
            previews,
            devices,
            tls,
            evening,
            EventToken(home),
            is_closing,
        )
