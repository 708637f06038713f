"""What Solitaire shows and offers: piles whose cards are picked and moved, and hints."""

from collections.abc import Iterator
from dataclasses import replace

from referee.core.game import Foul
from referee.core.picture_cards import UNSEEN, face
from referee.games.solitaire.rules import SOLITAIRE
from referee.games.solitaire.state import PILES, PLACES, Clear, Move, Place, State
from scorekeeper.games.solitaire.commands import (
    ClearSeries,
    CountPiles,
    FlipHand,
    MoveCards,
    PutBack,
    RevealCard,
    TakeTable,
)
from scorekeeper.games.solitaire.table import SolitaireSession, pile_groups, place_name
from scorekeeper.session.asks import AskCard, AskNumber, AskPicked, ask_counts
from scorekeeper.session.scene import Group, Hint, Offer, Panel, Row, Scene, Viewer
from scorekeeper.wording import listed

_NOTES = {0: "cards cleared"}
_FLIP = Offer("Flip three", FlipHand(UNSEEN), (AskCard("card", "The card on top of the three"),))
_STUCK = Panel(
    "No move is left", ("No card can be moved, and the hand has nothing new to turn up.",)
)
_LOST_TRACK = (
    "The camera could not follow that. Put the cards back, tap in the moves, or go on from here."
)


def scene(session: SolitaireSession, viewer: Viewer) -> Scene:
    state, table = session.log.state, tuple(_table(session, viewer))
    if session.is_over:
        return Scene(
            _STUCK if state.stuck and not state.winners else Panel(""), table, notes=_NOTES
        )
    clearable = [number for number, pile in enumerate(state.piles) if pile.clearable]
    piles = f"Pile{'s' * (len(clearable) > 1)} {listed(str(number + 1) for number in clearable)}"
    clearing, fouls = f"{piles} can be cleared" if clearable else "", _fouls(session)
    offers = [Offer(f"Clear pile {n + 1}", ClearSeries(n), weight="primary") for n in clearable]
    for place in state.unrevealed[:1]:
        label = "Tap in the cards" if len(state.unrevealed) > 1 else "Tap in the card"
        offers.append(replace(_reveal(place), label=label, goes_on=True))
    offers.append(replace(_FLIP, enabled=bool(state.stock or state.waste)))
    rows = [
        Row(f.text, (Offer("I put it back", PutBack(), weight="small"),), tone="bad")
        for f in fouls[:1]
    ]
    if session.notes.puzzle:
        rows.append(
            Row(_LOST_TRACK, (Offer("Take the table as it lies", TakeTable(), weight="small"),))
        )
    title = "That move is not allowed" if fouls else _headline(session, clearing)
    return Scene(
        Panel(title, offers=tuple(offers), rows=tuple(rows)),
        table,
        repairs=(_recount(state),),
        notes=_NOTES,
        hints=tuple(_hint(session, hint) for hint in state.hints) or (_no_hint(state),),
        picks_one=True,
        prompt=clearing,
    )


def _fouls(session: SolitaireSession) -> tuple[Foul, ...]:
    """Return the last move's fouls, for as long as its cards can be put back."""
    moves = (s for s in reversed(session.log.steps) if isinstance(s.move.action, Move | Clear))
    last = next(moves, None) if session.log.state.before else None
    return last.verdict.fouls if last else ()


def _headline(session: SolitaireSession, clearing: str) -> str:
    state = session.log.state
    if not session.log.steps:
        return "Deal seven piles, and turn up their top cards"
    if any(state.faults):
        return "The card marked ✗ does not match"
    if clearing or not state.unrevealed:
        return clearing or "Your move"
    first, *others = state.unrevealed
    return "Turn up the cards" if others else f"Turn up the card on {place_name(first)}"


def _table(session: SolitaireSession, viewer: Viewer) -> Iterator[Group]:
    state, origins = session.log.state, session.table.origins()
    may_move = viewer.acts_for(0) and not session.is_over
    for number, (place, group) in enumerate(zip(PLACES, pile_groups(state), strict=True)):
        known = ((at, origins.get(face(card))) for at, card in enumerate(state.at(place)))
        group = replace(group, origins={at: session.table.origin(*one) for at, one in known if one})
        if place in state.unrevealed:
            group = replace(group, taps={0: _reveal(place)}, back=_reveal(place))
        if place is None:
            group = replace(group, series=False, back=_FLIP if state.stock or state.waste else None)
        else:
            move = Offer(
                f"Move to {place_name(place)}", MoveCards((), place), (AskPicked("picked"),)
            )
            group = replace(group, slots=(move,), lit=state.piles[place].clearable)
        yield replace(group, number=number) if may_move else group


def _reveal(place: Place) -> Offer:
    which = AskCard("card", f"The top card of {place_name(place)}")
    return Offer("Tap in the card", RevealCard(place, UNSEEN), (which,), "primary")


def _recount(state: State) -> Offer:
    labels, hidden = (f"Pile {n + 1}" for n in range(PILES)), (pile.hidden for pile in state.piles)
    piles = ask_counts("hidden", "Count the face-down cards", labels, hidden)
    hand = AskNumber("stock", "How many are face down in the hand?", state.stock)
    return Offer(piles.title, CountPiles((), 0), (piles, hand))


def _hint(session: SolitaireSession, hint: Move | Clear) -> Hint:
    if isinstance(hint, Clear):
        return Hint(f"Clear the series on {place_name(hint.pile)}.", (hint.pile,))
    state = session.log.state
    moving, target = state.at(hint.source), state.at(hint.target)
    what = session.table.cards.name(moving[0]) if len(moving) == 1 else "the series"
    text = f"Move {what} from {place_name(hint.source)} to {place_name(hint.target)}"
    if target:
        joined = SOLITAIRE.apply(state, hint).state.at(hint.target)
        text += f", by its {session.table.cards.picture_name(joined[len(target)][0])}"
    return Hint(f"{text}.", (PLACES.index(hint.source), hint.target))


def _no_hint(state: State) -> Hint:
    if state.unrevealed:
        return Hint(f"Turn up the card on {place_name(state.unrevealed[0])}.")
    may_flip = state.stock or state.waste
    return Hint("Nothing can move: flip three more." if may_flip else "No known card can move.")
