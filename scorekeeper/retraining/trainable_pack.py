"""An odd pack, whose training teaches the nets that read corners."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from scorekeeper.decks.packs import OddNames, odd_pack
from scorekeeper.decks.store import DeckStore
from scorekeeper.retraining import card_errors, trials
from scorekeeper.retraining.splitting import Split
from scorekeeper.retraining.subject import Evaluation
from scorekeeper.retraining.trainable_deck import TrainableDeck
from vision.arrays import Picture
from vision.cards.indexed.inputs import CHECKER, NAMER, SPOTTER
from vision.cards.indexed.models import FaceModels, load_face_models
from vision.cards.indexed.reading import reader
from vision.cards.seen import Face, Namer
from vision.cards.taught.namer import TaughtNamer
from vision.labels import CardLabels, Plan
from vision.net import Net


class TrainablePack(TrainableDeck):
    def __init__(self, deck_store: DeckStore, name: str, odd: OddNames) -> None:
        super().__init__(deck_store, name)
        self._odd = odd

    def plan(self, parts: Split[CardLabels], length: float) -> Plan:
        snapshots = ((self._odd.names.get(p.id), p.snapshots) for p in self._deck.pictures)
        pack = {name: tuple(s.jpeg for s in own) for name, own in snapshots if name}
        return Plan(pack=pack, length=length)

    def trials(self) -> Iterator[tuple[Picture, CardLabels]]:
        return trials.deals(self._deck, self._odd.names)

    def evaluator(self, models: Path | None) -> Callable[[Picture, CardLabels], Evaluation]:
        namer = self.corner_reader(models) or TaughtNamer(
            self._deck.reader(self._models_in(models)), names=self._odd.names
        )
        return partial(card_errors.of_a_pack, self._odd.names, namer)

    def corner_reader(self, models: Path | None) -> Namer[Face] | None:
        if models is None or not (models / f"{NAMER}.onnx").exists():
            return None
        return reader(self._odd.pack, self._load(models, load_face_models, _retrained))


def trainable(deck_store: DeckStore, name: str) -> TrainableDeck:
    """Return the deck, as an odd pack if its pictures are named as a pack's cards."""
    odd = odd_pack(deck_store.open(name))
    return TrainablePack(deck_store, name, odd) if odd else TrainableDeck(deck_store, name)


def corner_reader(deck_store: DeckStore, name: str) -> Namer[Face] | None:
    """Return the reader of an odd pack's corners, if it has been trained to have one."""
    deck = trainable(deck_store, name)
    if isinstance(deck, TrainablePack):
        return deck.corner_reader(deck.versions.folder_in_use)
    return None


def _retrained(folder: Path) -> FaceModels:
    spotter, namer, checker = (Net(folder / f"{name}.onnx") for name in (SPOTTER, NAMER, CHECKER))
    return replace(load_face_models(), spotter=spotter, namer=namer, checker=checker)
