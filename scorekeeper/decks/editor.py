"""Changing saved decks a step at a time. Each step is saved at once, and can be undone."""

import threading
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, replace

from scorekeeper.decks.deck import Deck
from scorekeeper.decks.store import DeckStore
from scorekeeper.errors import Refused

_STEPS_KEPT = 50


@dataclass(frozen=True)
class _Step:
    what: str
    before: Deck
    after: Deck
    on_undo: Callable[[], None] | None = None


class Editor:
    """Edits decks. The undo history lasts until Tableside is closed."""

    def __init__(self, deck_store: DeckStore) -> None:
        self.deck_store, self._lock = deck_store, threading.RLock()
        self._steps: dict[str, deque[_Step]] = defaultdict(lambda: deque(maxlen=_STEPS_KEPT))

    def editable(self, key: str) -> Deck:
        """Return the deck, or refuse if it is missing or built in."""
        return self.deck_store.to_teach(self.deck_store.entry(key).key)

    def change(self, key: str, what: str, step: Callable[[Deck], Deck]) -> None:
        """Apply `step` to the deck and save it. `what` completes the label "Undo ...".

        The store is not locked during the step, so a slow one keeps nobody from opening decks.
        """
        with self._lock:
            before = self.editable(key)
            after = step(before)
            if after == before:
                return

            def unless_changed(now: Deck) -> Deck:
                if not _alike(now, before):
                    raise Refused(f"{now.name} was changed elsewhere just now: try again.")
                return replace(after, name=now.name)

            self.deck_store.edit(key, unless_changed)
            self._steps[key].append(_Step(what, before, after))

    def undo_also(self, key: str, after: Deck, cleanup: Callable[[], None]) -> None:
        """Have Undo of the last step, if it made this deck, call `cleanup` too."""
        with self._lock:
            if (steps := self._steps[key]) and steps[-1].after is after:
                steps[-1] = replace(steps[-1], on_undo=cleanup)

    def undoable(self, key: str, deck: Deck) -> str | None:
        """Return what Undo would take back, if anything.

        Once the deck has been changed elsewhere there is nothing, since that change would be lost.
        """
        last = [*self._steps.get(key, ())][-1:]
        return last[0].what if last and _alike(deck, last[0].after) else None

    def undo(self, key: str) -> None:
        def undone(now: Deck) -> Deck:
            if not self.undoable(key, now):
                raise Refused("There is nothing to undo.")
            before = self._steps[key][-1].before
            return replace(now, pictures=before.pictures, cards=before.cards)  # Ids stay used.

        with self._lock:
            self.deck_store.edit(key, undone)
            if cleanup := self._steps[key].pop().on_undo:
                cleanup()

    def delete(self, key: str) -> None:
        with self._lock:
            self.deck_store.delete(key)
            self._steps.pop(key, None)


def _alike(one: Deck, other: Deck) -> bool:
    return (one.pictures, one.cards) == (other.pictures, other.cards)
