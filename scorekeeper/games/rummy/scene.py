"""What Rummy shows and offers: the piles, and melds whose cards can be picked and moved."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from referee.core.picture_cards import UNSEEN, Card, face, is_read
from referee.games.rummy.rules import Discard, cards_in
from referee.games.rummy.state import State
from scorekeeper.cards.scene import foul_row
from scorekeeper.games.rummy.commands import (
    LONGEST_MELD,
    CountHands,
    DiscardCard,
    DrawCards,
    LayCards,
    MoveCards,
    TakeBackDiscard,
    TurnUpCard,
)
from scorekeeper.games.rummy.table import RummySession, meld_group
from scorekeeper.session.asks import (
    AskCard,
    AskCards,
    AskPicked,
    AskSome,
    ask_counts,
    ask_mover,
    seat_options,
)
from scorekeeper.session.scene import Group, Offer, Panel, Row, Scene, Viewer
from scorekeeper.wording import count

_PICKED = (AskPicked("picked"),)


def scene(session: RummySession, viewer: Viewer) -> Scene:
    state = session.log.state
    notes = {seat: f"{count(max(0, n), 'card')} in hand" for seat, n in enumerate(state.hands)}
    table = (*_piles(state), *_melds(session, viewer))
    if session.is_over:
        return Scene(Panel(""), table, notes=notes)
    title = f"{state.settings.players[state.mover]}'s turn"
    rows = tuple(_remarks(session, viewer))
    now = Panel(title, offers=tuple(_offers(state)), seat=state.mover, rows=rows)
    is_new = any(isinstance(step.move.action, Discard) for step in session.log.steps[-1:])
    return Scene(
        now, table, repairs=(_recount(state),), notes=notes, prompt=title if is_new else ""
    )


def _piles(state: State) -> Iterator[Group]:
    yield Group("Draw pile", face_down=state.stock)
    places = () if state.turn.drawn else range(len(state.discards))
    taps = {place: Offer("", DrawCards(len(state.discards) - place)) for place in places}
    yield Group("Discards", state.discards, fanned=True, taps=taps)


def _melds(session: RummySession, viewer: Viewer) -> Iterator[Group]:
    state, step, first = session.log.state, session.table.arrangement, 0
    may_move = viewer.acts_for(session.standing.mover) and not session.is_over
    for number, meld in enumerate(state.melds):
        origins = (
            {at: session.table.origin(step, first + at) for at in range(len(meld))} if step else {}
        )
        add = _laying(state, f"Add to group {number + 1}", number)
        move = Offer(f"Move to group {number + 1}", MoveCards((), number), _PICKED)
        group = replace(meld_group(meld), origins=origins)
        yield replace(group, number=number, slots=(add, move)) if may_move else group
        first += len(meld)


def _held(state: State) -> tuple[Card, ...]:
    """Return the cards that the mover is known to have taken this turn, and not to have laid."""
    laid = cards_in(state.melds)
    taken = (*state.turn.from_discards, *(cards_in(state.turn.found) - laid).elements())
    return tuple(card for card in taken if card != UNSEEN and face(card) not in laid)


def _laying(state: State, label: str, meld: int) -> Offer:
    pictures = tuple(chain.from_iterable(chain.from_iterable(state.melds[meld : meld + 1])))
    which = AskCards("cards", "Which cards?", (), _held(state), pictures, most=LONGEST_MELD)
    return Offer(label, LayCards((), meld), (which,))


def _offers(state: State) -> Iterator[Offer]:
    if state.discards == (UNSEEN,):
        which = AskCard("card", "The card that starts the discards")
        yield Offer("The card turned up", TurnUpCard(UNSEEN), (which,))
    yield Offer("Draw from the pile", DrawCards(), enabled=not state.turn.drawn)
    yield _laying(state, "Lay a book or run", len(state.melds))
    which = AskCard("card", "The card to discard", likely=_held(state))
    yield Offer("Discard", DiscardCard(UNSEEN), (which,), "primary")
    yield Offer("Move to a new group", MoveCards((), len(state.melds)), _PICKED)
    yield Offer("Back to the hand", MoveCards((), None), _PICKED)


def _remarks(session: RummySession, viewer: Viewer) -> Iterator[Row]:
    state, discard, latest = session.log.state, session.table.last_discard, session.log.steps[-1:]
    kept = (*filter(None, [state.owed]), *state.missing)
    is_unmended = kept or not state.valid or discard in latest
    if discard and state.fouled is not None and not state.turn.drawn and is_unmended:
        cards = Group("", kept, faulty=tuple(range(len(kept)))) if kept else None
        yield Row("ended the turn with a foul.", seat=state.fouled, cards=cards)
        back = Offer("Take the discard back", TakeBackDiscard(), weight="small")
        yield foul_row(session, discard, viewer, back)
        return
    yield from (foul_row(session, step, viewer) for step in latest if step.verdict.fouls)
    is_checked = is_read(*chain.from_iterable(state.melds))
    if not state.valid:
        yield Row("The cards marked ✗ need a book or run before the discard.")
    elif state.melds and is_checked:
        yield Row("The table is all books and runs.")
    if not is_checked:
        advice = "Uncover it, or tap it to say what it is."
        yield Row(f"A card is not fully known, so its group is not checked. {advice}")
    if len(taken := state.turn.from_discards) > 1 and taken[0] in _held(state):
        yield Row(f"{session.table.cards.name(taken[0])} must be played this turn.")


def _recount(state: State) -> Offer:
    players = state.settings.players
    when = "as they are now" if state.turn.drawn else "without any card drawn this turn"
    asks = (
        ask_counts("hands", f"Count the hands, {when}", players, state.hands),
        ask_mover(players, state.mover),
        AskSome(
            "opened", "Who has laid a book or run?", seat_options(players, chosen=state.opened)
        ),
    )
    return Offer("Count the hands, or change the turn", CountHands((), 0, ()), asks)
