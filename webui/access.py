"""Who gets in: the host, invited guests and paired devices, each through our own page."""

import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypeVar

from flask import Flask, Response, abort, g, request

from scorekeeper.session.devices import DeviceRole, Devices
from scorekeeper.session.guests import Guests
from scorekeeper.storage.files import disk_errors, write_whole
from webui.event_token import EventToken
from webui.rate_limit import PHOTO_COSTS, RateLimiter

_View = TypeVar("_View", bound=Callable[..., Any])
# A newcomer is anyone at all, while a pairing code is waiting to be used. A listener is a program.
Role: TypeAlias = Literal["host", "guest", "newcomer", "listener"] | DeviceRole

WATCHERS: tuple[Role, ...] = ("guest", "remote", "tv")  # who, beside the host, may see the game

_LOCAL_NAMES = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")
_PAGES = ("/", "/pair", "/tv", "/overlay")
_A_YEAR = 365 * 24 * 3600
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none';"
        " frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_UNINVITED = "Scan the code on the shared screen, or open the whole address that Tableside printed."
_UNPAIRED = "This device is not paired, or no longer: get a new code from the computer."


@dataclass(frozen=True)
class Visitor:
    role: Role
    id: str = ""  # a guest's secret, a listener's token, or a paired device's id

    @property
    def runs_the_game(self) -> bool:
        return self.role in ("host", "remote")


def host_token(folder: Path) -> str:
    """Kept between runs, so that a page left open comes back to life after a restart."""
    path = folder / "host-token"
    with disk_errors(path):
        if path.exists() and _TOKEN.fullmatch(token := path.read_text("ascii", "replace")):
            return token
    token = secrets.token_urlsafe(32)
    write_whole(path, token.encode(), private=True)
    return token


def open_to(*roles: Role) -> Callable[[_View], _View]:
    """Let these visitors use a route. Without this it is for the host alone."""

    def mark(view: _View) -> _View:
        view.roles = roles  # type: ignore[attr-defined]
        return view

    return mark


def visitor() -> Visitor:
    found: Visitor = g.visitor
    return found


def phone() -> str | None:
    """Return the secret by which the asking guest's phone is known, or None for any other role."""
    return visitor().id if visitor().role == "guest" else None


def remember_device(response: Response, secret: str) -> None:
    # Lax, since a phone comes from its camera app, and a strict cookie would stay behind.
    response.set_cookie(
        _name("device"), secret, _A_YEAR, secure=request.is_secure, httponly=True, samesite="Lax"
    )


def guard(app: Flask, token: str, guests: Guests, devices: Devices, events: EventToken) -> None:
    rate_limiter = RateLimiter()

    def identified(is_local: bool) -> Visitor | None:
        is_plain, invitation = not request.is_secure, guests.invitation
        if request.path == "/events" and events.admits(key := request.args.get("key", "")):
            return Visitor("listener", key)
        has_token = _is(token, request.args.get("token")) or _is(token, _cookie("host"))
        if has_token and is_local and is_plain:
            return Visitor("host")
        if device := devices.visit(_cookie("device") or "", request.is_secure):
            return Visitor(device.role, device.id)
        if invitation and is_plain and (known := _invited_phone(invitation.token)):
            return Visitor("guest", known)
        return Visitor("newcomer") if devices.codes(request.is_secure) else None

    @app.before_request
    def admit() -> None:
        invitation, host = guests.invitation, request.headers.get("Host", "")
        plain = (invitation.address, invitation.port) if invitation else None
        ours = {f"{address}:{port}" for address, port in filter(None, (plain, devices.https))}
        is_local = bool(_LOCAL_NAMES.fullmatch(host))
        # Another name for this machine is a web site that has pointed its DNS at us.
        if not (is_local or host in ours):
            abort(403, "Open Tableside at the address that it printed.")
        if _is_from_another_page():
            abort(403, "Another web page may not use Tableside.")
        turned_away = _UNPAIRED if request.is_secure or request.path in _PAGES[1:] else _UNINVITED
        if request.path == "/events":
            turned_away = "That key is wrong or revoked: “tableside events” prints the address."
        g.visitor = asking = identified(is_local) or abort(403, turned_away)
        if asking.role == "host":
            return
        cost = PHOTO_COSTS if request.endpoint == "camera.photo" else 1
        if not rate_limiter.spend(_asker(asking, host), cost):
            abort(429, "This phone is asking too often: wait a moment, and try again.")
        roles = getattr(app.view_functions.get(request.endpoint or ""), "roles", ())
        if request.endpoint != "static" and asking.role not in roles:
            abort(403, turned_away if asking.role == "newcomer" else "Only the host can do that.")

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        if request.is_secure or _LOCAL_NAMES.fullmatch(request.headers.get("Host", "")):
            # Cuts the tie to a page that opened ours. Over plain HTTP, phones would only complain.
            response.headers["Cross-Origin-Opener-Policy"] = "same-origin"
        if response.status_code == 429:
            response.headers["Retry-After"] = "1"
        if response.status_code != 200:
            return response
        invitation = guests.invitation
        if visitor().role == "host" and _is(token, request.args.get("token")):
            response.set_cookie(_name("host"), token, _A_YEAR, httponly=True, samesite="Strict")
        elif phone() and invitation and _is(invitation.token, request.args.get("invite")):
            value = f"{invitation.token}.{phone()}"
            response.set_cookie(_name("guest"), value, _A_YEAR, httponly=True, samesite="Lax")
        return response


def _is_from_another_page() -> bool:
    """All that another page may do is to link to ours."""
    own, told = f"{request.scheme}://{request.host}", request.headers
    is_link = request.path in _PAGES and told.get("Sec-Fetch-Dest", "document") == "document"
    is_foreign = told.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    return told.get("Origin", own) != own or (is_foreign and not is_link)


def _asker(asking: Visitor, host: str) -> str:
    """A guest can scan afresh, but keeps its address. Only this computer may be many guests."""
    address = request.remote_addr or "127.0.0.1"
    is_elsewhere = address not in ("127.0.0.1", host.partition(":")[0])
    return address if asking.role in ("guest", "newcomer") and is_elsewhere else asking.id


def _invited_phone(token: str) -> str | None:
    """A phone that scans the code again is still the same phone."""
    shown, _, known = (_cookie("guest") or "").partition(".")
    if _is(token, shown) and _TOKEN.fullmatch(known):
        return known
    return secrets.token_urlsafe(32) if _is(token, request.args.get("invite")) else None


def _is(token: str, offered: str | None) -> bool:
    return secrets.compare_digest((offered or "").encode(errors="replace"), token.encode())


def _name(role: str) -> str:
    # Browsers share cookies between the ports of a host.
    port = request.host.partition(":")[2]
    return f"tableside-{port}" if role == "host" else f"tableside-{role}-{port}"


def _cookie(role: str) -> str | None:
    return request.cookies.get(_name(role))
