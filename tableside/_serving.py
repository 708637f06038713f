"""Putting the pieces together for `play` and `demo`."""

import signal
import sys
import threading
import webbrowser
from contextlib import ExitStack

import click

from scorekeeper.home import home
from scorekeeper.lookout import Lookout
from vision.camera import ask_for_camera
from webui.access import host_token
from webui.app import create_app
from webui.room import open_room
from webui.server import Server, listen


def serve(camera: str | None, port: int | None, open_browser: bool, demo: str = "lingo") -> None:
    """Runs until interrupted. With no camera, it starts on that game's demo."""
    with ExitStack() as cleanup:
        listener = cleanup.enter_context(listen(port))
        host, port = listener.getsockname()
        room = cleanup.enter_context(open_room(home()))
        lookout = room.lookout
        room.shelf.judge_keeper.load()
        if camera is None:
            lookout.start_demo(room.table.kits[demo])
        else:
            lookout.use_camera(camera)

        token = host_token(home())
        Server(create_app(room, token), listener)
        address = f"http://{host}:{port}/?token={token}"
        click.echo(address)
        click.echo(
            "Tableside is running at the address above. Press Ctrl+C to stop; the game is saved."
        )
        if open_browser:
            # A terminal's browser would otherwise hold this thread until it closes.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        _wait(lookout)


def _wait(lookout: Lookout) -> None:
    """Until Ctrl+C, repeating the camera's failures for those who are not looking at the page."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    said, asked, idle = None, False, threading.Event()
    try:
        while not idle.wait(0.5):
            outlook = lookout.outlook
            if outlook.mode == "camera" and outlook.source.isdecimal() and not asked:
                ask_for_camera()
                asked = True
            if outlook.failure and outlook.failure != said:
                click.echo(said := outlook.failure, err=True)
    except KeyboardInterrupt:
        pass
