"""Every deck and tile set that can be retrained, and their runs."""

import shutil
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from scorekeeper.decks.store import DeckStore
from scorekeeper.errors import Refused
from scorekeeper.retraining import gate
from scorekeeper.retraining.run import Run
from scorekeeper.retraining.splitting import Split
from scorekeeper.retraining.subject import AnySubject, Kind
from scorekeeper.retraining.tile_sets import TileSets
from scorekeeper.retraining.trainable_deck import FOREIGN_FILE, TrainableDeck
from scorekeeper.retraining.trainable_pack import trainable
from scorekeeper.retraining.versions import Report
from scorekeeper.storage.files import disk_errors, write_whole
from vision.cards.inputs import FINDER
from vision.cards.taught.foreign import ForeignFinder
from vision.labels import CardLabels


class Workshop:
    def __init__(self, tile_sets: TileSets, decks: DeckStore) -> None:
        self.tile_sets, self._decks = tile_sets, decks
        self._runs: dict[Path, Run] = {}
        self._lock = threading.Lock()

    def deck(self, name: str) -> TrainableDeck:
        return trainable(self._decks, name)

    def subject(self, kind: Kind, name: str) -> AnySubject:
        return self.deck(name) if kind == "deck" else self.tile_sets.open(name)

    def subjects(self) -> list[AnySubject]:
        found: list[AnySubject] = [*self.tile_sets.all()]
        for entry in self._decks.entries():
            with suppress(Refused):
                found += [] if entry.error else [self.deck(entry.key)]
        return found

    def run(self, subject: AnySubject) -> Run:
        with self._lock:
            run = self._runs.setdefault(subject.folder, Run(subject))
            run.subject = subject  # Its name or its alphabet may have changed.
            return run

    def forget_examples(self, subject: AnySubject) -> None:
        with self.run(subject).locked():
            subject.forget_examples()

    def delete_tile_set(self, name: str) -> None:
        tile_set = self.tile_sets.open(name)
        self.forget_examples(tile_set)  # It is refused while the set is being trained.
        self.tile_sets.delete(tile_set)

    def bring_in(
        self, deck: TrainableDeck, onnx: bytes, label: str, anyway: bool = False
    ) -> Report | None:
        """Import a detector trained elsewhere. It is used if it tests better, or `anyway`."""
        ForeignFinder(onnx, label)
        parts = None if anyway else _split_for_imported(deck)
        with self.run(deck).locked(), disk_errors(deck.folder):
            candidate = Path(tempfile.mkdtemp(dir=deck.folder, prefix="candidate-"))
            try:
                write_whole(candidate / FOREIGN_FILE, onnx)
                old = deck.versions.folder_in_use
                for path in old.iterdir() if old else ():
                    if path.name not in (FOREIGN_FILE, f"{FINDER}.onnx"):
                        shutil.copy(path, candidate)
                if parts:
                    return gate.judge(deck, candidate, parts, imported=True)
                deck.versions.adopt(candidate, None, (), imported=True)
                return None
            finally:
                shutil.rmtree(candidate, ignore_errors=True)

    def close(self) -> None:
        for run in list(self._runs.values()):
            run.close()


def _split_for_imported(deck: TrainableDeck) -> Split[CardLabels]:
    """Return the split, testing on nothing that a YOLO dataset had under `train`.

    The split shifts as examples come and go, so it may no longer be that of the dataset.
    """
    parts, learnt = deck.refined_split(), deck.versions.history.learnt_elsewhere
    if not (tested := [example for example in parts.tested if example.id not in learnt]):
        raise Refused(
            f"The pictures of {deck.name} were imported or exported for training, so the detector "
            "may have learnt from them: add new photos to test it on."
        )
    return Split(parts.learnt + [e for e in parts.tested if e.id in learnt], tested)
