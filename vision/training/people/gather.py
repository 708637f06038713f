"""Fetching the art that art.toml lists, and the pretrained backbone."""

import io
import json
import re
import shutil
import subprocess
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import msgspec
import numpy as np
import resvg_py
from huggingface_hub import hf_hub_download
from PIL import Image, ImageDraw, ImageFont
from safetensors.numpy import load_file

from vision.scenes.dice import Dice
from vision.training.people.art import file_name, trimmed
from vision.training.people.backbone import from_dinov2

_HERE = Path(__file__).parent
_BACKBONE, _REVISION = "facebook/dinov2-small", "ed25f3a31f01632728cabb09d1542f84ab7b0056"
_EMOJI_NAMES = "node_modules/@iconify-json/noto"
_NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
_PERSON_PIXELS, _THING_PIXELS = 224, 160

Drawing = tuple[str, Callable[[], Image.Image]]  # "category/name", and how to draw it


class Rule(msgspec.Struct, frozen=True):
    pattern: str
    people: int | None = None
    head: bool = False


class Collection(msgspec.Struct):
    files: str
    rules: str
    most: int = 90
    held_out: bool = False


class Recipe(msgspec.Struct):
    npm: list[str]
    debian: list[str]
    collections: dict[str, Collection]
    rules: dict[str, list[Rule]]


def gather(packages: Path, materials: Path) -> None:
    """Unpacks the sources in `packages`, and fills `materials` with all that training reads."""
    recipe = msgspec.convert(tomllib.loads((_HERE / "art.toml").read_text("utf-8")), Recipe)
    if not (packages / "drawn").exists():
        _fetch(recipe, packages)
    for name, collection in recipe.collections.items():
        folder = materials / ("held-out" if collection.held_out else "art") / name
        folder.mkdir(parents=True, exist_ok=True)
        drawings = _drawings(packages, collection.files)
        for rule, chosen in _by_rule(drawings, recipe.rules[collection.rules]).items():
            if rule.people is not None:
                Dice(name.removeprefix("emoji-")).shuffle(chosen)
                for title, draw in chosen[: collection.most]:
                    path = folder / file_name(title.replace("/", "."), rule.people, rule.head)
                    if not path.exists():
                        _save(draw(), _PERSON_PIXELS if rule.people else _THING_PIXELS, path)
    weights = load_file(hf_hub_download(_BACKBONE, "model.safetensors", revision=_REVISION))
    np.savez_compressed(materials / "backbone.npz", allow_pickle=False, **from_dinov2(weights))


def _fetch(recipe: Recipe, packages: Path) -> None:
    packages.mkdir(parents=True, exist_ok=True)
    run = partial(subprocess.run, cwd=packages, check=True)
    run(["npm", "install", "--prefix=.", "--ignore-scripts", "--legacy-peer-deps", *recipe.npm])
    run(["apt-get", "download", *recipe.debian])
    for archive in packages.glob("*.deb"):
        run(["dpkg", "--extract", archive.name, "."])
    shutil.copy(_HERE / "draw.mjs", packages)
    run(["node", "draw.mjs"])


def _by_rule(drawings: Iterator[Drawing], rules: list[Rule]) -> dict[Rule, list[Drawing]]:
    sorted_out = defaultdict(list)
    for title, draw in drawings:
        title = re.sub(r"[^a-z0-9/]+", "-", title.lower())
        if rule := next((r for r in rules if re.search(r.pattern, title, re.VERBOSE)), None):
            sorted_out[rule].append((title, draw))
    return sorted_out


def _drawings(packages: Path, files: str) -> Iterator[Drawing]:
    emoji = _emoji_titles(packages / _EMOJI_NAMES)
    for path in sorted(packages.glob(files)):
        title = emoji.get(path.stem.replace("-fe0f", ""), f"{path.parent.name}/{path.stem}")
        if path.suffix == ".json":
            yield from _icons(path)
        elif path.suffix == ".ttf":
            yield from _glyphs(path, emoji)
        elif path.suffix == ".svg":
            yield title, partial(_rasterised, path.read_text("utf-8"))
        else:
            yield title, partial(Image.open, path)


def _categories(icon_set: Path) -> dict[str, str]:
    listed = json.loads((icon_set / "metadata.json").read_bytes()).get("categories", {})
    return {name: category for category, names in listed.items() for name in names}


def _emoji_titles(icon_set: Path) -> dict[str, str]:
    """By code points, as in "1f468-200d-1f373"."""
    categories = _categories(icon_set)
    return {
        code.replace("-fe0f", ""): f"{categories.get(name)}/{name}"
        for code, name in json.loads((icon_set / "chars.json").read_bytes()).items()
    }


def _icons(path: Path) -> Iterator[Drawing]:
    icon_set, categories = json.loads(path.read_bytes()), _categories(path.parent)
    for name, icon in icon_set["icons"].items():
        width, height = (icon.get(side, icon_set.get(side, 16)) for side in ("width", "height"))
        svg = f'<svg {_NAMESPACES} viewBox="0 0 {width} {height}">{icon["body"]}</svg>'
        yield f"{categories.get(name)}/{name}", partial(_rasterised, svg)


def _glyphs(path: Path, emoji: dict[str, str]) -> Iterator[Drawing]:
    font = ImageFont.truetype(path, 300)

    def draw(character: str) -> Image.Image:
        image = Image.new("RGBA", (600, 600))
        ImageDraw.Draw(image).text((300, 300), character, "black", font, "mm")
        return image

    missing = font.getbbox("\U000f0123")
    for code, title in emoji.items():
        if "-" not in code and font.getbbox(character := chr(int(code, 16))) != missing:
            yield title, partial(draw, character)


def _rasterised(svg: str) -> Image.Image:
    png = resvg_py.svg_to_bytes(svg, height=320, dpi=96, skip_system_fonts=True)
    return Image.open(io.BytesIO(png))


def _save(image: Image.Image, pixels: int, path: Path) -> None:
    image = trimmed(image.convert("RGBA"))
    image.thumbnail((pixels, pixels), Image.Resampling.LANCZOS)
    image.save(path, quality=70, alpha_quality=40, method=2)
