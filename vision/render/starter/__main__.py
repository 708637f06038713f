"""Writes the printable deck to the file named."""

from pathlib import Path

import click

from vision.render.starter.pdf import write_pdf


@click.command()
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path))
def main(path: Path) -> None:
    write_pdf(path)


main()
