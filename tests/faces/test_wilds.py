"""Cards that carry a wild's index and are no ordinary wild."""

import json

import cv2
import numpy as np
import pytest
from PIL import Image

from tests.support import tableside
from vision.render.cards.table import CardTable, Laid
from vision.render.faces.film import TABLE
from vision.render.faces.uno import UnoMaker

WHITE, BLACK = (250, 250, 245), (20, 20, 20)
INKS = (220, 40, 40), (250, 210, 30), (60, 160, 60), (30, 100, 200)


def wild(maker, middle):
    """A wild with its oval as printed, with a word across it, blank, or with little cards."""
    face = maker.face("wild").picture.copy()
    x, y = face.shape[1] // 2, len(face) // 2
    if middle == "word":
        for ink, weight in ((BLACK, 13), (WHITE, 7)):
            cv2.putText(face, "WILD", (x - 72, y + 20), cv2.FONT_HERSHEY_SIMPLEX, 2, ink, weight)
    elif middle != "plain":
        for ink, trim in ((WHITE, 0), (BLACK if middle == "shuffle" else WHITE, 7)):
            cv2.ellipse(face, (x, y), (82 - trim, 148 - trim), 28, 0, 360, ink, -1, cv2.LINE_AA)
    if middle in ("shuffle", "swap"):
        for ink, (dx, dy) in zip(INKS, ((-14, -62), (48, -30), (14, 62), (-48, 30)), strict=True):
            corner = np.array([x + dx - 21, y + dy - 30])
            cv2.rectangle(
                face, corner, corner + (42, 60), WHITE if middle == "shuffle" else BLACK, -1
            )
            cv2.rectangle(face, corner + 4, corner + (38, 56), ink, -1)
    return face


@pytest.mark.parametrize("solid", [True, False])
@pytest.mark.parametrize("light", [1, (1, 0.72, 0.4), 0.25], ids=["white", "warm", "dim"])
def test_only_an_ordinary_wild_is_named(tmp_path, solid, light):
    maker, middles = UnoMaker(4, solid=solid), ("plain", "word", "blank", "shuffle", "swap")
    cards = [Laid(wild(maker, one), 8 * (n - 2), 0, 5 * n) for n, one in enumerate(middles)]
    picture = CardTable(TABLE).photograph(cards).picture
    Image.fromarray((picture * light).astype(np.uint8)).save(tmp_path / "a.png")
    said = json.loads(tableside("cards", tmp_path / "a.png", "--deck", "uno", "--json").stdout)
    found = sorted(said["cards"], key=lambda card: card["corners"][0][0])
    assert [card["name"] for card in found] == ["wild", "wild", None, None, None]
    assert {card["guess"] for card in found} == {"wild"}
