"""Watching Solitaire: what each pile shows, and the moves that explain it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, pairwise

from referee.core.picture_cards import UNKNOWN, UNSEEN, Card, face, turned
from referee.games.solitaire.rules import SHORT_SERIES, Action, Flip, Reveal
from referee.games.solitaire.sight import Column, Path, follow, showing
from referee.games.solitaire.state import CLEARS_AT, PILES, Clear, Move
from scorekeeper.cards.taught.evidence import photographed
from scorekeeper.cards.taught.recognising import corrections, recognised, sure_of
from scorekeeper.cards.taught.watcher import CardsInView, CardWatcher
from scorekeeper.games.solitaire.layout import (
    Heap,
    Row,
    down_of,
    find_row,
    grows_backwards,
    heaps_of,
    on_piles,
)
from scorekeeper.games.solitaire.table import SolitaireSession
from scorekeeper.layouts.groups import laid_face_up, uppermost
from scorekeeper.session.log import Edit, becoming
from scorekeeper.session.watching import Unclear, Waiting

_WHOLE = 1000


class Lost(Unclear):
    def __init__(self, columns: tuple[Column, ...]) -> None:
        super().__init__("No move explains this table: put the cards back, or take it as it lies.")
        self.columns = columns


class SolitaireWatcher(CardWatcher[SolitaireSession]):
    def change(self, step: Callable[[SolitaireSession], SolitaireSession]) -> None:
        """What could not be followed is kept, for the player to accept."""
        try:
            super().change(step)
        except Unclear as unclear:
            columns = unclear.columns if isinstance(unclear, Lost) else ()
            super().change(lambda session: session.table.with_puzzle(columns))
            raise

    def took(self, session: SolitaireSession, look: CardsInView) -> SolitaireSession:
        cards, pixels = laid_face_up(look), look.picture.shape[1] / _WHOLE
        heaps, last = heaps_of(cards), tuple(complex(*xy) * pixels for xy in session.notes.row)
        if (row := find_row(heaps, session.log.state, last)) is None:
            raise Waiting(f"Deal {PILES} piles in a row, all in view, each with its top card up.")
        if _is_upside_down(session, heaps, row):
            session, row = _mirrored(session), row[::-1]
        piles = on_piles(heaps, row)
        placed = {card for heap in piles.values() for card in heap.cards}
        strays = [heap for heap in heaps if placed.isdisjoint(heap.cards)]
        seen = tuple(_column(session, n, piles.get(n), row) for n in range(PILES))
        columns, hand = _changed(session, seen), _new_hand_card(session, strays)
        if flipped := _flip_that_was_a_lift(session, columns):
            struck = Edit[Action](session.log.steps[-1].move.id)
            session, hand = session.logged("the flip struck out", struck), hand or flipped
        if (path := follow(session.log.state, columns, hand)) is None:
            raise Lost(columns)
        after = session.having_seen("what the camera saw", path, photographed(look.picture, cards))
        _check_fouls(after, path, columns)
        heads = (piles[n].head / pixels if n in piles else row[n] / pixels for n in range(PILES))
        places = tuple((round(head.real), round(head.imag)) for head in heads)
        after = replace(after, notes=replace(after.notes, row=places, columns=seen, puzzle=()))
        return after.table.with_lying(sure_of(uppermost(heap.cards)) for heap in strays)


def _is_upside_down(session: SolitaireSession, heaps: Sequence[Heap], row: Row) -> bool:
    """The deal does not show where the player sits, but the first series grows towards them."""
    for step in session.log.steps:
        if isinstance(step.move.action, Move) or step.move.evidence is None:
            return False
    return bool(session.notes.row) and grows_backwards(heaps, row)


def _mirrored(session: SolitaireSession) -> SolitaireSession:
    edits = [
        becoming(step, Reveal(PILES - 1 - action.place, turned(action.card)))
        for step in session.log.steps
        if isinstance(action := step.move.action, Reveal) and action.place is not None
    ]
    after = session.logged("numbering the piles from your left", *edits) if edits else session
    return replace(after, notes=replace(after.notes, columns=()))


def _column(session: SolitaireSession, pile: int, heap: Heap | None, row: Row) -> Column:
    if heap is None:
        return ()
    column = heap.column(down_of(row))
    ends_unseen = column[-1] == UNKNOWN and not heap.cards[-1].on_top  # under a card not found
    return session.notes.columns[pile] if ends_unseen and session.notes.columns else column


def _changed(session: SolitaireSession, seen: tuple[Column, ...]) -> tuple[Column, ...]:
    """A pile that looks as it did is as the game has it, whatever was undone or corrected."""
    corrected, before = corrections(session), session.notes.columns or (None,) * PILES
    misread = {p for read, really in corrected.items() for p in read if p not in really}
    columns: list[Column] = []
    for pile, now, was in zip(session.log.state.piles, seen, before, strict=True):
        if now == was:
            columns.append(showing(pile.series))
        elif len(now) == 2:
            columns.append(corrected.get(face((now[0], now[1])), now))
        else:
            columns.append(tuple(UNKNOWN if p in misread else p for p in now))
    return tuple(columns)


def _new_hand_card(session: SolitaireSession, strays: Sequence[Heap]) -> Card | None:
    """A cleared series may be lying off the row too."""
    cleared = chain.from_iterable(
        step.before.at(step.move.action.pile)
        for step in session.log.steps
        if isinstance(step.move.action, Clear)
    )
    tops = [uppermost(heap.cards) for heap in strays if len(heap.cards) < CLEARS_AT - 2]
    known = chain(session.notes.lying, cleared)
    old = recognised(tops, (card for card in known if card != UNSEEN), corrections(session))
    return next((sure_of(top) for top in tops if top not in old and sure_of(top) != UNSEEN), None)


def _flip_that_was_a_lift(session: SolitaireSession, columns: Sequence[Column]) -> Card | None:
    """While the hand's card is in the air, the one under it looks like a fresh flip."""
    for step in session.log.steps[-1:]:
        if isinstance(flip := step.move.action, Flip) and step.move.evidence is not None:
            before = {face(card) for pile in step.before.piles for card in pile.series}
            landed = {face(card) for column in columns for card in pairwise(column)} - before
            if any(face(card) in landed for card in step.before.at(None)):
                return flip.card
    return None


def _check_fouls(after: SolitaireSession, path: Path, columns: tuple[Column, ...]) -> None:
    """Only a foul that the camera is sure of is called."""
    for step in after.log.steps[len(after.log.steps) - len(path) :]:
        action, fouls = step.move.action, step.verdict.fouls
        if isinstance(action, Clear) and SHORT_SERIES in fouls:
            raise Waiting(f"Pile {action.pile + 1}'s cards are out of view, and too few to clear.")
        if isinstance(action, Move) and fouls and UNKNOWN in columns[action.target]:
            raise Lost(columns)
