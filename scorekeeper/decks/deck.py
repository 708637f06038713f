"""A taught deck, and the ways to edit one. Each edit returns a new deck."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from scorekeeper.errors import Refused
from scorekeeper.wording import count
from vision.cards.taught.models import CardModels, load_card_models
from vision.cards.taught.naming import Gallery, Snapshot
from vision.cards.taught.reading import CardReader

MOST_PICTURES, MOST_SNAPSHOTS, MOST_CARDS = 500, 8, 5000
MOST_PEOPLE, LONGEST_NAME, LAST_ID = 99, 100, 10**9
_FEWEST_CARDS = 6  # to estimate from
_SIGHTINGS = 4.5  # of the average picture; with fewer, the estimate often stops one short


@dataclass(frozen=True)
class DeckPicture:
    id: int  # never changed, and never given to another picture of the deck
    name: str
    snapshots: tuple[Snapshot, ...]
    people: int | None = None
    people_confirmed: bool = False

    @property
    def thumbnail(self) -> bytes:
        """A JPEG, at most 320 pixels a side."""
        return self.snapshots[0].jpeg


@dataclass(frozen=True)
class Progress:
    seen: int
    expected: int | None  # None until pictures begin to repeat
    enough: bool = False

    def __str__(self) -> str:
        if self.expected is None or self.enough:
            return count(self.seen, "picture")
        if self.expected == self.seen:
            return f"{self.seen} pictures, and perhaps a few more"
        return f"{self.seen} of about {self.expected} pictures"


@dataclass(frozen=True)
class Deck:
    name: str
    pictures_per_card: int = 2
    pictures: tuple[DeckPicture, ...] = ()
    cards: frozenset[tuple[int, int]] = frozenset()  # the pairs shown so far, lower id first
    next_id: int = 1
    order: str | None = None  # the key of the `PackOrder` in which it is taught, if it is a pack

    def picture(self, id: int) -> DeckPicture:
        for picture in self.pictures:
            if picture.id == id:
                return picture
        raise Refused(f"{self.name} has no picture {id}: it may have been merged or removed.")

    def gallery(self, models: CardModels) -> Gallery:
        snapshots = {picture.id: picture.snapshots for picture in self.pictures}
        return Gallery(snapshots, self.pictures_per_card, models)

    def reader(self, models: CardModels | None = None) -> CardReader:
        """Return a reader of this deck. Keep it: embedding new snapshots takes a second or so."""
        models = models or load_card_models()
        return CardReader(self.gallery(models), models)

    @property
    def progress(self) -> Progress:
        """Estimate how many pictures the deck has in all, and whether all have been seen.

        By Good-Turing, the share of sightings that are one of a kind is the share still unseen.
        """
        sightings = Counter(id for card in self.cards for id in card)
        single = sum(count == 1 for count in sightings.values())
        seen, total = len(self.pictures), sightings.total()
        if len(self.cards) < _FEWEST_CARDS or single > 0.8 * total:
            return Progress(seen, None)
        expected = max(seen, round(len(sightings) / (1 - single / total)))
        return Progress(seen, expected, expected == seen and total >= _SIGHTINGS * seen)

    def with_picture(self, snapshots: Iterable[Snapshot], name: str | None = None) -> Self:
        """Return the deck with a new picture at the end."""
        if len(self.pictures) >= MOST_PICTURES or self.next_id >= LAST_ID:
            raise Refused(f"A deck holds at most {MOST_PICTURES} pictures: start another deck.")
        name = f"Picture {self.next_id}" if name is None else tidy_name(name)
        added = DeckPicture(self.next_id, name, tuple(snapshots))
        return replace(self, pictures=(*self.pictures, added), next_id=self.next_id + 1)

    def with_snapshot(self, id: int, snapshot: Snapshot) -> Self:
        """Add a snapshot to a picture. If that has its fill, the last one is replaced."""
        picture = self.picture(id)
        if snapshot in picture.snapshots:
            return self
        kept = picture.snapshots[: MOST_SNAPSHOTS - 1]
        return self._changed(replace(picture, snapshots=(*kept, snapshot)))

    def with_card(self, first: int, second: int) -> Self:
        if first == second or len(self.cards) >= MOST_CARDS:
            return self
        return replace(self, cards=self.cards | {(min(first, second), max(first, second))})

    def with_picture_named(self, id: int, name: str) -> Self:
        return self._changed(replace(self.picture(id), name=tidy_name(name)))

    def with_people(self, id: int, people: int, confirmed: bool) -> Self:
        """Set a picture's count of people. A proposal never replaces a confirmed count."""
        picture = self.picture(id)
        if not 0 <= people <= MOST_PEOPLE:
            raise Refused(f"A picture shows from 0 to {MOST_PEOPLE} people.")
        if picture.people_confirmed and not confirmed:
            return self
        return self._changed(replace(picture, people=people, people_confirmed=confirmed))

    def check_counts_differ(self) -> None:
        """Refuse counts of people that would make every round a tie."""
        counts = {picture.people or 0 for picture in self.pictures}
        if len(counts) == 1 and len(self.pictures) > 1:
            raise Refused(
                f"Every picture of {self.name} has a count of {counts.pop()}, so each round"
                " would be a tie: set the counts of people first."
            )

    def with_picture_turned(self, id: int) -> Self:
        """Rotate a picture by a half turn, or by a quarter in a deck with one picture a card."""
        picture, turns = self.picture(id), -self.pictures_per_card
        turned = (Snapshot.of(np.rot90(snapshot.picture, turns)) for snapshot in picture.snapshots)
        return self._changed(replace(picture, snapshots=tuple(turned)))

    def without(self, id: int) -> Self:
        gone = self.picture(id)
        return replace(
            self,
            pictures=tuple(picture for picture in self.pictures if picture is not gone),
            cards=frozenset(card for card in self.cards if id not in card),
        )

    def merged(self, keep: int, drop: int) -> Self:
        """Merge two entries of the same picture, keeping any name and count that the user gave."""
        if keep == drop:
            raise Refused("Choose two different pictures to merge.")
        kept, dropped = self.picture(keep), self.picture(drop)
        room = max(MOST_SNAPSHOTS // 2, MOST_SNAPSHOTS - len(dropped.snapshots))
        counted = max(kept, dropped, key=lambda p: (p.people_confirmed, p.people is not None))
        name = dropped.name if _unnamed(kept) and not _unnamed(dropped) else kept.name
        snapshots = (kept.snapshots[:room] + dropped.snapshots)[:MOST_SNAPSHOTS]
        deck = self.without(drop)._changed(
            replace(counted, id=keep, name=name, snapshots=snapshots)
        )
        for card in self.cards:
            if drop in card:
                deck = deck.with_card(keep, sum(card) - drop)
        return deck

    def split(self, id: int, snapshots: Collection[int]) -> Self:
        """Move the snapshots at these indices to a new picture at the end."""
        picture, chosen = self.picture(id), set(snapshots)
        if not chosen or not chosen < set(range(len(picture.snapshots))):
            raise Refused("Choose some of the picture's snapshots to split off, but not all.")
        staying = tuple(s for place, s in enumerate(picture.snapshots) if place not in chosen)
        left = replace(picture, snapshots=staying)
        if 0 in chosen:  # The count was of the thumbnail, which is leaving.
            left = replace(left, people=None, people_confirmed=False)
        return self._changed(left).with_picture(picture.snapshots[n] for n in sorted(chosen))

    def _changed(self, picture: DeckPicture) -> Self:
        return replace(
            self, pictures=tuple(picture if old.id == picture.id else old for old in self.pictures)
        )


def tidy_name(name: str) -> str:
    """Return a name with its spaces and accents normalised. Refuses one that cannot be used."""
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refused(f"A name needs from 1 to {LONGEST_NAME} characters.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise Refused("A name cannot hold control characters, or bytes that are not text.")
    return name


def _unnamed(picture: DeckPicture) -> bool:
    return picture.name == f"Picture {picture.id}"
