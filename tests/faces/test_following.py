from dataclasses import replace
from itertools import chain, islice

import cv2
import numpy as np
import pytest

from benchmarks.card_game import grainy
from benchmarks.evening import played
from benchmarks.filmed import rat_slap
from vision.capture.video import Frame
from vision.cards.glimpse import View
from vision.cards.indexed.names import NAMES
from vision.cards.indexed.reading import reader
from vision.cards.newcomers import Newcomers
from vision.cards.tracker import CardTracker
from vision.cards.tracks import Track, Tracks
from vision.render.cards.film import TOUCHES
from vision.render.faces.film import TABLE, FaceFilm
from vision.render.living_room import LivingRoom
from vision.render.rng import Rng

SMALL = replace(TABLE, span=36, size=(640, 440))


class Watched:
    """A table with these cards on one pile, and a tracker that has had its first look."""

    def __init__(self, pack, *pile, setting=SMALL):
        self.film, self.reads, self.spoil = FaceFilm(pack, setting), [], list
        self._reader, self.tracker = reader(pack), CardTracker(self._read, 0.03)
        for name in pile:
            self.film.cut_to([*self.film.cards, self.film.tossed(name)])
        self.first = self.see(self.film.wait(0.5))

    def _read(self, picture, box, *rest):
        self.reads.append(box[1] - box[0])
        return tuple(self.spoil(self._reader(picture, box, *rest)))

    def see(self, *frames, hasty=False):
        """The names of all that landed, and of all that went."""
        looks = [self.tracker.see_frame(frame, hasty) for frame in chain(*frames)]
        looks = [look for look in looks if look]
        if looks:
            self.faces = looks[-1].faces
        landed = [face.guess for look in looks for face in look.landed]
        return landed, [face.guess for look in looks for face in look.gone]

    @property
    def tops(self):
        return [face.guess for face in self.faces if face.whole]


def test_at_first_all_has_landed_and_then_a_still_table_runs_no_net():
    table = Watched("standard", "7H")
    assert table.first == (["7H"], [])
    table.reads.clear()
    frames = table.film.wait(2)
    dimming = (Frame((f.picture * (1.1 - f.time / 5)).astype(np.uint8), f.time) for f in frames)
    assert table.see(dimming) == ([], [])
    assert table.reads == []


def test_cards_land_in_turn_and_a_swept_pile_is_gone():
    table = Watched("standard")
    assert table.faces == ()
    for name, bearing in (("7H", 90), ("KS", 270), ("7D", 0)):
        assert table.see(table.film.land(name, bearing=bearing))[0] == [name]
        assert table.tops == [name]
    landed, gone = table.see(table.film.sweep())
    assert (landed, table.faces) == ([], ())
    assert "7D" in gone


def test_a_changed_place_that_shows_no_card_gets_a_closer_look():
    film, read = FaceFilm("standard", SMALL), reader("standard")
    tracker = CardTracker(lambda picture, box, lying, effort: read(picture, box) if effort else ())
    looks = map(tracker.see_frame, chain(film.wait(0.5), film.land("7H"), film.wait(1.5)))
    assert [face.guess for look in looks if look for face in look.landed] == ["7H"]


def test_a_pile_that_is_swept_off_a_black_cloth_is_gone():
    black = replace(SMALL, cloth=np.full((440, 640, 3), 18, np.uint8))
    table = Watched("standard", "2H", setting=black)
    assert table.see(table.film.sweep()) == ([], ["2H"])


def test_two_cards_put_down_together_land_lowest_first():
    table = Watched("uno", "blue-8")
    assert table.see(table.film.land("red-3", "red-5"))[0] == ["red-3", "red-5"]
    assert table.tops == ["red-5"]


def test_a_card_on_its_twin_lands():
    table = Watched("uno", "green-2")
    assert table.see(table.film.land("green-2"))[0] == ["green-2"]


@pytest.mark.parametrize("pile", [("standard", "4C", "JD"), ("uno", "red-1", "red-skip")])
def test_a_nudged_card_does_not_land_again(pile):
    table = Watched(*pile)
    landed, gone = table.see(table.film.nudge())
    assert landed == []
    assert pile[-1] not in gone
    assert table.tops == [pile[-1]]


def test_a_card_under_a_hand_neither_goes_nor_lands():
    table = Watched("standard", "QS")
    assert table.see(table.film.slap(seconds=6)) == ([], [])
    assert table.tops == ["QS"]


def test_a_card_that_comes_to_light_again_has_not_landed():
    table = Watched("standard", "2C")
    table.see(table.film.land("9H"))
    assert table.see(table.film.lift()) == ([], ["9H"])
    assert table.tops == ["2C"]


@pytest.mark.parametrize(
    "spoil", [lambda faces: [], lambda faces: [replace(face, guess="3H") for face in faces]]
)
def test_a_flicker_in_the_reading_changes_nothing(spoil):
    table = Watched("standard", "8H")
    x, y = table.faces[0].centre.astype(int)
    for table.spoil, size in (spoil, 6), (list, 12):
        table.reads.clear()
        crumbs = table.film.photo.copy()
        crumbs[y - size : y + size, x - size : x + size] = 60
        assert table.see(Frame(crumbs, frame.time) for frame in table.film.wait(1)) == ([], [])
        assert table.reads


def test_only_the_place_that_changed_is_read():
    table = Watched("standard", "5S")
    table.reads.clear()
    table.film.cut_to([*table.film.cards, table.film.card("6D", (13, 6))])
    assert table.see(table.film.wait(0.5)) == (["6D"], [])
    assert [rows * cols < 640 * 440 / 3 for rows, cols in table.reads] == [True]


def test_photos_are_followed_too():
    film, tracker = FaceFilm("standard", SMALL), CardTracker(reader("standard"))
    two, five, king = film.row(["2H", "5C", "KD"])
    film.cut_to([two, five])
    assert len(tracker.see_photo(film.photo).landed) == 2
    film.cut_to([two, king])
    look = tracker.see_photo(film.photo)
    assert [face.guess for face in (*look.landed, *look.gone)] == ["KD", "5C"]
    assert look.time is None


def test_the_lower_of_a_pair_lands_where_another_colours_index_was():
    table = Watched("uno", "red-3", "red-7", "blue-7", "blue-4")
    assert table.see(table.film.land("yellow-6", "yellow-2"))[0] == ["yellow-6", "yellow-2"]


def test_in_haste_a_pip_in_the_pile_is_no_card_and_red_ink_is_no_blur():
    first, *names = Rng("a pile").sample(NAMES["standard"], 13)
    table = Watched("standard", first, setting=replace(TABLE, span=56, size=(1280, 720), wear=0.3))
    for turn, name in enumerate(names[:8]):
        frames = grainy(table.film.land(name, bearing=90 + 180 * turn))
        assert table.see(frames, hasty=True)[0] == [name]


def test_in_haste_a_card_lands_once_as_it_touches_the_pile():
    table = Watched("standard", "4C")
    frames = table.film.land("JD")
    assert table.see(islice(frames, TOUCHES), hasty=True)[0] == []
    assert table.see(islice(frames, 1), hasty=True)[0] == ["JD"]
    assert table.see(frames, hasty=True)[0] == []
    assert table.tops == ["JD"]


@pytest.mark.parametrize("move", ["nudge", "slap", "lift", "sweep"])
def test_in_haste_no_card_of_the_pile_lands_again(move):
    table = Watched("standard", "4C")
    for name in ("JD", "9S", "2H"):
        assert table.see(table.film.land(name), hasty=True)[0] == [name]
    assert table.see(getattr(table.film, move)(), hasty=True)[0] == []


def test_in_haste_a_card_that_slides_on_as_the_focus_hunts_lands_once():
    rng = Rng("new year rat-slap")  # Its seventh card does that.
    room = LivingRoom(rng.randrange(10**6))
    tally = played(rat_slap.script(3, rng), room, until=12.5, between=list)
    assert tally["moves right"] == tally["moves"] == 8


def test_a_bare_table_is_no_blurred_card():
    film = FaceFilm("standard", SMALL)
    film.cut_to([film.card("4D")])
    (face,) = reader("standard")(film.photo)
    bare = np.full_like(film.photo, (70, 50, 40))
    track = Track(face, View(film.photo).glimpse(face.outline), 0)
    assert track.may_be_blurred_in(View(cv2.GaussianBlur(film.photo, (0, 0), 2)))
    assert not track.shows_in(View(bare))
    assert not track.may_be_blurred_in(View(bare))


def test_a_blurred_reading_does_not_move_a_card():
    film, tracks = FaceFilm("standard", SMALL), Tracks()
    film.cut_to([film.card("4D")])
    (face,) = reader("standard")(film.photo)
    tracks.settle(View(film.photo), [face], [])
    astray = replace(face, outline=face.outline + 4, index=face.index + 4)
    tracks.follow(astray, tracks.lying[0], View(cv2.GaussianBlur(film.photo, (0, 0), 2)))
    assert tracks.faces[0].apart(face) == 0
    tracks.follow(astray, tracks.lying[0], View(film.photo))
    assert tracks.faces[0].apart(astray) == 0


def test_a_card_misread_in_haste_is_withdrawn_as_the_real_one_shows():
    table = Watched("standard", "4C")
    frames = table.film.land("JD")
    table.see(islice(frames, TOUCHES), hasty=True)
    table.spoil = lambda faces: [replace(f, guess="AD") if f.guess == "JD" else f for f in faces]
    assert table.see(islice(frames, 1), hasty=True)[0] == ["AD"]
    table.spoil = list
    looks = filter(None, (table.tracker.see_frame(frame, True) for frame in frames))
    told = [([f.guess for f in look.landed], [f.guess for f in look.misread]) for look in looks]
    assert told[0] == (["JD"], ["AD"])


def test_in_haste_a_scrap_under_a_plain_top_card_has_not_landed():
    table = Watched("standard", "4S")
    (top,) = table.faces
    scrap = replace(top, guess="9S", whole=False, index=top.outline[3:], outline=top.outline - 9)
    newcomers, view = Newcomers(tracks := Tracks()), View(table.film.photo, 1)
    tracks.settle(view, [top], [])
    (one,) = newcomers.sighted([scrap, top], {top: tracks.lying[0]}, view)
    assert newcomers.landing([one], view, hasty=True) == []
