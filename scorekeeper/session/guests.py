"""The invitation, and which phone has which name, and so which seat."""

import secrets
import threading
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from referee.core.game import Seat, Standing
from scorekeeper.errors import Refused
from scorekeeper.storage.versioned import VersionedFile

FORMAT_VERSION = 1
_OUTLASTS_RESTART_FOR = 12 * 3600  # seconds: a crash must not end the evening, but the night does

MOST_NAMES = 24
SEAT_IS_KEPT = "Seats hold secrets in this game, so only the host can free yours."


@dataclass(frozen=True)
class Invitation:
    token: str
    address: str
    port: int
    # A player's name for each phone, so that seats carry over to the next game.
    names: Mapping[str, str] = field(default_factory=dict)
    format: int = FORMAT_VERSION
    spellings: Mapping[str, str] = field(default_factory=dict)  # of those names, which are folded


class Guests:
    def __init__(self, path: Path) -> None:
        self._file, self._lock = VersionedFile(path, Invitation, FORMAT_VERSION), threading.Lock()
        self.invitation = self._file.read() if _is_recent(path) else None
        self.pending = self._file.pending
        self.news: str | None = None
        if self._file.is_newer:
            self.news = f"{path} was saved by a newer Tableside: invite the phones again."

    def invite(self, address: str, port: int) -> None:
        """Start an invitation, or go on with the one at this address.

        Another address starts afresh, since a phone's cookie stays with the old one.
        """
        with self._lock:
            now = self.invitation
            same = now is not None and (now.address, now.port) == (address, port)
            self._keep(now if same else Invitation(secrets.token_urlsafe(16), address, port))

    def withdraw(self) -> None:
        with self._lock:
            self._keep(None)

    @property
    def lobby(self) -> list[str]:
        """The names that phones have, in the order in which they came."""
        now = self.invitation
        return [now.spellings.get(name, name) for name in now.names.values()] if now else []

    def name_of(self, phone: str) -> str | None:
        now = self.invitation
        name = now.names.get(phone) if now else None
        return now.spellings.get(name, name) if now and name else None

    def seat_of(self, phone: str, standing: Standing) -> Seat | None:
        name = self.invitation.names.get(phone) if self.invitation else None
        return next((s for s in standing.seated if standing.players[s].casefold() == name), None)

    def taken(self, standing: Standing) -> frozenset[Seat]:
        names = self.invitation.names.values() if self.invitation else ()
        return frozenset(s for s in standing.seated if standing.players[s].casefold() in names)

    def sit(self, phone: str, player: str, kept: Iterable[str] = ()) -> None:
        """Give a phone a player's name, and so that player's seat in this game and the next.

        One that has the seat of a player among `kept` cannot move from it.
        """
        name = player.casefold()
        with self._lock:
            if self.invitation is None:
                raise Refused("The invitation has been withdrawn.")
            names = self.invitation.names
            if names.get(phone) in {other.casefold() for other in kept} - {name}:
                raise Refused(SEAT_IS_KEPT)
            if name in names.values() and names.get(phone) != name:
                raise Refused(f"Another phone is {player} already. The host can free that name.")
            if phone not in names and len(names) >= MOST_NAMES:
                raise Refused("The lobby is full. The host can remove someone who has left.")
            names, known = {**names, phone: name}, {**self.invitation.spellings, name: player}
            spellings = {one: known.get(one, one) for one in names.values()}
            self._keep(replace(self.invitation, names=names, spellings=spellings))

    def free(self, player: str) -> None:
        with self._lock:
            if self.invitation:
                names = {p: n for p, n in self.invitation.names.items() if n != player.casefold()}
                self._keep(replace(self.invitation, names=names))

    def _keep(self, invitation: Invitation | None) -> None:
        self.invitation = invitation
        self._file.write(invitation)


def _is_recent(path: Path) -> bool:
    try:
        return time.time() - path.stat().st_mtime <= _OUTLASTS_RESTART_FOR
    except OSError:
        return False
