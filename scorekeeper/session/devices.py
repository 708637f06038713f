"""Paired devices, and the codes that pair them: a phone as the camera, a remote, televisions."""

import hashlib
import secrets
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, TypeAlias

from scorekeeper.errors import Refused
from scorekeeper.storage.versioned import VersionedFile

DeviceRole: TypeAlias = Literal["camera", "remote", "tv"]

FORMAT_VERSION = 1
SECURE_ROLES: tuple[DeviceRole, ...] = ("camera", "remote")  # These come only over HTTPS.
MOST_GUESSES, TYPED_DIGITS = 5, 6
_MOST: Mapping[DeviceRole, int] = {"camera": 1, "remote": 1, "tv": 4}

# In seconds.
CODE_LASTS = 600
_LAPSES_AFTER = 12 * 3600  # of silence: a crash must not end the evening, but the night does
_PRESENT_FOR = 5
_SAVE_COUNTS_EVERY, _SAVE_VISITS_EVERY = 2, 600


@dataclass(frozen=True)
class Device:
    id: str  # the SHA-256 of its cookie, so that the file pairs nobody who reads it
    role: DeviceRole
    name: str
    seen: float  # when it last asked for anything
    dropped: Mapping[str, int] = field(default_factory=dict)  # a camera's frames, by their fault


@dataclass(frozen=True)
class Code:
    text: str
    expires: float
    wrong_guesses: int = 0


@dataclass(frozen=True)
class _Saved:
    devices: tuple[Device, ...] = ()
    https: tuple[str, int] | None = None
    format: int = FORMAT_VERSION


class Devices:
    def __init__(self, path: Path, clock: Callable[[], float] = time.time) -> None:
        self._file, self._clock = VersionedFile(path, _Saved, FORMAT_VERSION), clock
        self._lock, self.pending = threading.RLock(), self._file.pending
        self._saved, self._saved_at = self._file.read() or _Saved(), clock()
        self._devices = {device.id: device for device in self._saved.devices}
        self._codes: dict[DeviceRole, Code] = {}
        self.https = self._saved.https  # the address and port that the secure ones know
        self.news: str | None = None
        if self._file.is_newer:
            self.news = (
                f"{path} was saved by a newer Tableside: pairings last until this one stops."
            )

    def paired(self, *roles: DeviceRole) -> list[Device]:
        """Return the devices in these roles, or in any, that have not lapsed."""
        with self._lock:
            recent = (d for d in self._devices.values() if self._clock() - d.seen < _LAPSES_AFTER)
            return [device for device in recent if device.role in roles or not roles]

    def is_present(self, device: Device) -> bool:
        return self._clock() - device.seen < _PRESENT_FOR

    def move_https(self, address: str, port: int) -> None:
        """Note where HTTPS is served. Another place unpairs, since cookies stay with the old."""
        with self._lock:
            if self.https != (address, port):
                self.https = address, port
                self.revoke_all(*SECURE_ROLES)

    def offer(self, role: DeviceRole) -> None:
        """Make a code that pairs one device, in place of any earlier one for this role."""
        typed = f"{secrets.randbelow(10**TYPED_DIGITS):0{TYPED_DIGITS}}"
        text = secrets.token_urlsafe(16) if role in SECURE_ROLES else typed
        with self._lock:
            self._codes[role] = Code(text, self._clock() + CODE_LASTS)

    def codes(self, secure: bool | None = None) -> dict[DeviceRole, str]:
        """Return the codes that still work: all, or those for HTTPS, or those for plain HTTP."""
        with self._lock:
            return {
                role: code.text
                for role, code in self._codes.items()
                if self._clock() < code.expires
                and code.wrong_guesses < MOST_GUESSES
                and secure in (None, role in SECURE_ROLES)
            }

    def pair(self, offered: str, secure: bool, name: str) -> tuple[Device, str]:
        """Spend a code, and return the new device with its secret. The oldest makes way."""
        with self._lock:
            role = self._role_of(offered, secure)
            del self._codes[role]
            for old in self.paired(role)[::-1][_MOST[role] - 1 :]:
                del self._devices[old.id]
            secret = secrets.token_urlsafe(32)
            device = Device(_digest(secret), role, name, self._clock())
            self._devices[device.id] = device
            self._save()
            return device, secret

    def visit(self, secret: str, secure: bool) -> Device | None:
        """Return the device that has this secret, if it may come this way, and note its visit."""
        with self._lock:
            device = self._devices.get(_digest(secret))
            if device and device in self.paired() and secure == (device.role in SECURE_ROLES):
                self._devices[device.id] = replace(device, seen=self._clock())
                return device
            return None

    def count_dropped(self, device_id: str, fault: str) -> None:
        with self._lock:
            if device := self._devices.get(device_id):
                dropped = {**device.dropped, fault: device.dropped.get(fault, 0) + 1}
                self._devices[device_id] = replace(device, dropped=dropped)

    def revoke(self, device_id: str) -> None:
        with self._lock:
            if self._devices.pop(device_id, None):
                self._save()

    def revoke_all(self, *roles: DeviceRole) -> None:
        """Unpair the devices in these roles, and withdraw their codes."""
        with self._lock:
            for role in roles:
                self._codes.pop(role, None)
            for device in self.paired(*roles):
                self.revoke(device.id)

    def catch_up(self) -> None:
        """Save the visits and counts that have changed, though not for every frame."""
        with self._lock:
            now, saved = tuple(self.paired()), self._saved.devices
            same_counts = [d.dropped for d in now] == [d.dropped for d in saved]
            every = _SAVE_VISITS_EVERY if same_counts else _SAVE_COUNTS_EVERY
            if now != saved and abs(self._clock() - self._saved_at) >= every:
                self._save()
        self.pending.catch_up()

    def _role_of(self, offered: str, secure: bool) -> DeviceRole:
        for role, text in self.codes(secure).items():
            if secrets.compare_digest(offered.encode(errors="replace"), text.encode()):
                return role
        if not secure and (code := self._codes.get("tv")):
            self._codes["tv"] = replace(code, wrong_guesses=code.wrong_guesses + 1)
            if self.codes(secure):
                raise Refused("That is not the code on the computer's screen.")
        raise Refused("That code no longer works: get a new one from the computer.")

    def _save(self) -> None:
        self._saved, self._saved_at = _Saved(tuple(self.paired()), self.https), self._clock()
        self._file.write(self._saved)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
