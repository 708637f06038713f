"""Who gets in: the holder of the host's token, through our own page."""

import os
import re
import secrets
from pathlib import Path

from flask import Flask, Response, abort, request

from scorekeeper.errors import StoreError

_LOCAL_NAMES = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")
_A_YEAR = 365 * 24 * 3600
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def host_token(folder: Path) -> str:
    """Kept between runs, so that a page left open comes back to life after a restart."""
    path = folder / "host-token"
    try:
        if path.exists() and _TOKEN.fullmatch(token := path.read_text("ascii", "replace")):
            return token
        token = secrets.token_urlsafe(32)
        with open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(token)
    except OSError as error:
        raise StoreError(f"Cannot write {path}: free some disk space or allow writing.") from error
    return token


def guard(app: Flask, token: str) -> None:
    def is_token(offered: str | None) -> bool:
        return secrets.compare_digest((offered or "").encode(errors="replace"), token.encode())

    def cookie_name() -> str:
        # Browsers share cookies between the ports of a host.
        return f"tableside-{request.host.partition(':')[2]}"

    @app.before_request
    def admit() -> None:
        # Another name for this machine is a web site that has pointed its DNS at us.
        if not _LOCAL_NAMES.fullmatch(request.headers.get("Host", "")):
            abort(403, "Open Tableside at the address that it printed.")
        own = f"http://{request.host}"
        foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        if request.headers.get("Origin", own) != own or (foreign and request.path != "/"):
            abort(403, "Another web page may not use Tableside.")
        if not (
            is_token(request.args.get("token")) or is_token(request.cookies.get(cookie_name()))
        ):
            abort(403, "Open the whole address that Tableside printed, with its token.")

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        if response.status_code == 200 and is_token(request.args.get("token")):
            response.set_cookie(cookie_name(), token, _A_YEAR, httponly=True, samesite="Strict")
        return response
