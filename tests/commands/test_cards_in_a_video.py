import json
from itertools import chain

from tests.support import tableside
from vision.render.faces.film import FaceFilm
from vision.render.film import write_video
from vision.render.living_room import LivingRoom


def test_each_landing_is_printed_once_from_a_wobbling_stand(tmp_path):
    film = FaceFilm("standard")
    clips = (
        film.wait(1),
        film.land("4C"),
        film.wait(1),
        film.land("9D", bearing=270),
        film.nudge(),
        film.wait(1),
        film.land("KS", at=(12, 0)),
        film.wait(1),
    )
    video = write_video(tmp_path / "game.mp4", LivingRoom(dropped=0).film(chain(*clips)))
    done = tableside("cards", video, "--deck", "standard", "--json")
    records = [json.loads(line) for line in done.stdout.splitlines()]
    assert [[card["name"] for card in one["cards"]] for one in records] == [["4C"], ["9D"], ["KS"]]
    times = [one["time"] for one in records]
    assert 1 < times[0] < 2.8 < times[1] < 4.5 < times[2]
