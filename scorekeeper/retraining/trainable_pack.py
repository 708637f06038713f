"""An odd pack, whose training teaches its snapshots to the nets that read corners."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from scorekeeper.decks.packs import OddNames, odd_pack
from scorekeeper.decks.store import DeckStore
from scorekeeper.errors import Refused
from scorekeeper.retraining import card_errors, pack_names, trials
from scorekeeper.retraining.examples import Example
from scorekeeper.retraining.splitting import Split
from scorekeeper.retraining.subject import Evaluation
from scorekeeper.retraining.trainable_deck import TrainableDeck, reads_corners
from scorekeeper.wording import count
from vision.arrays import Picture
from vision.cards.indexed.inputs import CHECKER, NAMER, SPOTTER
from vision.cards.indexed.models import FaceModels, load_face_models
from vision.cards.indexed.reading import reader
from vision.cards.seen import Face, Namer
from vision.cards.taught.namer import TaughtNamer
from vision.labels import CardLabels, Plan
from vision.net import Net

_FEWEST_CARDS, _PHOTOS_TESTED = 6, 4


class TrainablePack(TrainableDeck):
    learns_from_examples = False

    def __init__(self, deck_store: DeckStore, name: str, odd: OddNames) -> None:
        super().__init__(deck_store, name)
        self._odd = odd

    def add_photo(self, picture: Picture, label: str) -> Example[CardLabels]:
        self.check_takes_examples()
        return super().add_photo(picture, label)

    def usable(self) -> list[Example[CardLabels]]:
        """Return the teaching photos, which alone have every card outlined."""
        return [example for example in super().usable() if example.origin == "teaching"]

    def check_enough(self, examples: Sequence[Example[CardLabels]]) -> None:
        if (cards := len(set(self._odd.names.values()))) < _FEWEST_CARDS:
            raise Refused(
                f"{self.name} has {count(cards, 'card')}, and it takes {_FEWEST_CARDS}: "
                "teach it the rest under Decks."
            )

    def split(self) -> Split[CardLabels]:
        """Return no example to learn from, and the latest teaching photos to test on, if any."""
        tested = self.usable()[-_PHOTOS_TESTED:]
        self.check_enough(tested)
        for example in tested:
            self.picture(example)
        return Split([], tested)

    def plan(self, parts: Split[CardLabels], length: float) -> Plan:
        pack: dict[str, tuple[bytes, ...]] = {}
        for picture in self._deck.pictures:
            if name := self._odd.names.get(picture.id):
                pack[name] = (*pack.get(name, ()), *(s.jpeg for s in picture.snapshots))
        return Plan(pack=pack, length=length)

    def note_plan(self, plan: Plan, models: Path) -> None:
        pack_names.note_learnt(models, plan.pack)

    def is_outdated(self) -> bool:
        models = self.versions.folder_in_use
        return reads_corners(models) and self.corner_reader(models) is None

    def trials(self) -> Iterator[tuple[Picture, CardLabels]]:
        return trials.deals(self._deck, self._odd.names)

    def evaluator(self, models: Path | None) -> Callable[[Picture, CardLabels], Evaluation]:
        namer = self.corner_reader(models) or TaughtNamer(
            self._deck.reader(self._models_in(models)), names=self._odd.names
        )
        return partial(card_errors.of_a_pack, self._odd.names, namer)

    def corner_reader(self, models: Path | None) -> Namer[Face] | None:
        """Return these models' reader, with the gallery's names, unless they no longer fit it."""
        if models is None or not reads_corners(models):
            return None
        nets = self._load(models, load_face_models, _retrained)
        names = pack_names.names_now(models, nets, self._deck, self._odd)
        return None if names is None else pack_names.renaming(reader(self._odd.pack, nets), names)


def trainable(deck_store: DeckStore, name: str) -> TrainableDeck:
    """Return the deck, as an odd pack if its pictures are named as a pack's cards."""
    odd = odd_pack(deck_store.open(name))
    return TrainablePack(deck_store, name, odd) if odd else TrainableDeck(deck_store, name)


def corner_reader(deck_store: DeckStore, name: str) -> Namer[Face] | None:
    """Return the reader of an odd pack's corners, if it has a trained one that still fits it."""
    deck = trainable(deck_store, name)
    if isinstance(deck, TrainablePack):
        return deck.corner_reader(deck.versions.folder_in_use)
    return None


def _retrained(folder: Path) -> FaceModels:
    spotter, namer, checker = (Net(folder / f"{name}.onnx") for name in (SPOTTER, NAMER, CHECKER))
    return replace(load_face_models(), spotter=spotter, namer=namer, checker=checker)
