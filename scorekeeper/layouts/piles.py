"""Telling several piles apart by where they lie. A pile is found by its cards, and remembered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import dist, inf
from typing import Self, TypeAlias

import cv2
import numpy as np

from referee.core.cards import UNKNOWN, Card
from scorekeeper.cards.close_up import card_length
from scorekeeper.cards.indexed.evidence import ON_IT, is_scrap, reach_of
from scorekeeper.cards.indexed.pieces import Notes
from vision.cards.seen import Face, Look

Place: TypeAlias = tuple[int, int]  # in the camera's pixels
Places: TypeAlias = tuple[Place | None, ...]
Piles: TypeAlias = Sequence[Sequence[Card]]  # as the game has them, each from the bottom


@dataclass(frozen=True)
class LayoutNotes(Notes):
    places: Places = ()  # of each pile, if the camera has seen it


@dataclass(frozen=True)
class Layout:
    """One look, and where the piles were just before it."""

    look: Look
    piles: Piles
    places: Places
    lying: Sequence[Card]  # at the look before

    @classmethod
    def of(cls, look: Look, piles: Piles, notes: LayoutNotes) -> Self:
        remembered = notes.places or (None,) * len(piles)
        layout = cls(look, piles, _after_any_bump(look, piles, remembered), notes.lying)
        # Between photos the camera may have moved, so where a card lay then says nothing.
        faces = look.faces if look.time is None else (*look.faces, *look.gone)
        places = (
            place or _place(layout._card_from(pile, cards, faces))
            for pile, (cards, place) in enumerate(zip(piles, layout.places, strict=True))
        )
        return replace(layout, places=tuple(places))

    def pile_at(self, face: Face) -> int | None:
        away, pile = self._nearest[face]
        return pile if away <= ON_IT else None

    def pile_near(self, face: Face) -> int | None:
        """Return the pile that it lies on, or that it has only just missed."""
        away, pile = self._nearest[face]
        return pile if away <= reach_of(face) else None

    def faces_on(self, pile: int) -> list[Face]:
        return [face for face in self.look.faces if self.pile_at(face) == pile]

    @cached_property
    def arrivals(self) -> tuple[Face, ...]:
        """The cards that are new where they lie, be that on a pile or not. The lowest first."""
        tops = {cards[-1]: pile for pile, cards in enumerate(self.piles) if cards}
        # A photo is compared by names alone, and so misses a top card that has changed piles.
        moved = [
            face
            for face in (self.look.faces if self.look.time is None else ())
            if face not in self.look.landed and face.sure and face.guess in tops
        ]
        return tuple(face for face in (*moved, *self.look.landed) if not self._was_there(face))

    def is_bare(self, pile: int) -> bool:
        return self.places[pile] is not None and not self.faces_on(pile)

    def top_has_left(self, pile: int) -> bool:
        """Return whether the pile's top card has just gone, and is not merely covered."""
        cards, there = self.piles[pile], self.faces_on(pile)
        if not cards or self.places[pile] is None:
            return False
        if self.look.time is None:
            showed = cards[-1] in self.lying
        else:
            gone = (face for face in self.look.gone if self.pile_at(face) == pile)
            showed = any(face.guess == cards[-1] or not face.sure for face in gone)
        stays = any(face.guess == cards[-1] or face in self.arrivals for face in there)
        return showed and not stays and (not there or self.uncovered(pile) is not None)

    def uncovered(self, pile: int) -> Card | None:
        """Return the card from deeper in the pile that now has nothing on it."""
        beneath = self.piles[pile][:-1]
        whole = {face.guess for face in self.faces_on(pile) if face.whole and face.sure}
        return next((card for card in reversed(beneath) if card in whole), None)

    def places_after(self, piles: Piles, laid: Mapping[int, Face]) -> Places:
        """Return where the piles lie now. `laid` is the last card that this look put on each."""
        places = []
        for pile, (cards, place) in enumerate(zip(piles, self.places, strict=True)):
            face = (
                laid.get(pile)
                or self._card_from(pile, cards, self.faces_on(pile))
                or self._card_from(pile, cards, [one for one in self.look.faces if one.sure])
            )
            places.append(_place(face) or place)
        return tuple(places)

    @cached_property
    def _nearest(self) -> dict[Face, tuple[float, int | None]]:
        """For each face, its distance in card lengths from the nearest pile, and that pile."""
        placed = [(pile, place) for pile, place in enumerate(self.places) if place]
        nearest: dict[Face, tuple[float, int | None]] = {}
        for face in (*self.look.faces, *self.look.gone):
            centre, length = face.centre.tolist(), card_length(face.outline)
            found = [(dist(centre, place) / length, pile) for pile, place in placed]
            nearest[face] = min(found) if found else (inf, None)
        return nearest

    def _card_from(self, pile: int, cards: Sequence[Card], faces: Sequence[Face]) -> Face | None:
        """Return the highest of a pile's cards that shows, and has not gone to another pile."""
        own = [face for face in faces if face.guess in cards and self.pile_at(face) in (pile, None)]
        return max(own, key=lambda face: cards.index(face.guess), default=None)

    def _was_there(self, face: Face) -> bool:
        """Return whether a face is an old card that was uncovered, nudged or read afresh."""
        if (pile := self.pile_at(face)) is None:
            return False
        cards = self.piles[pile]
        if cards and is_scrap(face, self.look):
            return True
        reread = any(
            old.guess == face.guess and self.pile_at(old) == pile for old in self.look.gone
        )
        unread_top = UNKNOWN in cards[-1:] and face.guess in self.lying and not face.sure
        return face.guess in cards or (reread and bool(cards)) or unread_top


def _place(face: Face | None) -> Place | None:
    return None if face is None else (round(face.centre[0]), round(face.centre[1]))


def _after_any_bump(look: Look, piles: Piles, places: Places) -> Places:
    """Return the piles' places, moved to follow the camera.

    If every top card that shows has shifted, it is the camera that has moved.
    """
    sure = {face.guess: face for face in look.faces if face.sure}
    pairs = [
        (place, sure[cards[-1]])
        for cards, place in zip(piles, places, strict=True)
        if place and cards and cards[-1] in sure
    ]
    if len(pairs) < 2:
        return places
    slack = ON_IT / 2 * card_length(pairs[0][1].outline)
    if any(dist(face.centre, place) < slack for place, face in pairs):
        return places
    then = np.array([place for place, _ in pairs], np.float32)
    now = np.array([face.centre for _, face in pairs], np.float32)
    motion, _ = cv2.estimateAffinePartial2D(then, now, ransacReprojThreshold=slack)
    if motion is None or not np.isfinite(motion).all():  # as when two piles shared one place
        return places
    moved = (place and np.asarray(motion) @ (*place, 1) for place in places)
    return tuple(None if at is None else (round(at[0]), round(at[1])) for at in moved)
