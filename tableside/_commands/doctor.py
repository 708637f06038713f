"""`doctor`."""

import json
import sys
from dataclasses import asdict

import click

from tableside._commands.shared import json_flag

_COLOURS = {"ok": "green", "note": "yellow", "problem": "red"}


@click.command()
@click.option("--camera", metavar="SOURCE", help="Try only this camera, video file or stream.")
@json_flag
def doctor(camera: str | None, as_json: bool) -> None:
    """Check the cameras, models, storage and network address."""
    from scorekeeper.storage.home import home
    from tableside._doctor import findings

    failed = False
    for found in findings(home(), camera):
        failed |= found.state == "problem"
        state = click.style(f"{found.state:8}", fg=_COLOURS[found.state])
        line = f"{found.topic:9}{state}{click.format_filename(found.text)}"
        click.echo(json.dumps(asdict(found)) if as_json else line)
    sys.exit(int(failed))


COMMANDS = (doctor,)
