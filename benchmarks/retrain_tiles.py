"""Whether retraining halves the misread tiles in a game that it never saw."""

import json
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
from PIL import Image

from benchmarks.retraining import USUAL, hold_to, tableside, train
from referee.core.board import EMPTY
from referee.core.stock import MOST_TILES
from referee.games.lingo.settings import Settings
from scorekeeper.layouts.board.amending import Correct
from scorekeeper.retraining.alphabet import layout
from vision.capture.photos import open_photo
from vision.render.crosswords import crossword
from vision.render.rng import Rng
from vision.render.stage import Setting, Stage
from vision.render.viewpoint import Pose
from webui.services import open_services

Labelled = tuple[Path, Sequence[str]]
_GREEK = "".join(chr(code) for code in range(0x391, 0x3AA) if chr(code).isalpha())
_file = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.group()
def main() -> None:
    """Needs the bench extra."""


@main.command()
@click.argument("manifest", type=_file)
@click.argument("learnt")
@click.argument("tested")
def games(manifest: Path, learnt: str, tested: str) -> None:
    """Play the game LEARNT from its photos, with its labels as corrections, and train on it."""
    records = [json.loads(line) for line in manifest.read_text("utf-8").splitlines()]

    def photos(game: str) -> list[Labelled]:
        own = sorted((r for r in records if r.get("game") == game), key=lambda r: r["turn"])
        return [(manifest.parent / r["file"], r["rows"]) for r in own if not r.get("hand")]

    with tempfile.TemporaryDirectory() as home:
        _play(Path(home), photos(learnt))
        _compare(Path(home), "My tiles", photos(tested))


@main.command()
@click.argument("font", type=_file)
@click.option("--alphabet", default=_GREEK, help="Greek, unless given.")
@click.option("--seed", default=1)
def script(font: Path, alphabet: str, seed: int) -> None:
    """Photograph a rendered set's alphabet six times, train, and read ten other boards."""
    rng = Rng(seed)

    def photo(path: Path, tiles: dict[tuple[int, int], str]) -> Labelled:
        pose = Pose(rng.uniform(0, 30), rng.uniform(0, 360))
        scene = Stage(Setting(-seed, pose=pose, wear=0.3, fonts=(font,))).photograph(tiles)
        Image.fromarray(scene.picture).save(path, quality=88)
        return path, ["".join(row) for row in scene.letters]

    def alphabets(folder: Path) -> Iterator[Path]:
        for number in range(6):
            top, left = rng.randrange(5), rng.randrange(5)
            rows = enumerate(layout(alphabet), top)
            tiles = {(r, c): s for r, row in rows for c, s in enumerate(row, left) if s != EMPTY}
            yield photo(folder / f"alphabet{number}.jpg", tiles)[0]

    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        tableside(home, "tiles", "new", "Ours", "--alphabet", alphabet)
        click.echo(tableside(home, "examples", "add", "tiles", "Ours", *alphabets(home)))
        boards = (
            {s: rng.choice(alphabet) for s in crossword((15, 15), 60, rng)} for _ in range(10)
        )
        _compare(home, "Ours", [photo(home / f"board{n}.jpg", b) for n, b in enumerate(boards)])


def _play(home: Path, photos: Sequence[Labelled]) -> None:
    with open_services(home) as services:
        services.camera_loop.start_game(Settings(("Ann", "Bob"), tiles=MOST_TILES))
        for path, rows in photos:
            services.camera_loop.add_photo(open_photo(path, str(path)))
            session = services.manager.snapshot.session
            assert session
            turn = session.table.last_lay.move.id if session.table.last_lay else None
            for row, symbols in enumerate(rows):
                for col, symbol in enumerate(symbols):
                    tile = session.table.laid.get((row, col))
                    if ((tile.letter, tile.sure) if tile else (EMPTY, True)) != (symbol, True):
                        correction = Correct((row, col), symbol, turn)
                        services.manager.change(services.manager.snapshot.revision, correction.on)


def _compare(home: Path, name: str, photos: Sequence[Labelled]) -> None:
    def misread() -> int:
        lines = tableside(home, "read", "--json", "--tiles", name, *(path for path, _ in photos))
        wrong = 0
        for line, (_, truth) in zip(lines.splitlines(), photos, strict=True):
            read, true = ("".join(rows) for rows in (json.loads(line)["rows"], truth))
            read = read if len(read) == len(true) else EMPTY * len(true)
            wrong += sum(ours != theirs for ours, theirs in zip(read, true, strict=True))
        return wrong

    before = misread()
    train(home, "tiles", name)
    tiles = sum(symbol != EMPTY for _, rows in photos for row in rows for symbol in row)
    hold_to(USUAL, f"Misread, of {tiles} tiles", before, misread())


if __name__ == "__main__":
    main()
