"""A stream's address, and the secrets in it."""

import re
from collections.abc import Iterator

from vision.errors import VisionError

MASK = "***"
_STREAM_SCHEMES = ("http://", "https://", "rtsp://", "rtsps://", "rtmp://")
# Each runs to the last @, since people type a password's @, / and # as they are.
_PASSWORD = re.compile(r"://[^:/@]*(?:@[^:/@]*)*:(.+)@", re.DOTALL)
_LONE_TOKEN = re.compile(r"://([^:/]+)@[^:/@]*(?::\d+)?(?:[/?]|$)")
_PARAMETER = re.compile(r"([\w.%\[\]-]+)=([^&]+)")  # Some cameras take these in the path too.
_BARE_KEY = re.compile(r"(?<=[?&])[^=&]+(?=&|$)|(?<=/)(?:[A-Za-z0-9]{16,}|\*\*\*)(?=[/?]|$)")
# Cameras call their secrets anything (p, pwd, loginpas, auth), so it is the rest that are listed.
_HARMLESS = re.compile(
    r"(action|camera|channel|fps|height|profile|resolution|src|stream|subtype|width)=[a-z\d.]+",
    re.IGNORECASE,
)


def is_stream(name: str) -> bool:
    return name.lower().startswith(_STREAM_SCHEMES)


def may_be_an_address(name: str) -> bool:
    """Return whether a name that is no file could be a mistyped address, with a password in it."""
    return any(sign in name for sign in ("//", "@", "="))


def masked(address: str) -> str:
    """Return the address with `MASK` in place of each password, token and key."""
    return _with_secrets(address, {}) if "://" in address else address


def unmasked(typed: str, in_use: str) -> str:
    """Return the typed address with each `MASK` filled in from the address in use.

    Raises `VisionError` if that would send a secret to another host, or there is none to fill in.
    """
    if typed == masked(in_use):
        return in_use
    wanted = {name for name, start, end in _secrets(typed) if typed[start:end] == MASK}
    if not (wanted and is_stream(typed)):
        return typed
    known = {name: in_use[start:end] for name, start, end in _secrets(in_use)}
    if _host(typed) != _host(in_use) or not wanted <= known.keys():
        raise VisionError(f"That is a new address: type the password or key in place of {MASK}.")
    as_typed = {name: typed[start:end] for name, start, end in _secrets(typed)}
    return _with_secrets(typed, as_typed | {name: known[name] for name in wanted})


def _host(address: str) -> str:
    return re.split(r"[/?]", masked(address).partition("://")[2])[0].rpartition("@")[2].lower()


def _secrets(address: str) -> Iterator[tuple[str, int, int]]:
    """Yield a name for each secret, and where it starts and ends. Two may overlap."""
    if login := _LONE_TOKEN.search(address) or _PASSWORD.search(address):
        yield "login", *login.span(1)
    for parameter in _PARAMETER.finditer(address, login.end(1) if login else 0):
        if not _HARMLESS.fullmatch(parameter[0]):
            yield f"{parameter[1]}=", *parameter.span(2)
    for number, key in enumerate(_BARE_KEY.finditer(address, login.end(1) if login else 0)):
        yield f"key {number}", *key.span()


def _with_secrets(address: str, secrets: dict[str, str]) -> str:
    """Return the address with these secrets, by name, and `MASK` for any other."""
    result, done = "", 0
    for name, start, end in sorted(_secrets(address), key=lambda secret: secret[1]):
        if start >= done:
            result += address[done:start] + secrets.get(name, MASK)
        done = max(done, end)
    return result + address[done:]
