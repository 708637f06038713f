"""What reads a game's playing cards or Uno cards: the shipped nets, or a taught deck."""

from collections.abc import Container
from dataclasses import replace

from referee.core.cards import UNKNOWN, Card
from scorekeeper.decks.packs import card_names
from scorekeeper.decks.store import DeckStore
from scorekeeper.retraining.trainable_deck import TrainableDeck
from scorekeeper.retraining.trainable_pack import corner_reader
from vision.cards.indexed.names import JOKER, Pack
from vision.cards.indexed.reading import reader
from vision.cards.seen import Face, Namer, adjusted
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

    def unread_if_lacking(face: Face) -> Face:
        return replace(face, guess=UNKNOWN, sure=False) if face.guess in lacking else face

    return adjusted(namer, unread_if_lacking)


def _without_jokers(namer: Namer[Face]) -> Namer[Face]:
    return adjusted(namer, lambda face: None if face.guess == JOKER else face)
