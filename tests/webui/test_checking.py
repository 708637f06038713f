from scorekeeper.layouts.melds import in_order
from tests.house.support import PICTURE, face
from vision.capture.photos import as_jpeg


def rule(host, kind, cards, **options):
    check = {"kind": kind, "cards": cards.split(), **options}
    return host.post("/internal/check/rule", json={"check": check})


def test_each_kind_is_ruled_on_in_words_and_no_game_is_touched(host):
    before = host.get("/internal/state").json["game"]
    for kind, cards, options, good, words in [
        ("meld", "4H 7S 6H", {"wild": 7}, True, "run of 3 hearts, with 1 wild"),
        ("meld", "4H 7S 6H", {}, False, "neither"),
        ("meld", "4H ? 6H", {}, None, "question mark"),
        ("meld", "", {}, None, "three cards"),
        ("uno", "red-4 yellow-6 yellow-2", {}, True, "= 4, so the pile is now a yellow 4"),
        ("uno", "red-4 yellow-6 blue-2", {}, False, "one colour"),
        ("uno", "red-4 blue-4", {}, True, "number is the same"),
        ("uno", "wild blue-4", {}, None, "which colour"),
        ("uno", "wild blue-4", {"colour": "red"}, False, "calls for red"),
        ("uno", "red-4 red-1 red-2 red-3", {}, None, "one card or a pair"),
        ("slap", "7H 2C 7S", {}, True, "sandwich"),
        ("slap", "7H 2C 7S", {"patterns": ["double"]}, False, "nothing to slap"),
        ("slap", "7H 7S 2C", {}, False, "Too late"),
    ]:
        finding = rule(host, kind, cards, **options).json
        assert finding["good"] is good, cards
        assert words in finding["reason"]
    assert host.get("/internal/state").json["game"] == before


def test_a_card_that_shows_twice_is_asked_about(host):
    assert "7 of hearts is here 2 times" in rule(host, "meld", "7H 7H 7S").json["doubt"]


def test_bad_input_is_refused(host):
    assert rule(host, "uno", "red-4 7H").status_code == 422
    assert rule(host, "meld", "4H 5H 6H", wild=14).status_code == 400
    assert rule(host, "poker", "4H").status_code == 400
    gone = host.post("/internal/check/read", json={"still": "0", "pack": "uno"})
    assert "show the cards again" in gone.json["error"]


def test_a_pair_fanned_beside_the_pile_comes_after_it():
    faces = face("blue-6", 12, whole=False), face("red-4", -5), face("blue-2", 10)
    assert [one.guess for one in in_order(faces)] == ["red-4", "blue-6", "blue-2"]


def test_a_photo_is_read_and_a_guess_is_not_ruled_on(host, monkeypatch):
    faces = face("7H", -8), face("~7S", 8)
    monkeypatch.setattr("scorekeeper.cards.indexed.readers.reader", lambda pack: lambda *_: faces)
    still = host.post("/internal/stills/photo", data=as_jpeg(PICTURE)).json["still"]
    read = host.post("/internal/check/read", json={"still": still, "pack": "standard"}).json
    assert read["cards"] == [{"card": "7H", "guess": "7H"}, {"card": "?", "guess": "7S"}]
    assert [len(outlines) for outlines in read["outlines"].values()] == [1, 1]
