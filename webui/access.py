"""Who gets in: the holders of the host's token or of the invitation's, through our own page."""

import re
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from flask import Flask, Response, abort, g, request

from scorekeeper.session.guests import Guests, Invitation
from scorekeeper.storage.files import disk_errors, write_whole
from webui.rate_limit import PHOTO_COSTS, RateLimiter

_View = TypeVar("_View", bound=Callable[..., Any])

_LOCAL_NAMES = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")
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


def host_token(folder: Path) -> str:
    """Kept between runs, so that a page left open comes back to life after a restart."""
    path = folder / "host-token"
    with disk_errors(path):
        if path.exists() and _TOKEN.fullmatch(token := path.read_text("ascii", "replace")):
            return token
    token = secrets.token_urlsafe(32)
    write_whole(path, token.encode(), private=True)
    return token


def for_guests(view: _View) -> _View:
    """A route is for the host alone unless it says this."""
    view.for_guests = True  # type: ignore[attr-defined]
    return view


def phone() -> str | None:
    """The secret by which the asking guest's phone is known. None is the host."""
    found: str | None = g.phone
    return found


def guard(app: Flask, token: str, guests: Guests) -> None:
    rate_limiter = RateLimiter()

    @app.before_request
    def admit() -> None:
        invitation, host = guests.invitation, request.headers.get("Host", "")
        # Another name for this machine is a web site that has pointed its DNS at us.
        invited_name = invitation and host == f"{invitation.address}:{invitation.port}"
        if not (invited_name or _LOCAL_NAMES.fullmatch(host)):
            abort(403, "Open Tableside at the address that it printed.")
        if _is_from_another_page():
            abort(403, "Another web page may not use Tableside.")
        if _is(token, request.args.get("token")) or _is(token, _cookie("host")):
            g.phone = None
        elif invitation and (known := _invited_phone(invitation.token)):
            g.phone = known
            cost = PHOTO_COSTS if request.endpoint == "camera.photo" else 1
            if not rate_limiter.spend(_asker(known, invitation), cost):
                abort(429, "This phone is asking too often: wait a moment, and try again.")
            view = app.view_functions.get(request.endpoint or "")
            if request.endpoint != "static" and not getattr(view, "for_guests", False):
                abort(403, "Only the host can do that.")
        else:
            abort(
                403,
                "Scan the code on the shared screen,"
                " or open the whole address that Tableside printed.",
            )

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        if _LOCAL_NAMES.fullmatch(request.headers.get("Host", "")):
            # Cuts the tie to a page that opened ours. Over plain HTTP, phones would only complain.
            response.headers["Cross-Origin-Opener-Policy"] = "same-origin"
        if response.status_code == 429:
            response.headers["Retry-After"] = "1"
        if response.status_code != 200:
            return response
        if _is(token, request.args.get("token")):
            response.set_cookie(_name("host"), token, _A_YEAR, httponly=True, samesite="Strict")
        elif (
            g.phone
            and guests.invitation
            and _is(guests.invitation.token, request.args.get("invite"))
        ):
            # Lax, since a phone comes from its camera app, and a strict cookie would stay behind.
            value = f"{guests.invitation.token}.{g.phone}"
            response.set_cookie(_name("guest"), value, _A_YEAR, httponly=True, samesite="Lax")
        return response


def _is_from_another_page() -> bool:
    """All that another page may do is to link to ours."""
    own, told = f"http://{request.host}", request.headers
    is_link = request.path == "/" and told.get("Sec-Fetch-Dest", "document") == "document"
    is_foreign = told.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    return told.get("Origin", own) != own or (is_foreign and not is_link)


def _asker(phone: str, invitation: Invitation) -> str:
    """A device can scan afresh, but keeps its address. Only this computer may be many guests."""
    device = request.remote_addr or "127.0.0.1"
    return phone if device in ("127.0.0.1", invitation.address) else device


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
