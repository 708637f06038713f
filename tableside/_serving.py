"""Putting the pieces together for `play` and `demo`."""

import secrets
import signal
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

import click

from scorekeeper.errors import AlreadyRunning, Refused, StoreError
from scorekeeper.session.game_files import MOST_BYTES
from scorekeeper.session.sources import is_webcam
from scorekeeper.storage.home import home
from vision.capture.camera import ask_for_camera
from vision.capture.webcams import list_webcams
from webui.access import host_token
from webui.app import create_app
from webui.server import Server, listen
from webui.services import Services, open_services

_PORT_FILE = "running-on-port-"  # An empty file can be made even on a full disk.
_STOPS = ("SIGTERM", "SIGHUP", "SIGBREAK")  # Each is taken like Ctrl+C.


def serve(
    camera: str | None, port: int | None, open_browser: bool, demo: str | None = None
) -> None:
    """Run until interrupted: on that game's demo, or that camera, or the one chosen last."""
    with ExitStack() as cleanup:
        try:
            services = cleanup.enter_context(open_services(home()))
        except AlreadyRunning as error:
            raise _refusal_with_address(open_browser) or error from None
        listener = cleanup.enter_context(listen(port))
        port = listener.getsockname()[1]
        cleanup.enter_context(_port_file(port))
        services.library.judge_keeper.load()
        if demo:
            services.camera_choice.ask_if_new()
            services.camera_loop.start_demo(services.manager.specs[demo])
        elif camera is None:
            services.camera_choice.resume()
        else:
            services.camera_loop.use_camera(camera)

        token = _token()
        cleanup.enter_context(closing(Server(create_app(services, token), listener, MOST_BYTES)))
        click.echo(address := _address(port, token))
        click.echo(
            "Tableside is running at the address above. Press Ctrl+C to stop; the game is saved."
        )
        if open_browser:
            # A terminal's browser would otherwise hold this thread until it closes.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        _run_until_stopped(services)


def _address(port: object, token: str) -> str:
    return f"http://127.0.0.1:{port}/?token={token}"


def _token() -> str:
    try:
        return host_token(home())
    except StoreError:  # This one lasts until Tableside is closed.
        return secrets.token_urlsafe(32)


@contextmanager
def _port_file(port: object) -> Iterator[None]:
    """Note the port in a file's name while running, so that a second copy can point here."""
    file = home() / f"{_PORT_FILE}{port}"
    with suppress(OSError):
        for old in home().glob(f"{_PORT_FILE}*"):
            old.unlink()
        file.touch()
    try:
        yield
    finally:
        with suppress(OSError):
            file.unlink()


def running_port() -> int | None:
    ports = (file.name.removeprefix(_PORT_FILE) for file in home().glob(f"{_PORT_FILE}*"))
    return next((int(port) for port in ports if port.isdecimal()), None)


def _refusal_with_address(open_browser: bool) -> Refused | None:
    """Name and open the running copy's page: whoever starts twice has most likely lost it."""
    if (port := running_port()) is None:
        return None
    address = _address(port, _token())
    if open_browser:
        webbrowser.open(address)
    return Refused(f"Tableside is already running: use {address} or close it first.")


def _run_until_stopped(services: Services) -> None:
    """Return on a request to stop, once the game is saved or the request is repeated."""
    # Not every system has them all. One that is ignored, as under `nohup`, stays so.
    stops = [
        s for s in signal.Signals if s.name in _STOPS and signal.getsignal(s) != signal.SIG_IGN
    ]
    for stop in stops:
        signal.signal(stop, signal.default_int_handler)
    _wait(services, until=lambda: False)
    for stop in stops:
        if stop.name == "SIGHUP":  # A closed terminal sends it twice, and has asked nobody.
            signal.signal(stop, signal.SIG_IGN)
    services.health.do_round()
    if services.health.is_unsaved:
        _print_problem(
            "The game is not saved yet, so Tableside will stop as soon as it is."
            " Press Ctrl+C again to stop now and lose it."
        )
        _wait(services, until=lambda: not services.health.is_unsaved)


def _print_problem(text: str) -> None:
    with suppress(OSError):  # It may be going to a file on the full disk, or a closed terminal.
        click.echo(text, err=True)


def _wait(services: Services, until: Callable[[], bool]) -> None:
    """Return on Ctrl+C too. Meanwhile, say what is wrong to those who are not at the page."""
    said: set[str] = set()
    asked, idle = False, threading.Event()
    with suppress(KeyboardInterrupt):
        while not idle.wait(0.5) and not until():
            status = services.camera_loop.status
            failure = None if services.camera_choice.is_asking else status.failure
            lacks_webcam = failure and status.mode == "camera" and is_webcam(status.source)
            if lacks_webcam or services.previews.is_wanted:
                if not asked:
                    ask_for_camera()
                asked = True
                if sys.platform == "darwin":  # It hears of replugging through this thread's loop.
                    list_webcams()
            troubles = [trouble.text for trouble in services.health.troubles(is_host=True)]
            for text in (failure, *troubles):
                if text and text not in said:
                    said.add(text)
                    _print_problem(text)
