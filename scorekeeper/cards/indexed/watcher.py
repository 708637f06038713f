"""Watching a house game: its table says what each look means."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain

from referee.core.cards import Card
from referee.core.game import Impossible
from scorekeeper.cards.indexed.pieces import AnyHouseSession, Notes
from scorekeeper.cards.leftovers import Leftovers
from scorekeeper.errors import Refused, Stale
from scorekeeper.session.spec import SessionOwner
from scorekeeper.session.watching import Sight, Waiting
from vision.arrays import Picture
from vision.capture.video import Frame
from vision.cards.seen import Face, Look, Namer
from vision.cards.tracker import CardTracker
from vision.tiles.grid import Grid

_COMING_DOWN = 0.03  # of a card has changed; one white card changes little of another


class HouseWatcher:
    """For one thread at a time, and for the game that was on the table when it was made."""

    def __init__(
        self, manager: SessionOwner, reader: Callable[[AnyHouseSession], Namer[Face]]
    ) -> None:
        self._manager, self._reader, self._revision = manager, reader, manager.snapshot.revision
        self._has_looked = False
        self._pending: Look | None = None  # one that the game could not take yet
        self._tried_at = ""  # the revision
        self.sight = Sight()

    @property
    def session(self) -> AnyHouseSession:
        session = self._manager.snapshot.session
        if session is None or not isinstance(session.notes, Notes):
            raise Stale
        return session

    @property
    def is_hasty(self) -> bool:
        """Whether a card that shows over the pile has been played, even with a hand still on it."""
        return False

    def change(self, step: Callable[[AnyHouseSession], AnyHouseSession]) -> None:
        """Apply `step` to the game as it is by now, so that it can undo no correction."""
        self._manager.change(self._revision, step, timeless=True)

    def see_frame(self, frame: Frame, by_hand: Grid | None = None) -> None:
        with suppress(Stale):  # Another game has begun, or there is none.
            if self.session.is_over:
                self.sight = Sight(blind=False)
            else:
                self.watch(frame, self.tracker.see_frame(frame, self.is_hasty))
                self.sight = replace(self.sight, frame_gap=self.tracker.frame_gap)

    def see_photo(self, picture: Picture, by_hand: Grid | None = None) -> None:
        self.session.table.check_open()
        look = self.tracker.see_photo(picture)
        look = self._with_pending(_by_names(look, _before_photo(self.session).notes.lying))
        self._pending = None
        try:
            self.change(lambda session: _taken(_before_photo(session), look))
        finally:
            self._show(look)

    def watch(self, frame: Frame, look: Look | None) -> None:
        """Pass a look to the game. This is called for every frame, with None if nothing changed."""
        if look:
            # All is new to a camera that has just started, but not to the game.
            look = look if self._has_looked else _by_names(look, self.session.notes.lying)
            self._has_looked, self._pending, self._tried_at = True, self._with_pending(look), ""
        revision = self._manager.snapshot.revision
        if (look := self._pending) is None or self._tried_at == revision or self.session.disputes:
            return
        self._tried_at = revision
        try:
            self.change(partial(_taken, look=look))
        except Waiting as waiting:
            self._show(look, note=str(waiting))
        except Refused as error:
            self._show(look, problem=str(error))
        else:
            self._pending = None
            self._show(look)

    @cached_property
    def tracker(self) -> CardTracker[Face]:
        return CardTracker(self._reader(self.session), _COMING_DOWN, self.session.table.sees_backs)

    def _with_pending(self, look: Look) -> Look:
        """Return the look, merged with any earlier one that the game could not take."""
        if (earlier := self._pending) is None:
            return look
        others = [face for face in look.faces if face not in look.landed]
        still = _named(others, (face.guess for face in earlier.landed))
        passing = _named(look.gone, (face.guess for face in earlier.landed))
        gone = (*earlier.gone, *(face for face in look.gone if face not in passing))
        return replace(look, landed=(*still, *look.landed), gone=gone)

    def _show(self, look: Look, problem: str | None = None, note: str | None = None) -> None:
        """Update `sight`, outlining only the cards taken: any other may be a secret."""
        outlines = tuple(
            face.outline for face in _named(look.faces, self.session.table.cards.known)
        )
        blind = not look.faces and self.sight.blind
        self.sight = Sight(problem=problem, note=note, blind=blind, cards=outlines)


def _before_photo(session: AnyHouseSession) -> AnyHouseSession:
    """Forget the last round's cards, which no photo shows being gathered and may come again."""
    return session.table.with_lying(()) if session.table.expects_cards else session


def _taken(session: AnyHouseSession, look: Look) -> AnyHouseSession:
    after: AnyHouseSession = session.table.saw(look)
    if not after.log.steps:
        after = _with_leftovers(after, look)
    return after.table.with_lying(sorted(face.guess for face in look.faces))


def _with_leftovers(session: AnyHouseSession, look: Look) -> AnyHouseSession:
    """Ask about the cards in view, if they would begin the game were they new."""

    def taken(now: AnyHouseSession) -> AnyHouseSession:
        all_new = Look(look.picture, look.faces, look.faces, time=look.time)
        fresh = now.table.with_lying(()).table.saw(all_new)
        return fresh.table.with_lying(now.notes.lying)

    with suppress(Refused, Impossible):
        if (known := taken(session)).log.steps:
            cards = (known.table.cards_shown(step.move.action) for step in known.log.steps)
            return replace(session, seen=Leftovers(0, tuple(chain.from_iterable(cards)), taken))
    return replace(session, seen=None) if isinstance(session.seen, Leftovers) else session


def _named(faces: Sequence[Face], names: Iterable[Card]) -> list[Face]:
    """Return one face for each name that has one, in the order of the names."""
    left, found = list(faces), []
    for name in names:
        if face := next((face for face in left if face.guess == name), None):
            left.remove(face)
            found.append(face)
    return found


def _by_names(look: Look, lying: Sequence[Card]) -> Look:
    """Return the look, counting as landed only cards that the game has not seen lying there."""
    new = Counter(face.guess for face in look.faces) - Counter(lying)
    topmost_first = [*reversed(look.landed), *(f for f in look.faces if f not in look.landed)]
    landed = _named(topmost_first, new.elements())
    return replace(look, landed=tuple(f for f in reversed(topmost_first) if f in landed))
