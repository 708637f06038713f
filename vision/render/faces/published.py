"""The free decks of Debian's gnome-cards-data, whole and cut up for their pips and courts."""

import io
import subprocess
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from vision.arrays import Array, Picture
from vision.render.faces.printing import HEIGHT, Printed, trimmed

FOLDER = Path("/usr/share/aisleriot/cards")
# Those whose every card has its indices in the same two corners.
DECKS = (
    *("ancient_french", "anglo", "anglo_modern", "anglo_poker", "atlasnye", "bellot", "berlin"),
    *("gnomangelo", "lattmann", "neoclassical", "orell", "paris", "plastic", "rheinland"),
    "tigullio",
)
_WIDTH, _OUTLINE = 250, 6


@dataclass(frozen=True, eq=False)
class Published:
    cards: Array  # suit x rank x picture
    index: tuple[int, int, int, int]  # left, top, width, height

    @classmethod
    def load(cls, name: str) -> "Published":
        size = ["-w", str(13 * (_WIDTH + 2 * _OUTLINE)), "-h", str(5 * (HEIGHT + 2 * _OUTLINE))]
        command = ["rsvg-convert", "-b", "white", *size, str(FOLDER / f"{name}.svgz")]
        try:
            drawn = subprocess.run(command, capture_output=True, check=True).stdout
        except (OSError, subprocess.CalledProcessError) as error:
            advice = "Decks are missing. Run: apt-get install gnome-cards-data librsvg2-bin"
            raise FileNotFoundError(advice) from error
        sheet = np.asarray(Image.open(io.BytesIO(drawn)).convert("RGB"))
        cells = sheet.reshape(5, HEIGHT + 2 * _OUTLINE, 13, -1, 3).swapaxes(1, 2)
        cards = cells[:4, :, _OUTLINE:-_OUTLINE, _OUTLINE:-_OUTLINE].copy()
        paper = cards[3, 2, HEIGHT // 2, 20]
        for rows in (np.s_[:7], np.s_[-7:]):  # What is left of the drawn outline.
            for cols in (np.s_[:7], np.s_[-7:]):
                cards[:, :, rows, cols] = paper
        corner = _ink(cards[3, 2])[: HEIGHT * 2 // 5, : _WIDTH * 3 // 10]
        left, top, width, height = cv2.boundingRect((corner > 0.6).astype(np.uint8))
        return cls(cards, (left, top, width, height))

    def card(self, rank: int, suit: int) -> Printed:
        left, top, width, height = self.index
        index = left + width / 2, top + height / 2, height, width, height
        return Printed.of(self.cards[suit, rank], [index])

    def pip(self, suit: int) -> Array:
        return trimmed(_ink(self.cards[suit, 2])[HEIGHT // 2 - 48 : HEIGHT // 2 + 48, 70:-70])

    def figure(self, rank: int, suit: int) -> Picture:
        """A card without its indices, and with white for its paper."""
        left, top, width, height = self.index
        paper = self.cards[3, 2, HEIGHT // 2, 20]
        card: Picture = np.minimum(self.cards[suit, rank] * (255 / paper.astype(np.float32)), 255)
        for end in (card, card[::-1, ::-1]):
            end[: top + height + 5, : left + width + 7] = 255
        return card


def _ink(card: Picture) -> Array:
    return np.asarray(np.clip((200 - card[..., 1].astype(np.float32)) / 110, 0, 1))
