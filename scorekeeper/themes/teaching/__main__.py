"""`python -m scorekeeper.themes.teaching`: makes themes.npz and themes.json."""

from pathlib import Path

import click
import msgspec

from scorekeeper.themes.download import download
from scorekeeper.themes.encoder import Encoder
from scorekeeper.themes.shipped import TABLE, WEIGHTS
from scorekeeper.themes.teaching.fitting import fitted_weights
from scorekeeper.themes.teaching.meanings import word_table

_folder = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("run", type=_folder)
@click.option("--share", type=_folder, default="/usr/share", help="Holds wordnet/ and dict/scowl/.")
@click.option(
    "--teacher",
    required=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The Python of an environment that has sentence-transformers.",
)
def main(run: Path, share: Path, teacher: Path) -> None:
    """Make the theme judge's word table and weights in RUN, which also keeps the embeddings."""
    if not (share / "wordnet").is_dir() or not (share / "dict" / "scowl").is_dir():
        raise click.ClickException("Teaching needs Debian's wordnet-base and scowl packages.")
    download(run / "judge", lambda _: None)
    encoder = Encoder(run / "judge")
    table = word_table(run, share, encoder, teacher)
    table.save(run / TABLE.name)
    weights = fitted_weights(table, encoder)
    (run / WEIGHTS.name).write_bytes(msgspec.json.encode(weights) + b"\n")
    click.echo(f"{len(table.words):,} words, {len(table.meanings) - 1:,} meanings, {weights}")


if __name__ == "__main__":
    main()
