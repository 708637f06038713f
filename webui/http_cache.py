"""Sparing the Wi-Fi, so that a roomful of phones keeps up with the game."""

import gzip
import secrets

from flask import Flask, Response, request

from webui.access import visitor

_WORTH_PACKING = 1400  # bytes; less fits one packet anyway
_KEEP = "private, max-age=86400, immutable"


def add_http_caching(app: Flask) -> None:
    """A phone keeps the page's sixty files for as long as this run of the program lasts."""
    run = secrets.token_urlsafe(16)

    @app.after_request
    def spare(response: Response) -> Response:
        if response.status_code not in (200, 304) or visitor().role in ("host", "newcomer"):
            return response
        if request.endpoint in ("pages.page", "pages.television"):
            # The next run may be of another version, and its cookie will outdate the files.
            response.set_cookie("tableside-run", run, httponly=True, samesite="Lax")
        elif request.endpoint in ("static", "pages.font"):
            response.headers["Cache-Control"] = _KEEP
            response.vary.add("Cookie")
        elif _is_worth_packing(response):
            response.set_data(gzip.compress(response.get_data(), compresslevel=1))
            response.content_encoding = "gzip"
        return response


def _is_worth_packing(response: Response) -> bool:
    is_long = response.status_code == 200 and (response.content_length or 0) > _WORTH_PACKING
    return is_long and response.is_json and bool(request.accept_encodings["gzip"])
