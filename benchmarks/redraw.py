"""`python -m benchmarks.redraw`: the browser's own work for turn 300, on a slow processor."""

import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import CDPSession, sync_playwright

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

BAR = 50  # milliseconds
_THROTTLING, _TURN, _TIMED = 4, 300, 9
_SETTLES_IN = 400  # milliseconds
_WORK = "ScriptDuration", "RecalcStyleDuration", "LayoutDuration"


def _laid(tiles: dict[Square, str], session: AnySession) -> AnySession:
    for square, letter in tiles.items():
        session = TypeWord(square, "across", letter).on(session)
    return Done().on(session)


def _worked(devtools: CDPSession) -> float:
    metrics = devtools.send("Performance.getMetrics")["metrics"]
    return 1000 * sum(float(metric["value"]) for metric in metrics if metric["name"] in _WORK)


def main() -> None:
    turns, costs = game((15, 15), 20 + _TIMED, Rng(1)), []
    with (
        TemporaryDirectory() as home,
        open_services(Path(home)) as services,
        listen(0) as listener,
        closing(Server(create_app(services, "token"), listener)),
        sync_playwright() as playwright,
    ):
        manager = services.manager
        manager.start(Settings(("Owl", "Fox"), tiles=MOST_TILES))
        for _ in range(_TURN - len(turns)):
            manager.change(manager.snapshot.revision, PassTurn(exchange=True).on)
        for tiles in turns[:-_TIMED]:
            manager.change(manager.snapshot.revision, partial(_laid, tiles))
        page = playwright.chromium.launch(executable_path=chromium_path(), args=QUIET).new_page()
        page.goto(f"http://127.0.0.1:{listener.getsockname()[1]}/?token=token#game")
        page.locator("#moves li").first.wait_for()
        devtools = page.context.new_cdp_session(page)
        devtools.send("Performance.enable")
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": _THROTTLING})
        for tiles in turns[-_TIMED:]:
            page.wait_for_timeout(_SETTLES_IN)
            before = _worked(devtools)
            with page.expect_response(lambda got: got.ok and b'"board"' in got.body()):
                manager.change(manager.snapshot.revision, partial(_laid, tiles))
            page.wait_for_timeout(_SETTLES_IN)
            costs.append(_worked(devtools) - before)
        shown = page.locator("#board button:not(:empty)").count()
    if shown < sum(map(len, turns)):
        sys.exit("The page did not show the turns.")
    print(f"a turn's script, style and layout: {median(costs):.0f} ms (bar {BAR})")
    sys.exit(median(costs) > BAR)


if __name__ == "__main__":
    main()
