"""The `tableside` command."""

import io
import sys
from typing import Any

import click

from scorekeeper.errors import Refused
from tableside._commands import decks, doctor, events, people, playing, themes, tiles, training
from vision.errors import VisionError


class _Tableside(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        _print_any_letter()
        # Click would put `turn10` before `turn9`, and take a deck's name for a wildcard.
        return super().main(*args, **options, windows_expand_args=False)

    def invoke(self, ctx: click.Context) -> Any:
        """Turn any subcommand's refusal into a message and exit status 1, with no traceback."""
        try:
            return super().invoke(ctx)
        except (Refused, VisionError) as error:
            raise click.ClickException(str(error)) from error


def _print_any_letter() -> None:
    """Make output safe for any letter: Windows gives pipes a code page that may have no Ł."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.encoding.lower() != "utf-8":
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


@click.group(
    cls=_Tableside,
    commands=[
        *playing.COMMANDS,
        *tiles.COMMANDS,
        *themes.COMMANDS,
        *decks.COMMANDS,
        *people.COMMANDS,
        *training.COMMANDS,
        *events.COMMANDS,
        *doctor.COMMANDS,
    ],
)
@click.version_option(package_name="tableside")
def main() -> None:
    """Tableside, a referee that watches the table."""
