"""Does the rounds while a game goes on: tries the disk again, and notices sleep and lost Wi-Fi."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from scorekeeper.session.devices import SECURE_ROLES, Devices
from scorekeeper.session.guests import Guests
from scorekeeper.storage.album import Album
from scorekeeper.storage.store import ASK_EVERY, Store
from webui.lan_listener import LanListener
from webui.tls_listener import TlsListener

_EVERY = 2.0  # seconds
_ASLEEP = 60  # seconds between two rounds
_WAKING_IS_NEWS_FOR = 60  # rounds
_log = logging.getLogger(__name__)

_WOKE = (
    "This computer was asleep, or its clock was changed. The game is as it was:"
    " check that it matches the table."
)
_LEFT_NETWORK = (
    "Phones cannot reach this computer, which has left the network where they were invited."
    " Join it again, or press Phones for a new code. The game goes on here."
)
_PAIRED_ELSEWHERE = (
    "The paired phone cannot reach this computer, which has left the network where they met."
    " Join it again, or pair the phone anew."
)
_PORT_TAKEN = (
    "The paired phone cannot get in, since another program has the port that it knows."
    " Close any other Tableside, or pair the phone anew."
)
_PAIRINGS_UNSAVED = (
    "The list of paired devices cannot be saved yet. If Tableside is started again first, check it."
)
_STILL_INVITED = (
    "The invitation is withdrawn, but its file cannot be deleted yet."
    " If Tableside is started again first, withdraw it again."
)
_PICTURES_LOST = (
    "More photos were waiting for the disk than memory holds, so the oldest of them are lost."
    " Every move is kept."
)
_UNSAVED = "The game goes on, but is not being saved."


@dataclass(frozen=True)
class Trouble:
    text: str
    is_over: bool = False  # so it is only news, and may be put away
    offers_room: bool = False  # whether it asks about deleting old photos


class HealthMonitor:
    def __init__(
        self,
        store: Store,
        album: Album,
        guests: Guests,
        devices: Devices,
        lan: LanListener,
        tls: TlsListener,
        chores: Sequence[Callable[[], None]] = (),  # more to do in each round
        clock: Callable[[], float] = time.time,  # The monotonic one sleeps too, but not on Windows.
    ) -> None:
        self._store, self._guests, self._lan, self._clock = store, guests, lan, clock
        self._album, self._pending = album, (album.pending, guests.pending)
        self._devices, self._tls, self._chores = devices, tls, chores
        self._last_round, self._rounds_awake = clock(), _WAKING_IS_NEWS_FOR
        self._lost_addresses: set[str] = set()
        self._is_shut_out = False
        self._lock, self._stop = threading.Lock(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="health", daemon=True)
        self._thread.start()

    @property
    def is_unsaved(self) -> bool:
        return self._store.problem is not None or self._album.pending.is_behind

    def troubles(self, is_host: bool) -> list[Trouble]:
        """A guest is told nothing of this computer's files."""
        problem, invitation = self._store.problem, self._guests.invitation
        if not is_host:
            return [Trouble(f"{_UNSAVED} The shared screen says why.")] if problem else []
        found = []
        if problem:
            advice = "Keep Tableside open, and it will save everything as soon as it can."
            found.append(Trouble(f"{_UNSAVED} {problem} {advice}"))
        if invitation and invitation.address in self._lost_addresses:
            found.append(Trouble(_LEFT_NETWORK))
        if self._paired_address() in self._lost_addresses:
            found.append(Trouble(_PAIRED_ELSEWHERE))
        elif self._is_shut_out:
            found.append(Trouble(_PORT_TAKEN))
        if self._devices.pending.is_behind:
            found.append(Trouble(_PAIRINGS_UNSAVED))
        if invitation is None and self._guests.pending.is_behind:
            found.append(Trouble(_STILL_INVITED))
        woke = _WOKE if self._rounds_awake < _WAKING_IS_NEWS_FOR else None
        if self._store.is_crowded:
            size = self._store.picture_bytes // ASK_EVERY * ASK_EVERY // 10**6
            text = f"The photos of your games now take over {size:,} MB. Delete the oldest?"
            found.append(Trouble(text, is_over=True, offers_room=True))
        lost = _PICTURES_LOST if self._store.pictures_lost else None
        news = self._store.news, self._guests.news, self._devices.news, lost, woke
        return found + [Trouble(text, is_over=True) for text in news if text]

    def do_round(self) -> None:
        with self._lock:
            slept = abs(self._clock() - self._last_round) > _ASLEEP
            self._rounds_awake = 0 if slept else self._rounds_awake + 1
            try:
                self._catch_up()
                self._check_network()
            finally:
                self._last_round = self._clock()

    def close(self) -> None:
        self._stop.set()
        self._thread.join()
        self._catch_up()

    def _catch_up(self) -> None:
        for pending in self._pending:
            pending.catch_up()
        self._store.catch_up()
        self._devices.catch_up()
        self._tls.tend()
        for chore in self._chores:
            chore()

    def _check_network(self) -> None:
        """A listener is never moved unasked, since the new network may be a café's."""
        invitation = self._guests.invitation
        in_use = {
            *filter(None, (invitation.address if invitation else None, self._paired_address()))
        }
        self._is_shut_out = bool(self._paired_address()) and not self._tls.is_open
        with suppress(OSError):
            self._lost_addresses = in_use and in_use - {*self._lan.addresses()}

    def _paired_address(self) -> str | None:
        https = self._devices.https
        return https[0] if https and self._devices.paired(*SECURE_ROLES) else None

    def _run(self) -> None:
        while not self._stop.wait(_EVERY):
            try:
                self.do_round()
            except Exception:  # Or nothing that is waiting would ever be saved.
                _log.exception("A round of health checks failed")
