"""The `tableside` command."""

from typing import Any

import click

from tableside._commands import decks, doctor, people, playing, themes, tiles, training


class _Tableside(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        """Click would put `turn10` before `turn9`, and take a deck's name for a wildcard."""
        return super().main(*args, **options, windows_expand_args=False)


@click.group(
    cls=_Tableside,
    commands=[
        *playing.COMMANDS,
        *tiles.COMMANDS,
        *themes.COMMANDS,
        *decks.COMMANDS,
        *people.COMMANDS,
        *training.COMMANDS,
        *doctor.COMMANDS,
    ],
)
@click.version_option(package_name="tableside")
def main() -> None:
    """Tableside, a referee that watches the table."""
