"""Solitaire."""

from itertools import chain

from referee.core.picture_cards import UNSEEN, face
from referee.games.solitaire.rules import SOLITAIRE
from referee.games.solitaire.state import PLACES, Clear, Move, State
from scorekeeper.games.solitaire.session import SolitaireSession, pile_groups, place_name
from webui.present.loonacy import common
from webui.present.viewer import Json, Viewer

LIMITS = common.LIMITS


def present(session: SolitaireSession, viewer: Viewer) -> Json:
    view, origins = SOLITAIRE.view(session.log.state, viewer.seat), session.origins()
    showing = chain.from_iterable(map(view.at, PLACES))
    moves = (s for s in reversed(session.log.steps) if isinstance(s.move.action, Move | Clear))
    last = next(moves, None) if view.before else None
    return common.present_cards(session) | {
        "piles": list(pile_groups(view)),
        "origins": [
            {"card": card, "move": common.present_move(session, origin[0]), "place": origin[1]}
            for card in showing
            if card != UNSEEN and (origin := origins.get(face(card)))
        ],
        "unrevealed": view.unrevealed,
        "clearable": [n for n, pile in enumerate(view.piles) if pile.clearable],
        "hints": [_hint(session, view, hint) for hint in view.hints],
        "mayFlip": bool(view.stock or view.waste),
        "fouls": last.verdict.fouls if last else (),  # while the cards can still be put back
        "stuck": view.stuck,
        "puzzled": bool(session.notes.puzzle),
    }


def _hint(session: SolitaireSession, view: State, hint: Move | Clear) -> Json:
    if isinstance(hint, Clear):
        return {"places": [hint.pile], "text": f"Clear the series on {place_name(hint.pile)}."}
    moving, target = view.at(hint.source), view.at(hint.target)
    what = session.card_name(moving[0]) if len(moving) == 1 else "the series"
    text = f"Move {what} from {place_name(hint.source)} to {place_name(hint.target)}"
    if target:
        joined = SOLITAIRE.apply(view, hint).state.at(hint.target)
        text += f", by its {session.picture_name(joined[len(target)][0])}"
    return {"places": [hint.source, hint.target], "text": f"{text}."}
