"""Asking a stream's server what FFmpeg does not tell: whether it is live, and why it failed.

No message repeats an address, since it may hold a password.
"""

import io
import shutil
import socket
import ssl
import threading
import urllib.request
from contextlib import ExitStack
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.parse import SplitResult, unquote, urlsplit

from vision.capture.containers import is_playlist
from vision.errors import VisionError

OPENING_LIMIT = 120  # seconds: a camera that has to wake up first can take a minute
_DIAGNOSIS_LIMIT = 5  # seconds
_PORTS = {"http": 80, "https": 443, "rtsp": 554, "rtsps": 322, "rtmp": 1935}
_HEAD_BYTES, _CHUNK_BYTES = 4096, 2**20
# OpenSSL's codes for a certificate that is its own signer, or whose signer is.
_SELF_SIGNED = 18, 19
_SILENT = "The stream does not answer: check its address and that it is on."
_FAILURES = OSError, HTTPException, ValueError


def download_recording(address: str, path: Path, stop: threading.Event) -> bool | None:
    """Save the video file at an HTTP address. Return False for a live stream, None for no answer.

    A file is fetched whole, since FFmpeg cannot play most MP4s from a server that cannot seek.
    """
    try:
        response = _get(urlsplit(address), OPENING_LIMIT)
    except _FAILURES:
        return None
    with response:
        if response.headers.get_content_maintype() in ("multipart", "image"):
            return False
        length = response.length
        try:
            head = response.read(_HEAD_BYTES)
            if head.startswith(b"#EXTM3U"):  # HLS, which is how some cameras stream
                return False
            if is_playlist(io.BytesIO(head)):
                raise VisionError("That address is no video or stream, but a playlist.")
            # What is live has no length. Nor has every file, but a live MP4 announces fragments.
            if length is None and (head[4:8] != b"ftyp" or b"mvex" in head):
                return False
            if (length or 0) > shutil.disk_usage(path.parent).free:
                raise VisionError("There is no room to fetch that video: free some disk space.")
            with path.open("wb") as file:
                file.write(head)
                while not stop.is_set() and (chunk := response.read1(_CHUNK_BYTES)):
                    file.write(chunk)
            if response.length:  # Some of what was promised is still to come.
                raise ConnectionResetError
        except _FAILURES as error:
            cure = "check the network, and that the disk has room"
            raise VisionError(f"The video could not be fetched whole: {cure}.") from error
    return True


def why_it_failed(address: str) -> str:
    """Return a sentence on why FFmpeg could not open a stream, and what to do."""
    try:
        url = urlsplit(address)
        is_valid = url.hostname and url.port != 0 and "@" not in url.path + url.fragment
    except ValueError:
        is_valid = False
    if not is_valid:
        return "That address cannot be read: in a password, write / as %2F, ? as %3F and # as %23."
    try:
        status = _status(url)
    except _FAILURES as error:
        return _connection_failure(url, error.reason if isinstance(error, URLError) else error)
    if status == HTTPStatus.UNAUTHORIZED and url.username is None and not url.query:
        example = f"{url.scheme}://NAME:PASSWORD@…"
        return f"The stream wants a name and a password: put them in its address, as {example}"
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        return "The stream refused the name or the password: check them, and its address."
    if status == HTTPStatus.NOT_FOUND:
        return "The camera answers, but has no stream at that address: check the end of it."
    if status >= HTTPStatus.BAD_REQUEST:
        return f"The camera answers with error {status}: close any other viewer, or restart it."
    return "That address answers, but sends no video: use the address of the stream itself."


def _connection_failure(url: SplitResult, cause: object) -> str:
    plain = f"use its {url.scheme.removesuffix('s')}:// address, on a network that you trust"
    if isinstance(cause, ssl.SSLCertVerificationError):
        if cause.verify_code in _SELF_SIGNED:
            return f"The stream's certificate is self-signed, so it cannot be checked: {plain}."
        return f"The stream's certificate is not trusted ({cause.verify_message}): {plain}."
    if isinstance(cause, ssl.SSLError):
        return f"No encrypted connection can be made to the stream: {plain}."
    if isinstance(cause, socket.gaierror):
        return "No device of that name is found: check the stream's address."
    return _SILENT


def _status(url: SplitResult) -> int:
    if url.scheme.startswith("http"):
        try:
            with _get(url, _DIAGNOSIS_LIMIT) as response:
                return response.status
        except HTTPError as error:
            return error.code
    with ExitStack() as cleanup:
        place = url.hostname, url.port or _PORTS[url.scheme]
        link = cleanup.enter_context(socket.create_connection(place, _DIAGNOSIS_LIMIT))
        if url.scheme == "rtmp":
            return HTTPStatus.OK
        if url.scheme == "rtsps":
            secured = ssl.create_default_context().wrap_socket(link, server_hostname=url.hostname)
            link = cleanup.enter_context(secured)
        return _describe(link, url)


def _without_login(url: SplitResult) -> str:
    return url._replace(netloc=url.netloc.rpartition("@")[2]).geturl()


def _get(url: SplitResult, timeout: float) -> HTTPResponse:
    passwords = urllib.request.HTTPPasswordMgrWithDefaultRealm()
    if url.username is not None:
        place = f"{url.scheme}://{url.netloc.rpartition('@')[2]}"
        passwords.add_password(None, place, unquote(url.username), unquote(url.password or ""))
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}),  # A camera is on the local network.
        urllib.request.HTTPBasicAuthHandler(passwords),
        urllib.request.HTTPDigestAuthHandler(passwords),
    )
    response: HTTPResponse = opener.open(_without_login(url), timeout=timeout)
    return response


def _describe(link: socket.socket, url: SplitResult) -> int:
    """Return the status of RTSP's DESCRIBE, asked with no login: FFmpeg has just tried that."""
    link.sendall(f"DESCRIBE {_without_login(url)} RTSP/1.0\r\nCSeq: 1\r\n\r\n".encode())
    with link.makefile("rb") as reply:
        _, status, *_ = reply.readline(_HEAD_BYTES).split()
    return int(status)
