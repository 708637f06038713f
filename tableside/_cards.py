"""Reading the cards of one deck, in a photo or a video."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any

from scorekeeper.decks.deck import Deck
from scorekeeper.decks.matching import settle
from scorekeeper.decks.packs import odd_pack, pack_named
from scorekeeper.decks.store import DeckStore
from scorekeeper.retraining.trainable_deck import TrainableDeck
from scorekeeper.retraining.trainable_pack import corner_reader
from tableside._pictures import drawn, kept, picture_of
from tableside._results import Card, CardsReading, MatchReading, Photo
from vision.annotate import with_cards_outlined
from vision.arrays import Picture, Points
from vision.capture.video import Frame
from vision.cards.indexed.reading import reader
from vision.cards.seen import Face, Namer
from vision.cards.taught.namer import TaughtFace, TaughtNamer
from vision.cards.taught.reading import CardReader, SeenCard
from vision.cards.tracker import CardTracker
from vision.motion.registration import steadied


class DeckReader:
    def __init__(self, name: str) -> None:
        self._store, self._name = DeckStore(), name
        self._pack = pack_named(self._store, name)

    def read(self, photo: Photo) -> CardsReading:
        if by_corners := self._corner_reader:
            cards = tuple(map(self._face, by_corners(picture := picture_of(photo))))
        else:  # A wrong deck is named before a wrong photo is.
            seen = self._reader.read_photo(picture := picture_of(photo))
            cards = tuple(self._card(card) for card in seen if card.face_up)
        return CardsReading(cards=cards)._drawn_by(_drawing(photo, picture, cards))

    def judge(self, photo: Photo) -> MatchReading:
        by_pictures, picture = self._reader, picture_of(photo)
        ruling = settle(by_pictures.read_photo(picture))
        cards = tuple(map(self._card, ruling.cards))
        return MatchReading(
            match=ruling.match,
            shared=tuple(self._deck.picture(id).name for id in ruling.shared),
            cards=cards,
            doubt=ruling.doubt,
        )._drawn_by(_drawing(photo, picture, cards))

    def landings(self, frames: Iterable[Frame]) -> Iterator[tuple[float, list[Card]]]:
        """Yield the cards that land, and when. One that is only moved about is told once."""
        namer: Namer[Any] = self._corner_reader or TaughtNamer(self._reader)
        tracker, told = CardTracker(namer), set[tuple[int, str]]()
        for frame in steadied(frames):
            look = tracker.see_frame(frame)
            named = (face for face in look.faces if face.sure) if look else ()
            faces = dict.fromkeys((*(look.landed if look else ()), *named))
            names = {face: (face.track, face.guess if face.sure else "") for face in faces}
            if new := [face for face in faces if names[face] not in told]:
                told.update(names.values())
                yield round(frame.time, 2), [*map(self._face, new)]

    @cached_property
    def _deck(self) -> Deck:
        return self._store.open(self._name)

    @cached_property
    def _reader(self) -> CardReader:
        return TrainableDeck(self._store, self._deck.name).reader()

    @cached_property
    def _corner_reader(self) -> Namer[Face] | None:
        if self._pack:
            return reader(self._pack)
        return corner_reader(self._store, self._deck.name)

    @cached_property
    def _own_names(self) -> dict[str, str]:
        """What an odd pack's owner calls its cards."""
        odd = None if self._pack else odd_pack(self._deck)
        return {name: self._deck.picture(id).name for id, name in odd.names.items()} if odd else {}

    def _face(self, face: Face) -> Card:
        if isinstance(face, TaughtFace):
            return self._card(face.card)
        guess = self._own_names.get(face.guess, face.guess)
        name = guess if face.sure else None
        return Card(name=name, pictures=(name,), corners=_points(face.outline), guess=guess)

    def _card(self, card: SeenCard) -> Card:
        names = tuple(None if id is None else self._deck.picture(id).name for id in card.pictures)
        name = " + ".join(filter(None, names)) if all(names) else None
        return Card(name=name, pictures=names, corners=_points(card.corners))


def _points(corners: Points) -> tuple[tuple[int, int], ...]:
    return tuple((x, y) for x, y in corners.round().astype(int).tolist())


def _drawing(photo: Photo, picture: Picture, cards: Sequence[Card]) -> "partial[Any]":
    labelled = [(card.corners, card.name) for card in cards]
    return partial(drawn, kept(photo, picture), partial(with_cards_outlined, cards=labelled))
