"""Which of the cards in a reading were there before, and which are new to the table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Generic

import numpy as np

from vision.arrays import Array, Points
from vision.cards.glimpse import SOFTER, Glimpse, View
from vision.cards.inputs import holds
from vision.cards.seen import Face, OwnFace, is_buried, is_inside

_IN_PLACE, _NUDGED, _TURNED, _SHRUNK = 0.035, 0.5, 1.2, 0.65  # card lengths
_CARRIED_FOR = 4  # seconds in which a card that has gone may come down again
_MOST_BURIED = 120
_TOGETHER = 0.7  # seconds between two cards that one hand lays
_ONE_THROW = 0.3  # seconds, which is too soon for the next player's card
_BY_A_BLUR = 0.13  # of a card, the most that then seems to have changed
_PEEKS, _TOUCHED, _ANOTHER, _PILED = 0.01, 0.1, 0.25, 0.7  # shares of a card
_EDGE = np.array([0.1, 0.07])  # of a card, across and along, where an index may peep out


@dataclass(eq=False)
class Track(Generic[OwnFace]):
    face: OwnFace
    glimpse: Glimpse
    checked_at: float
    beneath: Glimpse | None = None  # its place, before it landed
    misses: int = 0  # reads of that place that have not found it
    missed_at: float = 0  # the first of them
    has_rested: bool = True

    def renew(self, face: OwnFace, view: View) -> None:
        self.face, self.glimpse = face, view.glimpse(face.outline)
        self.checked_at, self.misses, self.has_rested = view.time, 0, True

    def was_a_glimpse_of(self, face: Face) -> bool:
        """Return whether it was only read in passing, as that card came down on its place."""
        is_same_throw = 0 <= face.since - self.face.since < _ONE_THROW
        return is_same_throw and not self.has_rested and self.face.share_under(face) > _ANOTHER

    def changes_in(self, view: View) -> Array:
        return self.glimpse.changes(view.glimpse(self.face.outline))

    def shows(self, indices: Points, view: View, covers: Sequence[Face] = ()) -> list[bool]:
        """Return for each index whether what these cards leave of it looks as it did."""
        now = view.glimpse(self.face.outline)
        changes, bare = self.glimpse.changes(now), now.outside(c.outline for c in covers)
        parts = (self.glimpse.around(index) & self.glimpse.shown & bare for index in indices)
        return [part.mean() > _PEEKS and not changes[part].any() for part in parts]

    def is_unchanged_in(self, view: View) -> bool:
        return view.lies_open(self.face.outline) and not self.changes_in(view).any()

    def shows_in(self, view: View) -> bool:
        is_alike = bool(self.changes_in(view).mean() < _ANOTHER)
        return is_alike and (self.face.is_back or any(self.shows(self.face.index, view)))

    def may_be_blurred_in(self, view: View) -> bool:
        """Return whether its place looks softer than it did, and otherwise much the same."""
        now = view.glimpse(self.face.outline)
        is_softer = now.sharpness < SOFTER * self.glimpse.sharpness
        return is_softer and bool(self.glimpse.changes(now).mean() < _BY_A_BLUR)

    def lies_under(self, face: Face, view: View) -> bool | None:
        """Return whether it still sticks out from under a card, or None if too little would."""
        now, then = view.glimpse(self.face.outline), self.glimpse
        blank = replace(then, pixels=np.full_like(then.pixels, np.percentile(then.pixels, 90)))
        telling = then.changes(self.beneath or blank) & now.outside([face.outline])
        return (
            bool(then.changes(now)[telling].mean() < _ANOTHER) if telling.mean() > _PEEKS else None
        )


class Tracks(Generic[OwnFace]):
    def __init__(self) -> None:
        self.lying: list[Track[OwnFace]] = []  # those that show
        self._buried: list[Track[OwnFace]] = []
        self._taken: list[Track[OwnFace]] = []  # each checked when it went
        self._before: View | None = None  # when a card last landed or went
        self._numbers = count(1)

    @property
    def faces(self) -> tuple[OwnFace, ...]:
        return tuple(track.face for track in self.lying)

    def begin(self, face: OwnFace, view: View) -> Track[OwnFace]:
        before = self._before
        is_known = before and before.picture.shape == view.picture.shape
        beneath = before.glimpse(face.outline) if before and is_known else None
        has_rested = view.is_still(face.outline)
        return Track(face, view.glimpse(face.outline), view.time, beneath, has_rested=has_rested)

    def recognise(self, found: Sequence[OwnFace], view: View) -> dict[OwnFace, Track[OwnFace]]:
        """Return the track of each card that lies about where it did, in view or buried."""
        self._taken = [t for t in self._taken if 0 <= view.time - t.checked_at < _CARRIED_FOR]
        known: dict[OwnFace, Track[OwnFace]] = {}
        hidden = [*self._taken, *reversed(self._buried)]

        def match(
            tracks: list[Track[OwnFace]], same: Callable[[Track[OwnFace], OwnFace], bool]
        ) -> None:
            for face in (face for face in found if face not in known):
                near = (t for t in tracks if _may_have_become(t.face, face))
                if alike := [t for t in near if t not in known.values() and same(t, face)]:
                    known[face] = min(alike, key=lambda track: track.face.apart(face))

        match(self.lying, lambda old, face: in_place(old.face, face))
        # An outline that is a little off would leave a card sticking out from under itself.
        match(self.lying, lambda old, face: face.whole and old.is_unchanged_in(view))
        # One that was taken as it came down may still be sliding into place.
        match(self.lying, lambda old, face: not old.has_rested)
        match(self.lying, lambda old, face: not old.lies_under(face, view))
        # A pile that is played on gets shuffled about a little.
        match(hidden, lambda old, face: in_place(old.face, face) or not face.whole)
        for face in (face for face in found if face not in known):
            covers = [] if face.whole else [other for other in found if other.whole]
            is_under = not view.lies_open(face.outline) or any(cover in known for cover in covers)
            if old := self._reread_as(face, view, covers, hidden, is_under):
                known[face] = old
        return known

    def _reread_as(
        self,
        face: OwnFace,
        view: View,
        covers: Sequence[Face],
        hidden: Sequence[Track[OwnFace]],
        is_under: bool,
    ) -> Track[OwnFace] | None:
        """Return the old card that this is another reading of, as when its index is half covered.

        `is_under` says that a hand or an older card lies on it.
        """
        if face.is_plain:  # It has been matched by its name, if buried, and overrules a hasty one.
            now = replace(face, since=view.time)
            olds = [old for old in self.lying if not old.was_a_glimpse_of(now)]
        else:
            olds = [*self.lying, *hidden]
        is_scrap = is_under and not face.whole and len(face.index) == 1
        for old in olds:
            if is_scrap and self._had_index_at(old, face):
                return old
            is_on_it = all(holds(old.face.outline, index) for index in face.index)
            if is_on_it and all(old.shows(face.index, view, covers)):
                return old
        return None

    def _had_index_at(self, old: Track[OwnFace], scrap: Face) -> bool:
        """Return whether it had an index in that place, which no other whole card covers."""
        gap = np.linalg.norm(old.face.index - scrap.index[0], axis=1).min() / scrap.length
        if gap >= 2 * _IN_PLACE:
            return False
        whole = (track for track in self.lying if track.face.whole)
        tops = [track for track in whole if is_inside(track.face.outline, scrap.index, _EDGE)]
        return old in tops or not tops

    def follow(self, face: OwnFace, track: Track[OwnFace], view: View) -> None:
        """Bring a known card up to date. A name that was sure is kept."""
        old = track.face
        # A blurred outline may be a little off, and the card would later seem to lie on itself.
        if old.sure and track.has_rested and track in self.lying and track.may_be_blurred_in(view):
            track.checked_at, track.misses = view.time, 0
            return
        if old.may_be(face) or (face.sure > old.sure and in_place(old, face)):
            face = replace(face, track=old.track, since=old.since, side=old.side)
            face = replace(face, sure=face.sure or old.sure)
        else:
            face = replace(old, whole=old.whole and face.whole)
        track.renew(face, view)
        if track not in self.lying:
            self.lying.append(track)
            (self._buried if track in self._buried else self._taken).remove(track)

    def settle(
        self, view: View, new: Sequence[OwnFace], missing: Sequence[Track[OwnFace]]
    ) -> tuple[list[OwnFace], list[OwnFace]]:
        """Add the new cards, lowest first, and return what has landed and what has gone."""
        gone = [old for old in self.lying if old in missing or is_buried(old.face, new)]
        self.lying = [old for old in self.lying if old not in gone]
        # If the camera is knocked, one card can come to lie where another did.
        strangers = [f for f in new if not any(old.face.may_be(f) for old in gone)]
        twins = [
            old
            for old in gone
            if any(old.face.may_be(f) and old.face.apart(f) < _NUDGED for f in new)
        ]
        lifted = [old for old in gone if old not in twins and not is_buried(old.face, strangers)]
        lifted += self._taken
        landed, unseen = [], list[Track[OwnFace]]()
        for place, face in enumerate(new):
            if moved := next((old for old in lifted if _is_same_card(old.face, face)), None):
                lifted.remove(moved)
            track = self.begin(
                replace(face, track=moved.face.track if moved else next(self._numbers)), view
            )
            (unseen if is_buried(face, new[place + 1 :]) else self.lying).append(track)
            # The namer may only now have found a covered card that was there all along.
            earlier = track.beneath and not face.whole and replace(track, glimpse=track.beneath)
            older = (t for t in self.lying if t.face.since < face.since - _TOGETHER)
            above = (t for t in older if t.face.whole and face.share_under(t.face) > _PILED)
            is_covered = not face.whole and view.lies_open(face.outline)
            is_beneath = is_covered and any(t.changes_in(view).mean() < _ANOTHER for t in above)
            if not (is_beneath or (earlier and all(earlier.shows(face.index, view)))):
                landed.append(track)
            for lower in (*self.lying, *unseen):
                if lower is not track and face.whole and lower.face.share_under(face) > _TOUCHED:
                    lower.face = replace(lower.face, whole=False)
        self._remember([*gone, *unseen], view)
        if new or gone or not self._before:
            self._before = View(view.picture)
        return [track.face for track in landed], [track.face for track in gone]

    def _remember(self, gone: Sequence[Track[OwnFace]], view: View) -> None:
        showing = {face.track for face in self.faces}
        buried, self._buried = [*self._buried[-_MOST_BURIED:], *gone], []
        self._taken = [old for old in self._taken if old.face.track not in showing]
        for old in (old for old in buried if old.face.track not in showing):
            if any(old.face.share_under(face) > _TOUCHED for face in self.faces):
                self._buried.append(old)
            elif old in gone:
                old.checked_at = view.time
                self._taken.append(old)


def in_place(old: Face, new: Face) -> bool:
    gaps = np.linalg.norm(old.index[:, None] - new.index, axis=2)
    gaps = gaps.min(axis=int(len(old.index) < len(new.index)))
    if len(old.index) == len(new.index) == 1 and gaps.max() > _NUDGED * old.length:
        return old.apart(new) < 2 * _IN_PLACE  # The hand that hid one end now hides the other.
    # One index has not stirred. The other may be half covered, and so misplaced.
    is_pinned = gaps.min() < _IN_PLACE / 3 * old.length and old.apart(new) < 2 * _IN_PLACE
    return bool(is_pinned or gaps.max() < _IN_PLACE * old.length)


def _may_have_become(old: Face, new: Face) -> bool:
    """A thing on the table may be given a card's name, but is seldom of its size too."""
    return old.may_be(new) and old.apart(new) < _NUDGED and new.length > _SHRUNK * old.length


def _is_same_card(lifted: Face, new: Face) -> bool:
    """Return whether a card that was lifted has come down again, perhaps the other way up."""
    is_turned = lifted.is_back != new.is_back and lifted.apart(new) < _TURNED
    return is_turned or (lifted.sure and lifted.may_be(new))
