"""Freely licensed emoji, from Iconify's packages, sorted by their Unicode group and name."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image
from resvg_py import svg_to_bytes

from vision.arrays import Array
from vision.render.rng import Rng

SETS = (
    *("noto", "noto-v1", "fluent-emoji", "fluent-emoji-flat"),
    *("twemoji", "emojione", "streamline-emojis"),
)
SIDE = 192

_TONE = re.compile(r"-(medium-light|medium-dark|light|medium|dark)(-skin-tone)?(?=-|$)|-(tone)?\d$")
# Whether these are people is open to argument, so nothing is learnt from them.
_DOUBTFUL = re.compile(
    r"zombie|troll|genie|ogre|goblin|clown|silhouette|speaking|statue|moai|doll|facing-right"
    r"|skier|snowboarder|crossing|restroom|s-room|baby-symbol|wheelchair-symbol|litter|pedestrian"
    r"|passport|customs|elevator|card$|joker|performing|hairy-creature|^family|hugging|^flag|selfie"
)
_PERSON = re.compile(
    r"(^|-)(wom[ae]n|m[ae]n|persons?|people|boy|girl|child|baby|couple|kiss|prince(ss)?|guard"
    r"|worker|officer|detective|claus|mage|fairy|vampire|mer(man|maid|person)|elf|super\w+|ninja"
    r"|cook|farmer|judge|pilot|singer|artist|student|teacher|scientist|mechanic|astronaut|dancer"
    r"|firefighter|technologist|feeding|horse-racing)(-|$)"
)
_NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
_PAIR = re.compile("couple|kiss|holding-hands|wrestling|feeding|(men|people)-with-bunny")
_NO_SMILEY = re.compile(r"robot|alien|ghost|skull|cat|monkey|poo")


@dataclass(frozen=True)
class Emoji:
    name: str  # with its set: "noto:dog"
    svg: str
    people: int  # by its name
    is_alive: bool  # such as an animal or a robot, which is the hardest to tell from a person

    def drawn(self) -> Array:
        """Return it as RGBA, SIDE pixels square."""
        png = svg_to_bytes(self.svg, width=SIDE, height=SIDE, skip_system_fonts=True)
        return np.asarray(Image.open(io.BytesIO(png)).convert("RGBA").resize((SIDE, SIDE)))


def all_emoji(folder: Path) -> Iterator[Emoji]:
    """Yield each emoji of each set in one skin tone. `folder` is where npm installed them."""
    packages = folder / "node_modules" / "@iconify-json"
    listed = json.loads((packages / "noto" / "metadata.json").read_bytes())["categories"]
    groups = {name: group for group, names in listed.items() for name in names}
    for title in SETS:
        package, tones = json.loads((packages / title / "icons.json").read_bytes()), {}
        for name, icon in Rng(title).sample(
            sorted(package["icons"].items()), len(package["icons"])
        ):
            tones[_TONE.sub("", name)] = name, package | icon
        for plain, (name, icon) in sorted(tones.items()):
            group = groups.get(plain)
            is_smiley = group == "Smileys & Emotion"
            has_people = group in ("People & Body", None) and bool(_PERSON.search(plain))
            if _DOUBTFUL.search(plain) or not (group or has_people):
                continue
            if is_smiley and not _NO_SMILEY.search(plain):
                continue
            box = f"{icon.get('left', 0)} {icon.get('top', 0)} {icon['width']} {icon['height']}"
            svg = f'<svg {_NAMESPACES} viewBox="{box}">{icon["body"]}</svg>'
            people = has_people * (1 + bool(_PAIR.search(plain)))
            is_alive = (
                is_smiley or group == "Animals & Nature" or bool(re.search("snowman|teddy", plain))
            )
            yield Emoji(f"{title}:{name}", svg, people, is_alive)
