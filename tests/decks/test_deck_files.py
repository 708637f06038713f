"""A deck file may be old, damaged or made to do harm."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from scorekeeper.decks.deck_file import BadDeckFile, packed, unpacked
from tests.decks.tables import small_deck

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "deck-format-1.tableside-deck"
GOOD = packed(small_deck())


def rezipped(members=(), method=zipfile.ZIP_DEFLATED, **fields):
    with zipfile.ZipFile(io.BytesIO(GOOD)) as archive:
        contents = {name: archive.read(name) for name in archive.namelist()}
    contents["deck.json"] = json.dumps(json.loads(contents["deck.json"]) | fields)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in (contents | dict(members)).items():
            if content is not None:
                archive.writestr(name, content)
    return buffer.getvalue()


def image(size, format):
    buffer = io.BytesIO()
    Image.new("RGB", size).save(buffer, format)
    return buffer.getvalue()


def pictures(*ids, **fields):
    usual = {"name": "A", "snapshots": 1, "people": None, "people_confirmed": False}
    return {"pictures": [usual | {"id": id} | fields for id in ids], "cards": []}


BAD = {
    "empty": b"",
    "a photo": image((9, 9), "JPEG"),
    "cut short": GOOD[:-30],
    "no manifest": rezipped({"deck.json": None}),
    "not JSON": rezipped({"deck.json": b"\xff{"}),
    "nested without end": rezipped({"deck.json": '{"x":' + "[" * 400_000}),
    "a swollen manifest": rezipped(padding=" " * 2_000_000),
    "a swollen picture": rezipped({"pictures/1-0.jpg": bytes(5_000_000)}),
    "a missing picture": rezipped({"pictures/1-0.jpg": None}),
    "another kind of picture": rezipped({"pictures/1-0.jpg": image((9, 9), "TIFF")}),
    "a huge picture": rezipped({"pictures/1-0.jpg": image((2000, 2000), "JPEG")}),
    "half a picture": rezipped({"pictures/1-0.jpg": image((300, 300), "JPEG")[:900]}),
    "another packing": rezipped(method=zipfile.ZIP_BZIP2),
    "countless entries": rezipped({str(n): b"" for n in range(9000)}),
    "three pictures a card": rezipped(pictures_per_card=3),
    "terminal codes in a name": rezipped(name="\x1b]0;x\x07"),
    "a path for an id": rezipped(**pictures("../../x")),
    "one id twice": rezipped(**pictures(1, 1)),
    "an id still to be given": rezipped(next_id=2),
    "no snapshots": rezipped(**pictures(1, snapshots=0)),
    "a negative count": rezipped(**pictures(1, people=-1)),
    "a card of nothing": rezipped(cards=[[1, 99]]),
}


def test_a_deck_comes_back_the_same():
    assert unpacked(GOOD, "file") == unpacked(rezipped(), "file") == small_deck()


def test_format_1_still_opens():
    deck = unpacked(FORMAT_1.read_bytes(), "file")
    assert (deck.name, deck.pictures_per_card, deck.next_id) == ("Ours", 2, 4)
    assert deck.cards == {(1, 2), (2, 3)}
    assert [(p.id, p.name, p.people, p.people_confirmed) for p in deck.pictures] == [
        (1, "Picture 1", None, False),
        (2, "Zoë's 🐈", None, False),
        (3, "Picture 3", 7, True),
    ]
    assert [round(s.picture.mean()) for s in deck.picture(2).snapshots] == [90, 120]


def test_a_later_format_asks_for_an_upgrade():
    with pytest.raises(BadDeckFile, match="upgrade"):
        unpacked(rezipped(format=2, pictures="changed"), "file")


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_file_is_refused_by_name_and_leaves_nothing(kind, deck_store, home):
    with pytest.raises(BadDeckFile, match=r"^gift\.zip "):
        deck_store.import_(BAD[kind], "gift.zip")
    assert not home.exists()


def test_no_name_in_a_file_reaches_the_disk(deck_store, home, tmp_path):
    deck_store.import_(rezipped({"../../escaped": b"x"}, name="../../escaped"), "gift")
    (saved,) = (path for path in tmp_path.rglob("*") if path.is_file())
    assert saved.parent == home / "decks"
    assert b"escaped" not in saved.name.encode()
