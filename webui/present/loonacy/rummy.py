"""Rummy."""

from referee.core.picture_cards import UNSEEN, face
from referee.games.rummy.rules import RUMMY, cards_in
from scorekeeper.games.rummy.session import RummySession, meld_group
from webui.present.loonacy import common
from webui.present.viewer import Json, Viewer

LIMITS = common.LIMITS


def present(session: RummySession, viewer: Viewer) -> Json:
    view, shown = RUMMY.view(session.log.state, viewer.seat), common.present_cards(session)
    for move in shown["moves"]:
        move["shown"] = session.newly_laid(session.log.step(move["id"]))
    table, discard = session.arrangement, session.last_discard
    laid = cards_in(view.melds)
    held = [*view.turn.from_discards, *(cards_in(view.turn.found) - laid).elements()]
    return shown | {
        "melds": [meld_group(meld) for meld in view.melds],
        "arrangement": table and common.present_move(session, table),
        "discards": view.discards,
        "inDoubt": session.awaits_answer,
        "stock": view.stock,
        "hands": view.hands,
        "opened": sorted(view.opened),
        "drawn": view.turn.drawn,
        "held": [card for card in held if card != UNSEEN and face(card) not in laid],
        "deepest": view.turn.from_discards[0] if len(view.turn.from_discards) > 1 else None,
        "foul": {
            "seat": view.fouled,
            "move": common.present_move(session, discard),
            "cards": [*filter(None, [view.owed]), *view.missing],
        }
        if discard and view.fouled is not None and not view.turn.drawn
        else None,
    }
