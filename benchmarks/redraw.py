"""`python -m benchmarks.redraw`: the browser's own work for a turn, on a slow processor.

Turn 300 is timed beside turn 30 of a game with the same board.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
from playwright.sync_api import Browser, CDPSession, sync_playwright

from benchmarks.fake_phone import QUIET, chromium_path
from referee.core.stock import MOST_TILES
from referee.games.lingo.settings import Settings
from scorekeeper.layouts.board.moving import Done, PassTurn, TypeWord
from scorekeeper.session.game_session import AnySession
from vision.arrays import Square
from vision.render.crosswords import game
from vision.render.rng import Rng
from webui.app import create_app
from webui.server import Server, listen
from webui.services import open_services

BAR_MS, BAR_GROWTH = 50, 1.5
_THROTTLING, _TIMED = 4, 9
_SETTLES_IN = 400  # milliseconds
_WORK = "ScriptDuration", "RecalcStyleDuration", "LayoutDuration"


def _laid(tiles: dict[Square, str], session: AnySession) -> AnySession:
    for square, letter in tiles.items():
        session = TypeWord(square, "across", letter).on(session)
    return Done().on(session)


def _worked(devtools: CDPSession) -> float:
    metrics = devtools.send("Performance.getMetrics")["metrics"]
    return 1000 * sum(float(metric["value"]) for metric in metrics if metric["name"] in _WORK)


@contextmanager
def _shown(
    browser: Browser, played: list[dict[Square, str]], turn: int
) -> Iterator[Callable[[dict[Square, str]], float]]:
    """Open a game at `turn`, and yield a function that plays tiles and returns the page's work."""
    with (
        TemporaryDirectory() as home,
        open_services(Path(home)) as services,
        listen(0) as listener,
        closing(Server(create_app(services, "token"), listener)),
        closing(browser.new_page()) as page,
    ):
        manager = services.manager
        manager.start(Settings(("Owl", "Fox"), tiles=MOST_TILES))
        for _ in range(turn - len(played)):
            manager.change(manager.snapshot.revision, PassTurn(exchange=True).on)
        for tiles in played:
            manager.change(manager.snapshot.revision, partial(_laid, tiles))
        page.goto(f"http://127.0.0.1:{listener.getsockname()[1]}/?token=token#game")
        page.locator("#moves li").first.wait_for()
        devtools = page.context.new_cdp_session(page)
        devtools.send("Performance.enable")

        def play(tiles: dict[Square, str]) -> float:
            # Throttling keeps a core busy, so only the page that is being timed has it.
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": _THROTTLING})
            before = _worked(devtools)
            with page.expect_response(lambda got: got.ok and b'"board"' in got.body()):
                manager.change(manager.snapshot.revision, partial(_laid, tiles))
            page.wait_for_timeout(_SETTLES_IN)
            cost = _worked(devtools) - before
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
            for row, col in tiles:
                page.locator(f'#board [data-square="{row},{col}"].latest').wait_for()
            return cost

        yield play


@click.command()
@click.option("--ratio-only", is_flag=True, help="Do not fail for being on a slow machine.")
def main(ratio_only: bool) -> None:
    turns = game((15, 15), 20 + _TIMED, Rng(1))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=QUIET)
        with (
            _shown(browser, turns[:-_TIMED], 30) as short,
            _shown(browser, turns[:-_TIMED], 300) as long,
        ):
            pairs = [(short(tiles), long(tiles)) for tiles in turns[-_TIMED:]]
    cost, growth = median(late for _, late in pairs), median(late / early for early, late in pairs)
    print(f"turn 300's script, style and layout: {cost:.0f} ms (bar {BAR_MS})")
    print(f"that is {growth:.2f} of turn 30's (bar {BAR_GROWTH})")
    sys.exit(growth > BAR_GROWTH or (cost > BAR_MS and not ratio_only))


if __name__ == "__main__":
    main()
