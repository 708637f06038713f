"""A taught deck's training examples, and its own models."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import msgspec
import numpy as np

from scorekeeper.decks.deck import Deck
from scorekeeper.decks.store import DeckStore
from scorekeeper.errors import Refused
from scorekeeper.retraining import card_errors, card_labelling, gate, picture_views, trials
from scorekeeper.retraining.examples import Example, Examples, photo_source
from scorekeeper.retraining.splitting import Split
from scorekeeper.retraining.subject import Evaluation, Subject
from vision.arrays import Picture
from vision.capture.photos import as_jpeg, fitted
from vision.cards.indexed import inputs as corner_nets
from vision.cards.inputs import COMPARER, EMBEDDER, FINDER, OUTLINER, Lie
from vision.cards.taught.foreign import ForeignFinder
from vision.cards.taught.models import CardModels, load_card_models
from vision.cards.taught.reading import CardReader
from vision.labels import CardLabel, CardLabels, Corners, Plan
from vision.net import Net

FOREIGN_FILE = "foreign-finder.onnx"
_MOST_FACES = 60
_MOST_CHECKED = 24  # examples. With more, the check is slow, and there is much to learn anyway.


class TrainableDeck(Subject[CardLabels]):
    kind, thing, fewest_things = "deck", "card", 6
    how_to_add = "Teach it from more photos, add photos of its cards, or play with the camera on."

    def __init__(self, deck_store: DeckStore, name: str) -> None:
        entry = deck_store.entry(name)
        super().__init__(entry.key, entry.name, deck_store.retraining_folder(entry.key))
        self._deck_store = deck_store
        self.examples = Examples(self.folder, Example[CardLabels])

    def models(self) -> CardModels:
        return self._models_in(self.versions.folder_in_use)

    def reader(self) -> CardReader:
        return self._deck.reader(self.models())

    def count(self, labels: CardLabels) -> int:
        return sum(card.lie is not Lie.OVERLAPPED for card in labels.cards)

    def add_teaching_photo(self, example: card_labelling.TeachingPhoto) -> bool:
        """Keep a teaching photo as an example, and return whether it is a new one."""
        id, jpeg, labels = example
        if is_new := self.examples.find(id) is None:
            self.examples.add(Example(id, "teaching", labels), jpeg)
        return is_new

    def add_photo(self, picture: Picture, label: str) -> Example[CardLabels]:
        """Keep a photo, even if no card in it is recognised: the user can then tap them."""
        picture = fitted(picture, card_labelling.LONGEST_SIDE)
        labels = card_labelling.with_recognised_cards(picture, CardLabels(()), self.reader())
        jpeg = as_jpeg(picture)
        example = self.examples.find(photo_source(jpeg))
        if example and example.origin == "teaching" and example.settled:
            return example  # Its labels may have been fixed, and they are of a part of the photo.
        if example is None or example.origin == "teaching":
            example = Example(photo_source(jpeg), "photo", labels, settled=True)
        self.examples.add(example, jpeg)
        return example

    def add_card(self, id: str, x: float, y: float) -> None:
        """Label the card tapped at `x` and `y`, as shares of the picture's width and height."""
        example = self.examples.get(id)
        picture = self.picture(example)
        point = np.array([x, y]) * picture.shape[1::-1]
        card = card_labelling.card_at(picture, example.labels, point, self.models())
        self.examples.relabel(id, lambda now: _with_cards(now, (*now.cards, card)))

    def fix_card(self, id: str, corners: Corners, lie: Lie | None) -> None:
        """Set how the card with these corners lies. None removes it, as no card at all."""

        def fixed(labels: CardLabels) -> CardLabels:
            card = next((card for card in labels.cards if card.corners == corners), None)
            if card is None:
                raise Refused("That outline has gone.")
            kept = [] if lie is None else [msgspec.structs.replace(card, lie=lie)]
            return _with_cards(labels, [*(c for c in labels.cards if c is not card), *kept])

        self.examples.relabel(id, fixed)

    def refine_labels(self) -> Iterator[float]:
        """Add the cards that teaching missed but that are known by now, and measure roundness."""
        examples, reader = self.examples.all(), cache(self.reader)
        for done, example in enumerate(examples):
            yield done / len(examples)
            labels = example.labels
            if example.origin == "teaching" and not example.settled:
                labels = card_labelling.with_recognised_cards(
                    self.picture(example), labels, reader()
                )
            if not all(card.measured for card in labels.cards):
                labels = card_labelling.with_discs(self.picture(example), labels)
            if labels != example.labels and self.examples.find(example.id) == example:
                self.examples.relabel(example.id, partial(_with_cards, cards=labels.cards))

    def usable(self) -> list[Example[CardLabels]]:
        examples = super().usable()
        if not card_labelling.are_round(example.labels for example in examples):
            return examples
        return [
            msgspec.structs.replace(e, labels=card_labelling.as_discs(e.labels)) for e in examples
        ]

    def plan(self, parts: Split[CardLabels], length: float) -> Plan:
        deck = self._deck
        cards = {str(self.examples.path(e).resolve()): e.labels for e in parts.learnt}
        # The deck's snapshots were cut from its teaching photos, and the gate's must stay unseen.
        unseen = all(example.origin == "game" for example in parts.tested)
        is_round = card_labelling.are_round(cards.values())
        faces = self._faces() if unseen and not is_round else ()
        played = ((self.picture(e), e.labels) for e in parts.learnt if e.origin == "game")
        pictures = () if is_round else picture_views.to_learn_from(deck, played)
        return Plan(
            cards=cards,
            faces=faces,
            round_cards=is_round,
            all_found=len(pictures) > 1 and self._are_all_found(parts.learnt),
            pictures=pictures,
            pictures_per_card=deck.pictures_per_card,
            length=length,
        )

    def is_outdated(self) -> bool:
        return reads_corners(self.versions.folder_in_use)  # It was a pack, and is one no longer.

    def trials(self) -> Iterator[tuple[Picture, CardLabels]]:
        is_round = card_labelling.are_round(example.labels for example in self.examples.all())
        return iter(()) if is_round else trials.spreads(self._deck)

    def evaluator(self, models: Path | None) -> Callable[[Picture, CardLabels], Evaluation]:
        loaded = self._models_in(models)
        deck = picture_views.without_those_kept_back(self._deck)
        return partial(card_errors.of_pictures, deck, loaded, deck.gallery(loaded))

    @property
    def _deck(self) -> Deck:
        return self._deck_store.open(self.key)

    def _models_in(self, folder: Path | None) -> CardModels:
        return self._load(folder, load_card_models, _retrained)

    def _are_all_found(self, examples: Sequence[Example[CardLabels]]) -> bool:
        """Return whether the shipped nets find just the labelled cards, even in poor copies."""
        shipped = load_card_models()
        errors = partial(card_errors.of_finding, shipped, self._deck.gallery(shipped))
        labelled = ((self.picture(example), example.labels) for example in examples)
        return len(examples) <= _MOST_CHECKED and not any(
            errors(copy, labels).mistakes
            for picture, labels in labelled
            for copy in (picture, *gate.poor_copies(picture))
        )

    def _faces(self) -> tuple[tuple[bytes, ...], ...]:
        deck = self._deck
        jpegs, each = [picture.thumbnail for picture in deck.pictures], deck.pictures_per_card
        faces = (tuple(jpegs[n : n + each]) for n in range(len(jpegs) - each + 1))
        return tuple(faces)[:_MOST_FACES]


def reads_corners(models: Path | None) -> bool:
    """Return whether these models are an odd pack's."""
    return models is not None and (models / f"{corner_nets.NAMER}.onnx").exists()


def _with_cards(labels: CardLabels, cards: Sequence[CardLabel]) -> CardLabels:
    return msgspec.structs.replace(labels, cards=tuple(cards))


def _retrained(folder: Path) -> CardModels:
    """Return the nets that the folder has, and the shipped ones for the rest."""
    models, foreign = load_card_models(), folder / FOREIGN_FILE
    for field, name in ("outliner", OUTLINER), ("embedder", EMBEDDER), ("comparer", COMPARER):
        if (path := folder / f"{name}.onnx").exists():
            models = replace(models, **{field: Net(path)})
    if foreign.exists():
        return replace(models, finder=ForeignFinder(foreign.read_bytes(), str(foreign)))
    if reads_corners(folder):  # An odd pack has no finder of its own.
        return models
    return replace(models, finder=Net(folder / f"{FINDER}.onnx"))
