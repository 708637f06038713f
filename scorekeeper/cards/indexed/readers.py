"""What reads a game's playing cards or Uno cards: the shipped nets, or a taught deck."""

from collections.abc import Container, Sequence
from dataclasses import replace

from referee.core.cards import UNKNOWN, Card
from scorekeeper.decks.packs import card_names
from scorekeeper.decks.store import DeckStore
from scorekeeper.retraining.trainable_deck import TrainableDeck
from scorekeeper.retraining.trainable_pack import corner_reader
from vision.arrays import Picture
from vision.cards.indexed.names import JOKER, Pack
from vision.cards.indexed.reading import reader
from vision.cards.seen import Box, Face, Namer
from vision.cards.taught.namer import TaughtNamer


def face_reader(deck_store: DeckStore, pack: Pack, deck_name: str | None) -> Namer[Face]:
    """Return the reader of the pack or of a taught deck. It skips jokers, which no game has."""
    if deck_name is None:
        return _without_jokers(reader(pack))
    names = card_names(deck_store.open(deck_name), pack)
    if by_corners := corner_reader(deck_store, deck_name):
        return _without_jokers(by_corners)
    return TaughtNamer(TrainableDeck(deck_store, deck_name).reader(), in_piles=True, names=names)


def never_naming(lacking: Container[Card], namer: Namer[Face]) -> Namer[Face]:
    """Return a reader that leaves a card unread, rather than name one that the pack lacks."""

    def read(
        picture: Picture, box: Box | None = None, lying: Sequence[Face] = (), effort: int = 0
    ) -> list[Face]:
        return [
            replace(face, guess=UNKNOWN, sure=False) if face.guess in lacking else face
            for face in namer(picture, box, lying, effort)
        ]

    return read


def _without_jokers(namer: Namer[Face]) -> Namer[Face]:
    def read(
        picture: Picture, box: Box | None = None, lying: Sequence[Face] = (), effort: int = 0
    ) -> list[Face]:
        return [face for face in namer(picture, box, lying, effort) if face.guess != JOKER]

    return read
