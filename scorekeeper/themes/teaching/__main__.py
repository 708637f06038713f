"""`python -m scorekeeper.themes.teaching`: makes the judge's shipped files."""

from itertools import groupby
from pathlib import Path

import click
import msgspec
import numpy as np

from scorekeeper.themes.download import download
from scorekeeper.themes.encoder import Encoder
from scorekeeper.themes.entailment import Deberta
from scorekeeper.themes.judge import inputs_of
from scorekeeper.themes.lexicon import Lexicon
from scorekeeper.themes.shipped import LEXICON, TABLE, WEIGHTS
from scorekeeper.themes.table import WordTable
from scorekeeper.themes.teaching.dictionaries import PACKAGES
from scorekeeper.themes.teaching.facts import save_lexicon
from scorekeeper.themes.teaching.fitting import fitted_weights
from scorekeeper.themes.teaching.meanings import word_table
from scorekeeper.themes.teaching.pairs import Pair, lessons
from scorekeeper.themes.teaching.tuning import tune
from scorekeeper.themes.witness import Finding, Witness

_folder = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("run", type=_folder)
@click.option(
    "--share", type=_folder, default="/usr/share", help="Holds wordnet/, dictd/ and dict/scowl/."
)
@click.option(
    "--teacher",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The Python of an environment that has sentence-transformers, to make the word table too.",
)
def main(run: Path, share: Path, teacher: Path | None) -> None:
    """Make the theme judge's files in RUN. What is already there is reused, but for the weights."""
    needed = {"wordnet-base": "wordnet", "scowl": "dict/scowl"}
    needed |= {f"dict-freedict-{name}": f"dictd/freedict-{name}.dict.dz" for name in PACKAGES}
    if missing := [package for package, path in needed.items() if not (share / path).exists()]:
        raise click.ClickException(f"Teaching needs Debian's packages {' '.join(missing)}.")
    download(folder := run / "judge", lambda _: None)
    table = word_table(run, share, Encoder(folder), teacher) if teacher else WordTable.load(TABLE)
    table.save(run / TABLE.name)
    if teacher or not (run / LEXICON.name).exists():
        save_lexicon(run / LEXICON.name, share, table)
    lexicon = Lexicon.load(run / LEXICON.name)
    found = _findings(Witness(folder, table, lexicon))
    pairs, findings = [*found], [*found.values()]
    answers = tune(run, Deberta(folder, lexicon.pieces), pairs, [f.premise for f in findings])
    weights, odds = fitted_weights(np.array([*map(inputs_of, findings, answers)]), pairs)
    (run / WEIGHTS.name).write_bytes(msgspec.json.encode(weights) + b"\n")
    for source in sorted({pair.source for pair in pairs}):
        own = odds[[pair.source == source for pair in pairs]]
        proposed, paid = (own > 0).mean(), (own >= weights.confident).mean()
        click.echo(f"{source} ({len(own)}): {proposed:.1%} proposed, {paid:.1%} paid with no claim")


def _findings(witness: Witness) -> dict[Pair, Finding]:
    found: dict[Pair, Finding] = {}
    for theme, group in groupby(lessons(), lambda pair: pair.theme):
        pairs = list(group)
        findings = witness.findings(theme, [pair.play for pair in pairs])
        found |= {pair: one for pair, one in zip(pairs, findings, strict=True) if one}
    return found


if __name__ == "__main__":
    main()
