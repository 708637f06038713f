"""A taught deck's training examples, and its own card detector."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import msgspec
import numpy as np

from scorekeeper.decks.store import DeckStore
from scorekeeper.errors import Refused
from scorekeeper.retraining import card_labelling
from scorekeeper.retraining.examples import Example, Examples, photo_source
from scorekeeper.retraining.splitting import Split
from scorekeeper.retraining.subject import Evaluation, Subject
from vision.arrays import Picture
from vision.capture.photos import as_jpeg, fitted
from vision.cards import inputs
from vision.cards.inputs import FINDER, OUTLINER, Lie
from vision.cards.taught import finding
from vision.cards.taught.finding import Outline
from vision.cards.taught.foreign import ForeignFinder
from vision.cards.taught.models import CardModels, load_card_models
from vision.cards.taught.naming import Gallery
from vision.cards.taught.reading import CardReader
from vision.cards.taught.search import closer_look
from vision.labels import CardLabel, CardLabels, Corners, Plan
from vision.net import Net

FOREIGN_FILE = "foreign-finder.onnx"
_SAME_CARD, _TIGHT_FIT = 0.5, 0.75  # of overlap
_MOST_FACES = 60


class TrainableDeck(Subject[CardLabels]):
    kind, thing, fewest_things = "deck", "card", 6
    how_to_add = "Teach it from more photos, add photos of its cards, or play with the camera on."

    def __init__(self, deck_store: DeckStore, name: str) -> None:
        entry = deck_store.entry(name)
        super().__init__(entry.key, entry.name, deck_store.retraining_folder(entry.key))
        self._deck_store = deck_store
        self.examples = Examples(self.folder, Example[CardLabels])

    def models(self) -> CardModels:
        return self._load(self.versions.folder_in_use, load_card_models, _retrained)

    def reader(self) -> CardReader:
        return self._deck_store.open(self.key).reader(self.models())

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
        cards = {str(self.examples.path(e).resolve()): e.labels for e in parts.learnt}
        # The deck's snapshots were cut from its teaching photos, and the gate's must stay unseen.
        unseen = all(example.origin == "game" for example in parts.tested)
        is_round = card_labelling.are_round(cards.values())
        faces = self._faces() if unseen and not is_round else ()
        return Plan(cards=cards, faces=faces, round_cards=is_round, length=length)

    def evaluator(self, models: Path | None) -> Callable[[Picture, CardLabels], Evaluation]:
        loaded = self._load(models, load_card_models, _retrained)
        return partial(_evaluate, loaded, self._deck_store.open(self.key).gallery(loaded))

    def _faces(self) -> tuple[tuple[bytes, ...], ...]:
        deck = self._deck_store.open(self.key)
        jpegs, each = [picture.thumbnail for picture in deck.pictures], deck.pictures_per_card
        faces = (tuple(jpegs[n : n + each]) for n in range(len(jpegs) - each + 1))
        return tuple(faces)[:_MOST_FACES]


def _with_cards(labels: CardLabels, cards: Sequence[CardLabel]) -> CardLabels:
    return msgspec.structs.replace(labels, cards=tuple(cards))


def _retrained(folder: Path) -> CardModels:
    models = load_card_models()
    foreign, outliner = folder / FOREIGN_FILE, folder / f"{OUTLINER}.onnx"
    if foreign.exists():
        models = replace(models, finder=ForeignFinder(foreign.read_bytes(), str(foreign)))
        return replace(models, outliner=Net(outliner)) if outliner.exists() else models
    return replace(models, finder=Net(folder / f"{FINDER}.onnx"), outliner=Net(outliner))


def _evaluate(
    models: CardModels, gallery: Gallery, picture: Picture, labels: CardLabels
) -> Evaluation:
    spare, mistakes, loose = finding.find_cards(picture, models), [], 0
    for card in sorted(labels.cards, key=lambda card: card.lie):
        corners = card.corners_in(picture)
        overlaps = [inputs.overlap(corners, found.corners) for found in spare]
        found = (
            spare.pop(int(np.argmax(overlaps))) if max(overlaps, default=0) > _SAME_CARD else None
        )
        if card.lie is Lie.OVERLAPPED:  # Whether enough of it shows is a matter of taste.
            continue
        if found is None:
            mistakes.append((corners, "a card missed"))
        elif found.face_up != (card.lie is Lie.FACE_UP):
            caption = "a back taken for a face" if found.face_up else "a face taken for a back"
            mistakes.append((corners, caption))
        else:
            loose += max(overlaps) < _TIGHT_FIT
    known = [card.corners_in(picture) for card in labels.cards]
    for found in spare:
        # The labels may lack a card, but a taught picture cannot be imagined.
        is_apart = not any(inputs.holds(corners, found.centre) for corners in known)
        if not (is_apart and _shows_taught_picture(picture, found, gallery)):
            mistakes.append((found.corners, "taken for a card"))
    return Evaluation(mistakes, loose)


def _shows_taught_picture(picture: Picture, card: Outline, gallery: Gallery) -> bool:
    return any(
        gallery.name(picture, panel).certain
        or any(naming.certain for naming in closer_look(picture, gallery, panel))
        for panel in inputs.panels(card.corners, gallery.pictures_per_card)
    )
