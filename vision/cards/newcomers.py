"""Cards that have been seen, until they have come to rest and their name is settled."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Generic

import numpy as np

from vision.arrays import Points
from vision.cards.glimpse import View
from vision.cards.seen import OwnFace
from vision.cards.tracks import Track, Tracks, in_place

READS = 3  # of a doubtful card or place, before the doubt is accepted

# Seconds.
_BLUR_LASTS, _BLUR_REREAD, _FOCUS_TAKES = 2.0, 0.3, 0.6
_BURIED_WITHIN = 0.7  # for a card that is covered before it is seen at rest
_LAYING_TAKES = 1.0

_ARRIVED, _UNCHANGED = 0.5, 0.02  # shares of a card
_BLURRED, _SOFT = 0.12, 0.75  # a sharpness, and a share of the usual one
_SQUARELY = 0.08  # card lengths
_REMEMBERED = 9  # cards


@dataclass(eq=False)
class Newcomer(Track[OwnFace]):
    votes: list[OwnFace] = field(default_factory=list)  # its sharp readings in this place
    twin: Track[OwnFace] | None = None  # a card of its name that was seen lying at the same time
    is_alone: bool = True

    def is_read_as(self, face: OwnFace, view: View) -> bool:
        if self.face.may_be(face):
            return in_place(self.face, face)
        return self.face.share_under(face) > _ARRIVED and self.changes_in(view).mean() < _UNCHANGED

    def named(self, view: View) -> OwnFace | None:
        """Return it under the name that its readings agree on, once it has come to rest."""
        face, votes = self.face, self.votes
        if face.since == view.time and not view.is_still(face.outline):
            return None
        agreeing = [vote for vote in votes if vote.sure and vote.may_be(face)]
        if face in agreeing and (len(agreeing) > 1 or (face.is_plain and len(votes) == 1)):
            return face
        is_over = len(votes) >= READS or view.time - face.since >= _BLUR_LASTS
        return replace(face, sure=False) if is_over else None


class Newcomers(Generic[OwnFace]):
    def __init__(self, tracks: Tracks[OwnFace]) -> None:
        self._tracks, self.waiting = tracks, list[Newcomer[OwnFace]]()
        self._usual = deque[float](maxlen=_REMEMBERED)  # the sharpness of the cards that landed

    def review(self, view: View) -> tuple[list[OwnFace], list[Points]]:
        """Return those that were read plainly and have not stirred since, and the ones to read."""
        self.waiting = [n for n in self.waiting if 0 <= view.time - n.checked_at < _BURIED_WITHIN]
        stayed, due = [], []
        for one in self.waiting:
            if not one.shows_in(view):  # It has moved on, or has only now come into focus.
                if not one.misses and view.lies_open(one.face.outline) and one is self.waiting[-1]:
                    one.misses = 1
                    due.append(one.face.outline)
            elif (
                one.is_alone
                and one.votes == [one.face]
                and one.face.is_plain
                and not one.changes_in(view).any()
            ):
                stayed.append(one.face)
            elif view.time - one.checked_at >= _BLUR_REREAD or self._is_sharp(
                replace(one, glimpse=view.glimpse(one.face.outline)), view
            ):
                due.append(one.face.outline)
        return stayed, due

    def sighted(
        self, found: Sequence[OwnFace], known: dict[OwnFace, Track[OwnFace]], view: View
    ) -> list[Newcomer[OwnFace]]:
        """Note each card that is new. One that was seen coming down on its twin leaves `known`."""
        for face, track in list(known.items()):
            is_only_one = face.whole and sum(map(face.may_be, found)) == 1
            if (
                is_only_one
                and any(n.twin is track for n in self.waiting)
                and track.changes_in(view).any()
            ):
                del known[face]
        new, sighted = [face for face in found if face not in known], []
        for face in new:
            one = next(
                (n for n in self.waiting if n not in sighted and n.is_read_as(face, view)), None
            )
            if one is None:
                one = Newcomer(**vars(self._tracks.begin(replace(face, since=view.time), view)))
                self.waiting.append(one)
            elif face is not one.face:
                one.renew(replace(face, since=one.face.since), view)
            if self._is_sharp(one, view) and one.face not in one.votes:
                one.votes.append(one.face)
            twins = (t for f, t in known.items() if f.may_be(face) and in_place(t.face, f))
            one.twin = one.twin or (next(twins, None) if face.sure else None)
            # Nothing has come down on an old card that is still plain to see.
            is_beneath = any(f.is_plain and face.share_under(f) > _ARRIVED for f in known)
            one.is_alone = sum(face.share_under(other) > 0 for other in new) == 1 and (
                face.whole or not is_beneath
            )
            sighted.append(one)
        return sighted

    def landing(
        self, sighted: Sequence[Newcomer[OwnFace]], view: View, hasty: bool
    ) -> list[OwnFace]:
        """Return the cards that have landed. Those that touch go together, to keep their order."""
        named = {
            one: one.face if hasty and self._is_thrown(one) else one.named(view) for one in sighted
        }
        unnamed = [one.face for one, face in named.items() if face is None]
        new: list[OwnFace] = []
        for one, face in named.items():
            if face is None or any(map(face.share_under, unnamed)):
                continue
            self._usual.append(one.glimpse.sharpness)
            passed = [n for n in self.waiting if n not in named and n.face.share_under(face)]
            self.waiting = [n for n in self.waiting if n is not one and n not in passed]
            # A card that was seen here just before may have been covered before it could rest.
            brief = [
                n for n in passed if n.face.share_under(face) > _ARRIVED and not n.face.may_be(face)
            ]
            brief = [n for n in brief if n.face.sure or len(n.votes) > 1]
            under = [
                n.face
                for n in brief
                if n.face.sure and n.votes and n.lies_under(face, view) is not False
            ][-1:]
            was_unread = any(t.misses > 1 and t.face.share_under(face) for t in self._tracks.lying)
            for card in (*under, replace(face, after_a_gap=was_unread or len(brief) > len(under))):
                new.append(replace(card, side=self._side_of(card, new, view)))
        return new

    def _is_sharp(self, one: Newcomer[OwnFace], view: View) -> bool:
        """Return whether to trust this look. At first it must be as sharp as this camera gets."""
        if view.time - one.face.since >= _FOCUS_TAKES:
            return one.glimpse.sharpness > _BLURRED
        # A blur makes a card that has lain there look like another, laid squarely on it.
        same = (t for t in self._tracks.lying if t.face.apart(one.face) < _SQUARELY)
        least = max(_BLURRED, _SOFT * float(np.percentile(self._usual or [0], 75)))
        return one.glimpse.sharpness > least and not any(t.may_be_blurred_in(view) for t in same)

    def _is_thrown(self, one: Newcomer[OwnFace]) -> bool:
        """Return whether it plainly lies over a card of another name."""
        under = (f for f in self._tracks.faces if f.share_under(one.face) > _ARRIVED)
        is_read = one.is_alone and one.face.sure and bool(one.votes)
        return is_read and any(not old.may_be(one.face) for old in under)

    def _side_of(self, face: OwnFace, earlier: Sequence[OwnFace], view: View) -> float | None:
        """Return the side of the arm that came to a card as it appeared, after those beneath."""
        others = (f for f in (*self._tracks.faces, *earlier) if f.share_under(face))
        halfway = ((other.since + face.since) / 2 for other in others if other.since < face.since)
        start = max([face.since - _LAYING_TAKES, *halfway])
        return view.hands.side_reaching(face.outline, start, face.since) if view.hands else None
