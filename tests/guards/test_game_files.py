"""A game saved as a file on one laptop, and brought in on another."""

import io
import json
import tempfile
from dataclasses import replace
from importlib import import_module
from itertools import islice
from pathlib import Path
from random import Random
from urllib.request import urlopen

import numpy as np
import pytest

from referee.core.common import End
from referee.core.tile_game import Pass
from referee.games.lingo.settings import Settings
from referee.games.meow.state import AddRule
from scorekeeper.errors import Refused
from scorekeeper.session import game_files, history
from scorekeeper.session.evidence import Evidence
from scorekeeper.session.log import Entry
from tests.guards.support import mangled, members_of, memory, rezipped, scratched
from tests.house.support import HOUSE_GAMES, Players
from tests.webui.support import command, play
from vision.capture.photos import as_jpeg
from webui.app import create_app
from webui.present.past import rehearse
from webui.server import LARGEST_UPLOAD
from webui.services import open_services

FIXTURES = Path(__file__).parents[1] / "fixtures"
LINGO, PEACE = (
    (FIXTURES / f"{name}-format-1.tableside-game").read_bytes() for name in ("lingo", "peace")
)


def brought(host, data):
    return host.post("/internal/game-file?label=gift", data=data)


def changed(data=LINGO, **fields):
    return rezipped(data, {"game.json": json.dumps(manifest(data) | fields)})


def manifest(data):
    return json.loads(members_of(data)["game.json"])


@pytest.fixture
def players(home):
    players = Players(home)
    yield players
    players.manager.close()


def file_of(players):
    file = io.BytesIO()
    game_files.write(file, players.manager, players.library.album, players.manager.snapshot.game_id)
    return file.getvalue()


def bring_in(players, data):
    with tempfile.TemporaryFile(buffering=0) as file:
        file.write(data)
        return game_files.bring_in(players.manager, players.library.album, file, "gift", rehearse)


def end(players):
    players.manager.change(players.manager.snapshot.revision, lambda game: game.after("end", End()))


def play_at_random(players, name, moves):
    rng, bot = Random(0), import_module(f"tests.every_game.bots.{name.replace('-', '_')}")
    players.start(name, **bot.settings(rng))
    for seat, deed in islice(bot.play(rng, players), moves):
        players.tap(seat, deed)
        if players.session.is_over:
            return
    end(players)


def test_a_game_of_format_1_comes_in_whole_and_goes_out_whole(host):
    playing, listed = host.get("/internal/state").json, brought(host, LINGO).json
    assert (listed["players"], listed["scores"]) == (["Zoë", "李"], [3, 1])
    url = f"/internal/games/{listed['id']}"
    first, *_ = lines = host.get(url).json["lines"]
    assert [line["text"] for line in lines] == ["played CAT", "played CATS"]
    assert first["rulings"][0]["yes"] == [1]
    photo = host.get(f"{url}/evidence/{first['exhibit']['evidence']}").data
    assert photo in members_of(LINGO).values()
    assert host.get("/internal/state").json == playing

    download = host.get(f"{url}/file")
    assert ".tableside-game" in download.headers["Content-Disposition"]
    old, new = manifest(LINGO), manifest(download.data)
    assert new == old | {"format": 2, "entries": new["entries"]}
    assert [entry["evidence"].get("squares", []) for entry in new["entries"]] == [
        entry["scope"] for entry in old["entries"]
    ]
    assert brought(host, download.data).json["id"] == listed["id"]
    assert members_of(download.data).keys() == members_of(LINGO).keys()
    assert host.post(f"{url}/open").json["game"]["dispute"]["case"]
    assert command(host, "Undo").status_code == 200


def test_a_card_game_brings_its_pictures_and_outlasts_a_restart(home):
    with open_services(home) as services:
        game_id = bring_in(services, PEACE)
    with open_services(home) as services:
        host = create_app(services, "token").test_client()
        host.get("/?token=token")
        (line,) = host.get(f"/internal/games/{game_id}").json["lines"]
        faces = [face["digest"] for face in line["exhibit"]["diagram"]["faces"]]
        assert len(faces) == 4
        assert {host.get(f"/internal/album/{face}").status_code for face in faces} == {200}


def test_a_game_is_not_added_twice_unless_it_has_gone_on(host):
    first, again = (brought(host, LINGO).json["id"] for _ in range(2))
    earlier = brought(host, changed(entries=manifest(LINGO)["entries"][:1], disputes=[])).json["id"]
    assert first == again != earlier


@pytest.mark.parametrize("name", [name for name in HOUSE_GAMES if name != "meow"])
def test_every_house_game_travels(players, name):
    play_at_random(players, name, 12)
    state, game_id, file = players.state, players.manager.snapshot.game_id, file_of(players)
    told = history.as_json(players.manager.saved(game_id))
    players.manager.delete(game_id)
    saved = players.manager.saved(bring_in(players, file))
    assert (saved.session.log.state, history.as_json(saved)) == (state, told)


def test_themes_stay_secret_until_the_game_is_over(host):
    play(host, "CAT")
    assert host.get("/internal/games").json["games"][0]["secret"]
    assert "secrets" in host.get("/internal/games/1/file").json["error"]
    command(host, "Stop")
    command(host, "Finish")
    assert host.get("/internal/games/1/file").status_code == 200


@pytest.mark.parametrize("name", ["mafia", "meow"])
def test_roles_and_rules_stay_secret_until_the_game_is_over(players, name):
    players.start(name, 5)
    with pytest.raises(Refused, match="secrets"):
        file_of(players)
    end(players)
    assert file_of(players)


def test_a_players_own_rule_stays_secret_after_the_game(players):
    players.start("meow", 3)
    players.tap(0, AddRule(0, "Purr at sevens"))
    end(players)
    with pytest.raises(Refused, match="secrets"):
        file_of(players)


def test_a_game_with_many_photos_goes_out_and_comes_in_whole(services, host, home, launch):
    photo = as_jpeg(np.random.default_rng(0).integers(0, 256, (480, 640, 3), np.uint8))
    photos = 2 * LARGEST_UPLOAD // len(photo) + 1

    def with_photos(game):
        log = game.log.plus(Entry("a pass", (game.log.appending(Pass()),)))
        pictures = (Entry("", evidence=Evidence(jpeg=photo)),) * photos
        return replace(game, log=replace(log, entries=log.entries + pictures))

    services.manager.start(Settings(("Ann", "Bob")))
    services.manager.change(services.manager.snapshot.revision, with_photos)
    file = host.get("/internal/games/2/file").data
    assert [*members_of(file).values()][1:] == [photo] * photos
    host.post("/internal/games/2/delete")
    services.manager.close()

    _, address = launch("play", "--camera", "999")
    with urlopen(address.replace("/?", "/internal/game-file?"), file) as answer:
        url = address.replace("/?", f"/internal/games/{json.load(answer)['id']}/file?")
    with urlopen(url) as answer:
        assert members_of(answer.read()) == members_of(file)


def test_a_game_that_is_there_already_regains_its_deleted_photos(host):
    game_id = brought(host, LINGO).json["id"]
    whole = members_of(host.get(f"/internal/games/{game_id}/file").data)
    host.post("/internal/delete-photos", json={"games": [game_id]})
    assert members_of(host.get(f"/internal/games/{game_id}/file").data).keys() == {"game.json"}
    assert brought(host, LINGO).json["id"] == game_id
    assert members_of(host.get(f"/internal/games/{game_id}/file").data) == whole
    assert whole.keys() == members_of(LINGO).keys() != {"game.json"}


def test_a_bad_file_is_refused_by_name_in_little_memory_and_leaves_nothing(
    players, home, monkeypatch
):
    monkeypatch.setattr(game_files, "MOST_BYTES", 50 * 2**20)
    entries, photo = manifest(LINGO)["entries"], max(members_of(LINGO), key=lambda n: ".jpg" in n)
    strangers = [e | {"ruling": e["ruling"] and e["ruling"] | {"yes": [-1]}} for e in entries]
    bad = {
        "is damaged": [
            b"",
            LINGO[:-30],
            (FIXTURES / "deck-format-1.tableside-deck").read_bytes(),
            rezipped(LINGO, {"game.json": '{"notes":' + "[" * 400_000}),
            rezipped(LINGO, {"game.json": " " * 9_000_000}),
            rezipped(LINGO, {photo: b"<script></script>"}),
            rezipped(LINGO, {photo: bytes(5_000_000)}),
            changed(settings=manifest(LINGO)["settings"] | {"players": ["x" * 31, "\x1b"]}),
            changed(entries=strangers),
            changed(entries=entries[:1] * 2),
            changed(disputes=[{"challenge": {"do": "Undo"}, "votes": {}, "closed": False}]),
        ],
        "is too large": [
            rezipped(LINGO, {"padding": bytes(game_files.MOST_BYTES)}),
            changed(entries=[entries[0] | {"edits": []}] * (game_files.MOST_STEPS + 1)),
        ],
        "was saved by a newer": [changed(format=3, entries="changed"), changed(game="chess")],
    }
    with memory() as used:
        for cause, files in bad.items():
            for file in files:
                with pytest.raises(Refused, match=f"^gift {cause}"):
                    bring_in(players, file)
    assert used.peak < 4_000_000
    assert players.manager.saved_ids() == []
    assert not (home / "album").exists()


def test_no_name_in_a_file_reaches_the_disk(players, tmp_path):
    notes = manifest(PEACE)["notes"]
    notes["faces"][0]["digest"], jpeg = "../../escaped", [*members_of(PEACE).values()][1]
    names = ("../escaped", "album/../../escaped.jpg", str(tmp_path / "escaped"))
    assert bring_in(players, rezipped(changed(PEACE, notes=notes), dict.fromkeys(names, jpeg)))
    assert [*tmp_path.rglob("*escaped*")] == []


@pytest.mark.parametrize("file", [LINGO, PEACE], ids=["lingo", "peace"])
def test_a_mangled_file_is_refused_or_can_be_opened(host, file):
    rng, text, answers = Random(0), members_of(file)["game.json"], []
    for turn in range(90):
        data = rezipped(file, {"game.json": mangled(text, rng)})
        answers.append(answer := brought(host, data if turn % 4 else scratched(file, rng)))
        if answer.status_code == 200:
            url = f"/internal/games/{answer.json['id']}"
            assert host.post(f"{url}/open").status_code == 200
            assert command(host, "Undo").status_code in (200, 422)
            assert host.post(f"{url}/delete").status_code == 200
    assert {answer.status_code for answer in answers} == {200, 422}
