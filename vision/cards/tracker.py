"""Following cards from frame to frame, by reading only the places that have changed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median
from typing import Generic

import cv2
import numpy as np

from vision.arrays import Picture, Points
from vision.capture.video import FRAME_GAP, Frame
from vision.cards.backs import Backs
from vision.cards.draws import Draws
from vision.cards.glimpse import View
from vision.cards.inputs import UNIT, area, holds
from vision.cards.newcomers import READS, Newcomers
from vision.cards.seen import Box, Face, Look, Namer, OwnFace, lowest_first
from vision.cards.tracks import Track, Tracks
from vision.motion.hands import Hands
from vision.motion.light import differs, lit_like
from vision.motion.stillness import LONGEST_GAP

_ARM_RESTS_AT_MOST = 20  # seconds
_IDLE_AFTER, _IDLE_GAP = 3.0, 0.29  # seconds; no hand lays a card and leaves sooner
_A_FINGERTIP = 0.0005  # of the picture
_USUAL_LENGTH = 0.2  # of a card, as a share of the picture's width, until one has been seen
_MARGIN, _SHIFTED = 0.4, 0.25  # card lengths: what is read around a change; a move worth telling
_CARD_SIZED = 0.3  # of a card's length, squared: a smaller change is seldom a whole card
_AGAIN_AFTER = 0.4  # seconds, in which a blur may pass
_FEWEST_PIXELS = 20  # of the small picture
_GAP = np.ones((5, 5), np.uint8)


class CardTracker(Generic[OwnFace]):
    """The first look is always told, even of an empty table, and all that it shows has landed."""

    def __init__(
        self, namer: Namer[OwnFace], glances_at: float = 1, finds_backs: bool = False
    ) -> None:
        """A card is read on its way down once it changes the share `glances_at` of a lying one.

        `finds_backs` is for a namer that sees only faces.
        """
        self._namer, self._glances_at = namer, glances_at
        self.hands = Hands(_ARM_RESTS_AT_MOST)
        self._tracks, self._backs = Tracks[OwnFace](), Backs(self.hands)
        self._finds_backs = finds_backs
        self._newcomers, self._draws = Newcomers(self._tracks), Draws(self.hands)
        self._again: list[tuple[Points, float]] = []  # places to read, and when
        self._retried: list[Points] = []  # those of them that are due in this frame
        self._unhandled = self.hands.table  # as it was when no arm was last in view
        self._told: tuple[OwnFace, ...] | None = None
        self._resumed_at = 0.0

    @property
    def faces(self) -> tuple[OwnFace, ...]:
        return self._tracks.faces

    @property
    def frame_gap(self) -> float:
        """The seconds until the next frame is wanted."""
        motion = self.hands.motion
        is_idle = motion.time - motion.last_moved(share=_A_FINGERTIP) > _IDLE_AFTER
        return _IDLE_GAP if is_idle and not self._newcomers.waiting else FRAME_GAP

    @property
    def handled(self) -> list[OwnFace]:
        """The cards that have stirred, or are coming down, and have yet to be read at rest."""
        return [track.face for track in (*self._newcomers.waiting, *self._stirred())]

    def see_photo(self, picture: Picture) -> Look[OwnFace]:
        view, found = View(picture), self._namer(picture)
        known = self._tracks.recognise(found, view)
        for face, track in known.items():
            self._tracks.follow(face, track, view)
        missing = [
            t for t in self._tracks.lying if t not in known.values() and not t.shows_in(view)
        ]
        return self._tell(
            view, *self._tracks.settle(view, [f for f in found if f not in known], missing)
        )

    def see_frame(self, frame: Frame, hasty: bool = False) -> Look[OwnFace] | None:
        """Return a look if the cards have changed.

        `hasty` takes a card as soon as it is over another, for when nobody would change their mind.
        """
        if not 0 <= frame.time - self.hands.motion.time < LONGEST_GAP:
            self._resumed_at = frame.time
        places, view = self._changed_places(frame), View(frame.picture, frame.time, self.hands)
        look, backs, laid = self._follow([*places], view, hasty), self._backs.lying, None
        if self._finds_backs:
            tracks = (*self._tracks.lying, *self._newcomers.waiting)
            faces = [t.face for t in tracks if t.face.sure and t.face.whole and not t.misses]
            laid = self._backs.see(view, places, faces)
        if laid or (laid is not None and _differ(backs, self._backs.lying)):
            told = self._tell(view, [], [])
            look = replace(look or told, backs=told.backs, laid_down=tuple(laid))
        unsettled = [one.face for one in self._newcomers.waiting]
        if drawn := tuple(self._draws.ended([*self.faces, *self._backs.lying], unsettled)):
            return replace(look or self._tell(view, [], []), drawn_from=drawn)
        return look

    def _follow(self, places: list[Points], view: View, hasty: bool) -> Look[OwnFace] | None:
        """Read the places that have changed, and the cards that are in doubt."""
        stayed, doubtful = self._newcomers.review(view)
        places += [*doubtful, *self._changed_cards(view)]
        boxes = self._boxes(
            [p for p in places if not any(holds(f.outline, p.mean(axis=0)) for f in stayed)], view
        )
        if not boxes and not stayed:
            return None
        found = [face for box in boxes for face in self._read(box, view)]
        found += [face for face in stayed if not any(map(face.may_be, found))]
        known = self._tracks.recognise(found, view)
        sighted = self._newcomers.sighted(found, known, view)
        new = self._newcomers.landing(sighted, view, hasty)
        if view.time - self._resumed_at < LONGEST_GAP:
            new = [replace(face, after_a_gap=face.after_a_gap or face.side is None) for face in new]
        unsettled = [one.face for one in sighted if one in self._newcomers.waiting]
        if self._told is None and unsettled and not new:
            return None
        resting = [
            f for f in known if view.is_still(f.outline) and not any(map(f.share_under, unsettled))
        ]
        for face in resting:
            self._tracks.follow(face, known[face], view)
        unfound = [
            track
            for track in self._tracks.lying
            if track not in known.values() and not any(map(track.face.share_under, unsettled))
        ]
        misread = [t for t in unfound if any(map(t.was_a_glimpse_of, new))]
        missing = [t for t in unfound if self._has_gone(t, [*resting, *new], boxes, view)]
        # What lay under a card that has been taken away would show better now.
        taken = [t.face for t in missing if not any(map(t.face.share_under, (*resting, *new)))]
        missing += [
            t
            for t in unfound
            if any(map(t.face.share_under, [o.face for o in missing] if t.misses else taken))
            and (t.misses or not t.face.whole)
        ]
        landed, gone = self._tracks.settle(view, new, [*missing, *misread])
        if landed or gone or self._told is None or _differ(self._told, self.faces):
            return replace(self._tell(view, landed, gone), misread=tuple(t.face for t in misread))
        return None

    def _tell(self, view: View, landed: list[OwnFace], gone: list[OwnFace]) -> Look[OwnFace]:
        self._told, time = self.faces, view.time if view.hands else None
        showing = lowest_first(self._told)
        return Look(
            view.picture,
            faces=tuple(face for face in showing if not face.is_back),
            landed=tuple(face for face in landed if not face.is_back),
            gone=tuple(face for face in gone if not face.is_back),
            time=time,
            backs=(*(face for face in showing if face.is_back), *self._backs.lying),
        )

    def _changed_places(self, frame: Frame) -> list[Points]:
        """Take in a frame, and return boxes around what has changed and just come clear."""
        table, was_clear, motion = self.hands.table, self.hands.clear, self.hands.motion
        self.hands.see(frame)
        clear, small = self.hands.clear, motion.small
        places = [place for place, due in self._again if not 0 < due - frame.time <= _AGAIN_AFTER]
        self._again = [one for one in self._again if 0 < one[1] - frame.time <= _AGAIN_AFTER]
        if self._told is None or was_clear.shape != clear.shape:
            self._unhandled = small
            return [UNIT * frame.picture.shape[1::-1]] if clear.mean() > 0.5 else []
        if (changed := clear & ~was_clear).any():
            changed &= differs(small, lit_like(table, small))
        if changed.sum() >= _FEWEST_PIXELS:  # The table may have taken in a part of an arm.
            changed &= differs(small, lit_like(self._unhandled, small))
            _, labels, stats, _ = cv2.connectedComponentsWithStats(
                cv2.dilate(changed.view(np.uint8), _GAP)
            )
            blobs = stats[np.bincount(labels[changed], minlength=len(stats)) >= _FEWEST_PIXELS]
            fresh = [(UNIT * blob[2:4] + blob[:2]) / motion.zoom for blob in blobs]
            self._again += [(place, frame.time + _AGAIN_AFTER) for place in fresh]
        else:
            fresh = []
        if not self.hands.arms.any():
            self._unhandled = self.hands.table
        # A place in which no card was found may only have been blurred.
        known = [track.face for track in (*self._tracks.lying, *self._newcomers.waiting)]
        self._retried = [
            p for p in places if not any(holds(f.outline, p.mean(axis=0)) for f in known)
        ]
        return fresh + self._retried

    def _changed_cards(self, view: View) -> Iterator[Points]:
        """Yield those to read again. One white card on another changes too little of a frame."""
        for track in self._stirred():
            if not view.lies_open(track.face.outline):
                if self._glances_at < 1 and track.changes_in(view).mean() > self._glances_at:
                    yield track.face.outline
            elif track.changes_in(view).any() or not (
                track.face.is_plain or track.glimpse.shown.all()
            ):
                yield track.face.outline
            elif track.glimpse.shown.all():
                track.checked_at = view.time
            else:
                track.renew(track.face, view)

    def _stirred(self) -> list[Track[OwnFace]]:
        motion, tracks = self.hands.motion, self._tracks.lying
        return [
            t for t in tracks if not motion.last_moved(t.face.outline) < t.checked_at <= motion.time
        ]

    def _read(self, box: Box, view: View) -> Iterator[OwnFace]:
        waiting = (one for one in self._newcomers.waiting if not one.face.sure or one.votes[1:])
        doubts = [(one.face, len(one.votes)) for one in waiting if one.shows_in(view)]
        doubts += [(track.face, track.misses) for track in self._tracks.lying]
        effort = max(
            (n for face, n in doubts if _holds(box, face.outline, view.picture)), default=0
        )
        # The quick look that found nothing there would find nothing again.
        retried = (p for p in self._retried if area(p) > _CARD_SIZED * self._length(view) ** 2)
        if any(_holds(box, place.mean(axis=0), view.picture) for place in retried):
            effort = max(effort, 1)
        for face in self._namer(view.picture, box, self.faces, effort):
            if _holds(box, face.outline, view.picture):
                yield face
            elif not any(old.may_be(face) and old.share_under(face) for old in self.faces):
                self._again.append((face.outline, view.time))

    def _has_gone(
        self, track: Track[OwnFace], found: Sequence[OwnFace], boxes: Sequence[Box], view: View
    ) -> bool:
        """Return whether a card that was not found is no longer there. One miss may be a blur."""
        face = track.face
        is_replaced = any(
            face.may_be(other) or (other.whole and face.share_under(other)) for other in found
        )
        if not view.lies_open(face.outline) or not (
            is_replaced or any(_holds(box, face.outline, view.picture) for box in boxes)
        ):
            return False
        if track.shows_in(view):
            track.renew(face, view)
            return False
        if not track.misses:
            track.missed_at = view.time
        track.misses += 1
        has_cleared = (
            not track.may_be_blurred_in(view) or view.time - track.missed_at > _AGAIN_AFTER
        )
        return is_replaced or (track.misses >= READS and has_cleared)

    def _length(self, view: View) -> float:
        """Return a card's usual length, in pixels."""
        lengths = [face.length for face in self.faces]
        return median(lengths) if lengths else _USUAL_LENGTH * view.picture.shape[1]

    def _boxes(self, places: Sequence[Points], view: View) -> list[Box]:
        """Return boxes that hold the places with a margin, and of which no two overlap."""
        size, margin = view.picture.shape[1::-1], _MARGIN * self._length(view) if places else 0
        boxes: list[Box] = []
        for points in places:
            box = np.array([points.min(axis=0) - margin, points.max(axis=0) + margin])
            while meeting := [b for b in boxes if (b[0] < box[1]).all() and (box[0] < b[1]).all()]:
                boxes = [other for other in boxes if not any(other is one for one in meeting)]
                corners = np.vstack([box, *meeting])
                box = np.array([corners.min(axis=0), corners.max(axis=0)])
            boxes.append(box)
        clipped = (np.clip(box, 0, size).astype(int) for box in boxes)
        return [box for box in clipped if (box[1] > box[0]).all()]


def _holds(box: Box, points: Points, picture: Picture) -> bool:
    showing = np.clip(points, 0, picture.shape[1::-1])
    return bool((showing >= box[0]).all() and (showing <= box[1]).all())


def _differ(before: Sequence[Face], after: Sequence[Face]) -> bool:
    return len(before) != len(after) or any(
        (old.guess, old.sure, old.whole) != (new.guess, new.sure, new.whole)
        or old.apart(new) > _SHIFTED
        for old, new in zip(before, after, strict=True)
    )
