"""`python -m benchmarks.demo_animation docs/demo.webp`: film the page while the demo runs."""

import io
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from PIL import Image
from playwright.sync_api import sync_playwright

from benchmarks.fake_phone import QUIET, chromium_path

_SECONDS, _GAP, _SPEED = 36, 0.4, 3
_SIZE = 960, 540


def _screenshots(address: str) -> list[Image.Image]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=QUIET)
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(address)
        page.locator("#board").wait_for()
        shots, began = [], time.monotonic()
        for number in range(round(_SECONDS / _GAP)):
            page.wait_for_timeout(max(0, 1000 * (began + number * _GAP - time.monotonic())))
            shots.append(page.screenshot(type="jpeg", quality=95))
    return [Image.open(io.BytesIO(shot)).resize(_SIZE, Image.Resampling.LANCZOS) for shot in shots]


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def main(file: Path) -> None:
    command = [sys.executable, "-m", "tableside", "demo", "--no-browser", "--port", "0"]
    with TemporaryDirectory() as home:
        environment = os.environ | {"TABLESIDE_HOME": home}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as demo:
            try:
                said = (re.search(r"http://\S+", line) for line in demo.stdout or ())
                first, *rest = _screenshots(next(filter(None, said))[0])
            finally:
                demo.terminate()
    duration = round(1000 * _GAP / _SPEED)
    first.save(file, save_all=True, append_images=rest, duration=duration, loop=0, quality=55)


if __name__ == "__main__":
    main()
