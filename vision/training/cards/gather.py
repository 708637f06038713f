"""`python -m vision.training.cards.gather`: from unpacked art packages to one small folder."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import click
from PIL import Image, ImageDraw, ImageFont

_CUTOUT_PIXELS, _PHOTO_PIXELS = 128, 900
_NOTO = "usr/share/fonts/truetype/noto/NotoColorEmoji.ttf"
_NOTO_SIZE = 109  # the only size that the font holds
_EMOJI_PACKS = {"fluent": "package/assets", "twemoji": "package/img/twitter/64"}
_PHOTOS = ("usr/share/backgrounds/**/*.jpg", "usr/share/wallpapers/*/contents/images/[2-5]*")
_FONTS = ("*-Bold.[ot]tf", "*-Regular.otf", "*-Roman.otf", "*-Demi.otf")


@click.command()
@click.argument("sources", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def main(sources: Path, folder: Path) -> None:
    """Shrink the art unpacked in SOURCES into FOLDER. models/cards.md lists the packages."""
    for kind in ("cutouts", "photos", "fonts"):
        (folder / kind).mkdir(parents=True, exist_ok=True)
    for name, image in _cutouts(sources):
        image.resize((_CUTOUT_PIXELS,) * 2).save(folder / "cutouts" / f"{name}.webp", method=1)
    for number, path in enumerate(sorted(p for glob in _PHOTOS for p in sources.glob(glob))):
        with Image.open(path) as photo:
            photo.thumbnail((_PHOTO_PIXELS,) * 2)
            photo.convert("RGB").save(folder / "photos" / f"{number:03}.jpg", quality=85)
    for path in (p for glob in _FONTS for p in (sources / "usr/share/fonts").rglob(glob)):
        shutil.copy(path, folder / "fonts")


def _cutouts(sources: Path) -> Iterator[tuple[str, Image.Image]]:
    noto = ImageFont.truetype(sources / _NOTO, _NOTO_SIZE)
    for pack, folder in _EMOJI_PACKS.items():
        for path in sorted((sources / folder).iterdir()):
            code = path.stem.removesuffix("-fe0f")
            if "-" in code:  # Skin tones and flags are nearly all alike.
                continue
            with Image.open(path) as image:
                yield f"{pack}-{code}", image.convert("RGBA")
            if pack == "fluent":
                sheet = Image.new("RGBA", (136, 136))
                ImageDraw.Draw(sheet).text(
                    (0, 4), chr(int(code, 16)), None, noto, embedded_color=True
                )
                if sheet.getbbox():
                    yield f"noto-{code}", sheet


if __name__ == "__main__":
    main()
