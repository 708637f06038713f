"""The `tableside` command."""

import click

from tableside._commands import decks, people, playing, themes, tiles, training


@click.group(
    commands=[
        *playing.COMMANDS,
        *tiles.COMMANDS,
        *themes.COMMANDS,
        *decks.COMMANDS,
        *people.COMMANDS,
        *training.COMMANDS,
    ]
)
@click.version_option(package_name="tableside")
def main() -> None:
    """Tableside, a referee that watches the table."""
