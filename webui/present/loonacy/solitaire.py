"""Solitaire."""

from itertools import chain

from referee.loonacy.cards import UNSEEN, face
from referee.loonacy.solitaire import SOLITAIRE
from referee.loonacy.solitaire_state import PLACES, Clear, Move, State
from scorekeeper.loonacy.solitaire.sitting import SolitaireSitting, pile_groups, place_name
from webui.present.loonacy import common
from webui.present.viewer import Json, Viewer

LIMITS = common.LIMITS


def present(sitting: SolitaireSitting, viewer: Viewer) -> Json:
    view, origins = SOLITAIRE.view(sitting.log.state, viewer.seat), sitting.origins()
    showing = chain.from_iterable(map(view.at, PLACES))
    moves = (s for s in reversed(sitting.log.steps) if isinstance(s.move.action, Move | Clear))
    last = next(moves, None) if view.before else None
    return common.present_cards(sitting) | {
        "piles": list(pile_groups(view)),
        "origins": [
            {"card": card, "move": common.present_move(sitting, origin[0]), "place": origin[1]}
            for card in showing
            if card != UNSEEN and (origin := origins.get(face(card)))
        ],
        "unrevealed": view.unrevealed,
        "clearable": [n for n, pile in enumerate(view.piles) if pile.clearable],
        "hints": [_hint(sitting, view, hint) for hint in view.hints],
        "mayFlip": bool(view.stock or view.waste),
        "fouls": last.verdict.fouls if last else (),  # while the cards can still be put back
        "puzzled": bool(sitting.notes.puzzle),
    }


def _hint(sitting: SolitaireSitting, view: State, hint: Move | Clear) -> Json:
    if isinstance(hint, Clear):
        return {"places": [hint.pile], "text": f"Clear the series on {place_name(hint.pile)}."}
    moving, target = view.at(hint.source), view.at(hint.target)
    what = sitting.card_name(moving[0]) if len(moving) == 1 else "the series"
    text = f"Move {what} from {place_name(hint.source)} to {place_name(hint.target)}"
    if target:
        joined = SOLITAIRE.apply(view, hint).state.at(hint.target)
        text += f", by its {sitting.picture_name(joined[len(target)][0])}"
    return {"places": [hint.source, hint.target], "text": f"{text}."}
