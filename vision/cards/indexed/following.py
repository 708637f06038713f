"""Following the cards on a table from frame to frame, reading only what has changed."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.arrays import Array, Picture, Points
from vision.capture.video import Frame
from vision.cards.indexed.changes import Changes
from vision.cards.indexed.reading import lowest_first
from vision.cards.indexed.seen import Face, FaceReader, Look
from vision.cards.indexed.tracker import CardTracker, index_areas, length
from vision.cards.inputs import overlap

_USUAL_LENGTH = 0.2  # of a card, as a share of the picture's width, until one has been seen
_MARGIN = 0.5  # card lengths that are read around a change
_UNDER_AN_ARM = 0.12  # of a card


class Follower:
    """The first look is always told, even of an empty table, and all that it shows has landed."""

    def __init__(self, read: FaceReader) -> None:
        self._read, self._changes, self._tracker = read, Changes(), CardTracker()
        self._awaited: list[Points] = []  # where a card was seen that had not come to rest
        self._told: tuple[Face, ...] | None = None

    def see_photo(self, picture: Picture) -> Look:
        landed, gone = self._tracker.settle(picture, np.nan, self._read(picture), lambda _: False)
        return self._tell(picture, landed, gone, None)

    def see_frame(self, frame: Frame, hasty: bool = False) -> Look | None:
        """None unless the faces have changed.

        `hasty` takes a card as soon as it is over another, for when nobody would change their mind.
        """
        due = [*self._changes.see(frame), *self._due(frame.time)]
        if hasty:
            due += self._being_covered(frame.picture)
        if not due:
            return None
        boxes = self._boxes_around(due, frame.picture)
        found = [face for box in boxes for face in self._read_within(frame.picture, box)]
        resting = self._resting(found)
        if hasty and (thrown := self._tracker.newcomer(found)) and thrown not in resting:
            resting.append(thrown)
        self._awaited += [face.outline for face in found if face not in resting]

        def is_hidden(face: Face) -> bool:
            was_read = any(_holds(box, face.outline, frame.picture) for box in boxes)
            waits = any(overlap(face.outline, f.outline) for f in found if f not in resting)
            return waits or not was_read or not self._lies_open(face.outline)

        landed, gone = self._tracker.settle(frame.picture, frame.time, resting, is_hidden)
        if landed or gone or self._told is None or _differ(self._told, self._tracker.faces):
            return self._tell(frame.picture, landed, gone, frame.time)
        return None

    def _tell(
        self, picture: Picture, landed: list[Face], gone: list[Face], time: float | None
    ) -> Look:
        self._told = self._tracker.faces
        return Look(picture, lowest_first(list(self._told)), tuple(landed), tuple(gone), time)

    def _due(self, time: float) -> list[Points]:
        """One white card on another changes too few pixels to go by, so any stir counts."""
        due = [outline for outline in self._awaited if self._changes.is_still(outline)]
        self._awaited = [o for o in self._awaited if not any(o is other for other in due)][-20:]
        for card in self._tracker.lying:
            outline = card.face.outline
            current = self._changes.last_moved(outline) < card.read_at <= time
            if not current and self._lies_open(outline):
                due.append(outline)
        return due

    def _being_covered(self, picture: Picture) -> list[Points]:
        stirring = (c for c in self._tracker.lying if not self._changes.is_still(c.face.outline))
        return [card.face.outline for card in stirring if not card.shows_in(picture)]

    def _lies_open(self, outline: Points) -> bool:
        return self._changes.is_still(outline) and self._changes.under_arm(outline) < _UNDER_AN_ARM

    def _resting(self, found: Sequence[Face]) -> list[Face]:
        """Cards that touch are taken together, so that they are told in their order."""
        moving = [face for face in found if not self._has_come_to_rest(face)]
        return [f for f in found if not any(overlap(f.outline, m.outline) for m in moving)]

    def _has_come_to_rest(self, face: Face) -> bool:
        """In the frame in which a hand is gone, its going need not be waited out."""
        still, around = self._changes.is_still, face.centre + 1.4 * (face.outline - face.centre)
        in_plain_view = face.sure and not self._changes.under_arm(around)
        return still(face.outline) or (in_plain_view and any(map(still, index_areas(face))))

    def _boxes_around(self, areas: Sequence[Points], picture: Picture) -> list[Array]:
        """Each is a top left and a bottom right corner, and no two overlap."""
        lengths = [length(face) for face in self._tracker.faces]
        margin = _MARGIN * (np.median(lengths) if lengths else _USUAL_LENGTH * picture.shape[1])
        boxes: list[Array] = []
        for points in areas:
            box = np.array([points.min(axis=0) - margin, points.max(axis=0) + margin])
            while meeting := [other for other in boxes if _meet(box, other)]:
                boxes = [other for other in boxes if not _meet(box, other)]
                corners = np.vstack([box, *meeting])
                box = np.array([corners.min(axis=0), corners.max(axis=0)])
            boxes.append(box)
        return [np.clip(box, 0, picture.shape[1::-1]).astype(int) for box in boxes]

    def _read_within(self, picture: Picture, box: Array) -> list[Face]:
        (left, top), (right, bottom) = box
        faces = []
        for seen in self._read(picture[top:bottom, left:right]) if (box[1] > box[0]).all() else ():
            face = replace(seen, outline=seen.outline + box[0], index=seen.index + box[0])
            if _holds(box, face.outline, picture):
                faces.append(face)
            elif not any(_alike(face, known, 0.5) for known in self._tracker.faces):
                self._awaited.append(face.outline)  # Cut off, so it gets a box of its own.
        return faces


def _meet(first: Array, second: Array) -> bool:
    return bool((first[0] < second[1]).all() and (second[0] < first[1]).all())


def _holds(box: Array, outline: Points, picture: Picture) -> bool:
    showing = np.clip(outline, 0, picture.shape[1::-1])
    return bool((showing >= box[0]).all() and (showing <= box[1]).all())


def _alike(first: Face, second: Face, lengths: float) -> bool:
    near = np.linalg.norm(first.centre - second.centre) < lengths * length(first)
    return bool(first.guess == second.guess and near)


def _differ(before: Sequence[Face], after: Sequence[Face]) -> bool:
    return len(before) != len(after) or any(
        not _alike(old, new, 0.25) or (old.sure, old.whole) != (new.sure, new.whole)
        for old, new in zip(before, after, strict=True)
    )
