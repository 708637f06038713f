"""The system fonts that training letters its tiles with."""

from pathlib import Path

import click

from vision.assets import FONTS
from vision.render.lettering import BUNDLED_FONTS

_SYSTEM_FONTS = Path("/usr/share/fonts")


def training_fonts() -> tuple[Path, ...]:
    """Return the fonts of `training-fonts.txt`, in its order, so that a seed's scenes repeat."""
    installed = {path.name: path for path in sorted(_SYSTEM_FONTS.rglob("*.[ot]tf"))}
    lines = (FONTS / "training-fonts.txt").read_text("utf-8").splitlines()
    packages = {words[0]: words[1:] for words in map(str.split, lines) if words[0] != "#"}
    missing = [name for name, files in packages.items() if not installed.keys() >= set(files)]
    if missing:
        raise FileNotFoundError(f"Fonts are missing. Run: apt-get install {' '.join(missing)}")
    return (*BUNDLED_FONTS, *(installed[file] for files in packages.values() for file in files))


def _chosen(context: click.Context, option: click.Parameter, bundled: bool) -> tuple[Path, ...]:
    try:
        return BUNDLED_FONTS if bundled else training_fonts()
    except FileNotFoundError as error:
        raise click.ClickException(str(error)) from error


fonts_option = click.option(
    "--bundled-fonts", "fonts", is_flag=True, callback=_chosen, help="Do without the system fonts."
)
