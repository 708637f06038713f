"""The invitation, and which phone has which seat."""

import secrets
import threading
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from referee.core.game import Seat, Standing
from scorekeeper.errors import Refused
from scorekeeper.storage.pending_writes import PendingWrites

FORMAT_VERSION = 1
_OUTLASTS_RESTART_FOR = 12 * 3600  # seconds: a crash must not end the evening, but the night does

SEAT_IS_KEPT = "Seats hold secrets in this game, so only the host can free yours."


@dataclass(frozen=True)
class Invitation:
    token: str
    address: str
    port: int
    # A player's name for each phone, so that seats carry over to the next game.
    names: Mapping[str, str] = field(default_factory=dict)
    format: int = FORMAT_VERSION


class Guests:
    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()
        self.invitation, self.pending = _recent(path), PendingWrites(private=True)
        self.news: str | None = None
        if _is_newer(path):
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

    def seat_of(self, phone: str, standing: Standing) -> Seat | None:
        name = self.invitation.names.get(phone) if self.invitation else None
        return next((s for s in standing.seated if standing.players[s].casefold() == name), None)

    def taken(self, standing: Standing) -> frozenset[Seat]:
        names = self.invitation.names.values() if self.invitation else ()
        return frozenset(s for s in standing.seated if standing.players[s].casefold() in names)

    def sit(self, phone: str, player: str, kept: Iterable[str] = ()) -> None:
        """Seat a phone. One that has the seat of a player among `kept` cannot move from it."""
        name = player.casefold()
        with self._lock:
            if self.invitation is None:
                raise Refused("The invitation has been withdrawn.")
            names = self.invitation.names
            if names.get(phone) in {other.casefold() for other in kept} - {name}:
                raise Refused(SEAT_IS_KEPT)
            if name in names.values() and names.get(phone) != name:
                raise Refused(f"Another phone has {player}'s seat. The host can free it.")
            self._keep(replace(self.invitation, names={**names, phone: name}))

    def free(self, player: str) -> None:
        with self._lock:
            if self.invitation:
                names = {p: n for p, n in self.invitation.names.items() if n != player.casefold()}
                self._keep(replace(self.invitation, names=names))

    def _keep(self, invitation: Invitation | None) -> None:
        """Put an invitation in force, and save it if the disk allows.

        A newer file is left alone.
        """
        self.invitation = invitation
        if not _is_newer(self._path):
            self.pending.put(self._path, msgspec.json.encode(invitation) if invitation else None)


def _is_newer(path: Path) -> bool:
    try:
        return bool(msgspec.json.decode(path.read_bytes())["format"] > FORMAT_VERSION)
    except (OSError, ValueError, LookupError, TypeError):
        return False


def _recent(path: Path) -> Invitation | None:
    """Return the saved invitation, if it is recent. If it is unreadable, the host invites again."""
    try:
        if time.time() - path.stat().st_mtime > _OUTLASTS_RESTART_FOR:
            return None
        invitation = msgspec.json.decode(path.read_bytes(), type=Invitation)
    except (OSError, ValueError):
        return None
    return invitation if invitation.format == FORMAT_VERSION else None
